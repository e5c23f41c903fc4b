-- A retired machine leaves the lists. Its versions stay, for the jobs that ran on them.
alter table machines add column retired boolean not null default false;

-- Searches look in descriptions too.
update jobs set search = search || E'\n' || lower(request ->> 'description') where request ->> 'description' <> '';
