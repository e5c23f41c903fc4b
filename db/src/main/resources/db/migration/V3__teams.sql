-- A baseline keeps its job from being deleted.
create table baselines (
    name       text primary key,
    owner      text        not null,
    job_id     uuid        not null references jobs,
    updated_at timestamptz not null
);
create index baselines_by_job on baselines (job_id);

-- A token is random, so a plain SHA-256 of it cannot be guessed back.
create table tokens (
    id         uuid primary key,
    hash       text        not null unique,
    owner      text        not null,
    role       text        not null,
    created_at timestamptz not null
);

-- Totals over all workers, which have no port of their own to be scraped on.
create table counters (
    name  text primary key,
    value bigint not null
);
