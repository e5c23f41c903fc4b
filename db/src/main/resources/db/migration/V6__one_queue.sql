-- What a job needs of a worker: which hardware ('' for threads that simulate), and what its operator must have allowed.
alter table jobs
    add column hardware   text   not null default '',
    add column privileges text[] not null default '{}';

alter table tasks
    add column hardware   text        not null default '',
    add column privileges text[]      not null default '{}',
    -- Holds a task back for a moment without costing it its turn, which is its execution_time.
    add column not_before timestamptz not null default '-infinity';

-- Each sort of hardware has its own line, with its own turns.
drop index tasks_due, tasks_by_turn, tasks_by_owner;
create index tasks_due on tasks (hardware, priority desc, execution_time) where not picked;
create index tasks_by_turn on tasks (hardware, execution_time);
create index tasks_by_owner on tasks (owner, hardware, execution_time);

-- A list of {hardware, privileges}.
alter table workers add column offers jsonb not null default '[]';

-- A device task was named for its model, and its instance was JOB/POINT.
update jobs
set hardware = 'device:' || task_name, next_point = split_part(task_instance, '/', 2)::integer + 1
from device_tasks
where job_id = jobs.id;

insert into tasks (task_name, task_instance, job_id, owner, priority, hardware, execution_time)
select 'measurement', concat_ws('/', 'points', id, 'false', next_point - 1, next_point), id, owner, jobs.priority, hardware,
       timestamptz 'epoch' + row_number() over (order by execution_time) * interval '1 microsecond'
from device_tasks join jobs on job_id = jobs.id;

drop table device_tasks;
