-- How many of a job's points miss its requirements, so that a list need not read them.
alter table jobs add column unmet integer not null default 0;
update jobs set unmet = missed.count
from (select job_id, count(*) from points where unmet group by job_id) missed
where missed.job_id = id;

-- Tags are sorted, so a job's labels come before its machines.
create index jobs_with_labels on jobs (seq) where tags[1] like 'label:%';

alter table machines
    add column idempotency_key text,
    add column request_digest  text;
create unique index machines_by_idempotency_key on machines (name, idempotency_key) where idempotency_key is not null;
