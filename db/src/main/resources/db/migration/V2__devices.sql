create table devices (
    worker_id   uuid    not null references workers on delete cascade,
    index       integer not null,
    description json    not null,
    primary key (worker_id, index)
);

-- db-scheduler's table for points on real devices, with two columns of ours at the end. A task's name is a device's
-- model. They are kept apart from tasks, whose workers claim every row that is due.
create table device_tasks (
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
    tries                integer     not null default 0,
    primary key (task_name, task_instance)
);
create index device_tasks_due on device_tasks (priority desc, execution_time) where not picked;
create index device_tasks_by_job on device_tasks (job_id);
