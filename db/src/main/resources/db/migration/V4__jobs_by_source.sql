-- Most jobs are simulated, and a list of those finds them at once without it.
create index jobs_by_source on jobs (source, seq) where source <> 'SIMULATED';
