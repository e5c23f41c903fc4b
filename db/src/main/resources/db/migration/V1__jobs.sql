create table jobs (
    id              uuid primary key,
    seq             bigint generated always as identity unique,
    owner           text        not null,
    name            text        not null,
    kind            text        not null,
    source          text        not null,
    state           text        not null,
    priority        integer     not null,
    request         json        not null,
    request_length  integer     not null,
    -- NAME@VERSION of each machine, by the name that the request has for it.
    machines        json        not null,
    -- What lists filter by: 'label:KEY:VALUE' and 'machine:NAME', and lower-case text to search.
    tags            text[]      not null,
    search          text        not null,
    total           integer     not null,
    done            integer     not null,
    -- The first point that no task has been made for.
    next_point      integer     not null,
    -- The paths and metrics that the points have, so that a result describes itself.
    paths           json        not null,
    metrics         json        not null,
    summary         json,
    error           text,
    version         text        not null,
    model_version   text        not null,
    details         json        not null,
    idempotency_key text,
    request_digest  text,
    created_at      timestamptz not null,
    started_at      timestamptz,
    finished_at     timestamptz
);
create index jobs_by_state on jobs (state, seq);
create index jobs_by_owner on jobs (owner, seq);
create index jobs_by_kind on jobs (kind, seq);
create index jobs_by_tag on jobs using gin (tags);
create index jobs_active on jobs (owner) where finished_at is null;
create unique index jobs_by_idempotency_key on jobs (owner, idempotency_key) where idempotency_key is not null;

create table points (
    job_id      uuid    not null references jobs on delete cascade,
    index       integer not null,
    params      json    not null,
    metrics     json    not null,
    bottleneck  text    not null,
    warnings    json    not null,
    error       text,
    unmet       boolean not null,
    explanation json    not null,
    primary key (job_id, index)
);

-- A row has content, or else the reason why it could not be made.
create table artifacts (
    job_id      uuid    not null,
    point_index integer not null,
    name        text    not null,
    content     bytea,
    error       text,
    primary key (job_id, point_index, name),
    foreign key (job_id, point_index) references points on delete cascade
);

create table machines (
    name        text        not null,
    version     integer     not null,
    owner       text        not null,
    type        text        not null,
    description text        not null,
    body        json        not null,
    created_at  timestamptz not null,
    primary key (name, version)
);

-- A file's id is the SHA-256 of its content.
create table files (
    id          text primary key,
    content     bytea       not null,
    uploaded_at timestamptz not null
);

-- What a job refers to cannot be deleted before it.
create table job_files (
    job_id  uuid not null references jobs on delete cascade,
    file_id text not null references files,
    primary key (job_id, file_id)
);
create index job_files_by_file on job_files (file_id);

create table job_inputs (
    job_id   uuid not null references jobs on delete cascade,
    input_id uuid not null references jobs,
    primary key (job_id, input_id)
);
create index job_inputs_by_input on job_inputs (input_id);

create table workers (
    id            uuid primary key,
    threads       integer     not null,
    model_version text        not null,
    seen_at       timestamptz not null
);

-- db-scheduler's table, with three columns of ours at the end.
create table tasks (
    task_name            text        not null,
    task_instance        text        not null,
    task_data            bytea,
    execution_time       timestamptz not null,
    picked               boolean     not null default false,
    picked_by            text,
    last_success         timestamptz,
    last_failure         timestamptz,
    consecutive_failures integer,
    last_heartbeat       timestamptz,
    version              bigint      not null default 1,
    priority             smallint    not null,
    job_id               uuid        not null references jobs on delete cascade,
    owner                text        not null,
    tries                integer     not null default 0,
    primary key (task_name, task_instance)
) with (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);
create index tasks_due on tasks (priority desc, execution_time) where not picked;
create index tasks_by_turn on tasks (execution_time);
create index tasks_by_owner on tasks (owner, execution_time);
create index tasks_by_job on tasks (job_id);
create index tasks_picked on tasks (last_heartbeat) where picked;
