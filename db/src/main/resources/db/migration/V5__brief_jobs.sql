-- A brief job goes from queued to ended in one commit, since marking it as running would cost more than running it.
alter table jobs add column brief boolean not null default false;
