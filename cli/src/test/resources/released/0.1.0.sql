SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.artifacts (
    job_id uuid NOT NULL,
    point_index integer NOT NULL,
    name text NOT NULL,
    content bytea,
    error text
);
CREATE TABLE public.baselines (
    name text NOT NULL,
    owner text NOT NULL,
    job_id uuid NOT NULL,
    updated_at timestamp with time zone NOT NULL
);
CREATE TABLE public.counters (
    name text NOT NULL,
    value bigint NOT NULL
);
CREATE TABLE public.device_tasks (
    task_name text NOT NULL,
    task_instance text NOT NULL,
    task_data bytea,
    execution_time timestamp with time zone NOT NULL,
    picked boolean DEFAULT false NOT NULL,
    picked_by text,
    last_success timestamp with time zone,
    last_failure timestamp with time zone,
    consecutive_failures integer,
    last_heartbeat timestamp with time zone,
    version bigint DEFAULT 1 NOT NULL,
    priority smallint NOT NULL,
    job_id uuid NOT NULL,
    tries integer DEFAULT 0 NOT NULL
);
CREATE TABLE public.devices (
    worker_id uuid NOT NULL,
    index integer NOT NULL,
    description json NOT NULL
);
CREATE TABLE public.files (
    id text NOT NULL,
    content bytea NOT NULL,
    uploaded_at timestamp with time zone NOT NULL
);
CREATE TABLE public.flyway_schema_history (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE public.job_files (
    job_id uuid NOT NULL,
    file_id text NOT NULL
);
CREATE TABLE public.job_inputs (
    job_id uuid NOT NULL,
    input_id uuid NOT NULL
);
CREATE TABLE public.jobs (
    id uuid NOT NULL,
    seq bigint NOT NULL,
    owner text NOT NULL,
    name text NOT NULL,
    kind text NOT NULL,
    source text NOT NULL,
    state text NOT NULL,
    priority integer NOT NULL,
    request json NOT NULL,
    request_length integer NOT NULL,
    machines json NOT NULL,
    tags text[] NOT NULL,
    search text NOT NULL,
    total integer NOT NULL,
    done integer NOT NULL,
    next_point integer NOT NULL,
    paths json NOT NULL,
    metrics json NOT NULL,
    summary json,
    error text,
    version text NOT NULL,
    model_version text NOT NULL,
    details json NOT NULL,
    idempotency_key text,
    request_digest text,
    created_at timestamp with time zone NOT NULL,
    started_at timestamp with time zone,
    finished_at timestamp with time zone,
    brief boolean DEFAULT false NOT NULL
);
ALTER TABLE public.jobs ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.jobs_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.machines (
    name text NOT NULL,
    version integer NOT NULL,
    owner text NOT NULL,
    type text NOT NULL,
    description text NOT NULL,
    body json NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.points (
    job_id uuid NOT NULL,
    index integer NOT NULL,
    params json NOT NULL,
    metrics json NOT NULL,
    bottleneck text NOT NULL,
    warnings json NOT NULL,
    error text,
    unmet boolean NOT NULL,
    explanation json NOT NULL
);
CREATE TABLE public.tasks (
    task_name text NOT NULL,
    task_instance text NOT NULL,
    task_data bytea,
    execution_time timestamp with time zone NOT NULL,
    picked boolean DEFAULT false NOT NULL,
    picked_by text,
    last_success timestamp with time zone,
    last_failure timestamp with time zone,
    consecutive_failures integer,
    last_heartbeat timestamp with time zone,
    version bigint DEFAULT 1 NOT NULL,
    priority smallint NOT NULL,
    job_id uuid NOT NULL,
    owner text NOT NULL,
    tries integer DEFAULT 0 NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='1000');
CREATE TABLE public.tokens (
    id uuid NOT NULL,
    hash text NOT NULL,
    owner text NOT NULL,
    role text NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE public.workers (
    id uuid NOT NULL,
    threads integer NOT NULL,
    model_version text NOT NULL,
    seen_at timestamp with time zone NOT NULL
);
INSERT INTO public.artifacts VALUES ('5049966c-f4ac-4ee9-a646-1cd1404ad195', 0, 'listing.txt', '\x3b206c61756e63682c206173204472797261636b2773206d6f64656c206f662074686520646576696365277320636f6d70696c65722067697665732069740a3b203920726567697374657273206120776f726b2d6974656d2c2030206279746573207370696c6c65640a3b207475726e2c20756e69742c20696e737472756374696f6e2028726573756c74206669727374293b207c206d61726b7320616e20696e737472756374696f6e207468617420697373756573207769746820746865206f6e652061626f76650a20202020302020766563746f72202020202020736565642e666c6f61742020202076616c75650a202020203120206c6f61642d73746f7265202073746f72652e623332202020202076616c75652c206f75742b300a', NULL);
INSERT INTO public.artifacts VALUES ('5049966c-f4ac-4ee9-a646-1cd1404ad195', 0, 'kernel.cl', '\x2f2f20466f72203120776f726b2d67726f7570732e0a5f5f6174747269627574655f5f2828726571645f776f726b5f67726f75705f73697a65283235362c20312c20312929290a5f5f6b65726e656c20766f6964206c61756e6368285f5f676c6f62616c20666c6f6174202a7265737472696374206f757429207b0a20202020636f6e73742075696e74206974656d203d206765745f6c6f63616c5f69642830293b0a20202020636f6e73742073697a655f742067726f7570203d206765745f67726f75705f69642830293b0a20202020666c6f61742076616c75653b0a0a2020202076616c7565203d2028666c6f617429286974656d202520333229202a20302e30313536323566202b2028666c6f61742928302e30313536323566293b0a202020206f75745b67726f7570202a20323536202b206974656d5d203d2076616c75653b0a7d0a', NULL);
INSERT INTO public.artifacts VALUES ('02307dc6-a4b5-4956-9254-c71e0811b197', 0, 'kernel.cl', '\x2f2f20466f72203120776f726b2d67726f7570732e0a5f5f6174747269627574655f5f2828726571645f776f726b5f67726f75705f73697a65283235362c20312c20312929290a5f5f6b65726e656c20766f6964206c61756e6368285f5f676c6f62616c20666c6f6174202a7265737472696374206f757429207b0a20202020636f6e73742075696e74206974656d203d206765745f6c6f63616c5f69642830293b0a20202020636f6e73742073697a655f742067726f7570203d206765745f67726f75705f69642830293b0a20202020666c6f61742076616c75653b0a0a2020202076616c7565203d2028666c6f617429286974656d202520333229202a20302e30313536323566202b2028666c6f61742928302e30313536323566293b0a202020206f75745b67726f7570202a20323536202b206974656d5d203d2076616c75653b0a7d0a', NULL);
INSERT INTO public.artifacts VALUES ('3188df12-9ceb-4b13-8ef0-2899a5e0a3a0', 0, 'out.png', '\x89504e470d0a1a0a0000000d494844520000000200000002080000000057dd52f80000000e49444154785e63f8bf8a21940100085301ff3f68724f0000000049454e44ae426082', NULL);
INSERT INTO public.artifacts VALUES ('3188df12-9ceb-4b13-8ef0-2899a5e0a3a0', 0, 'out.raw', '\xffaa5500', NULL);
INSERT INTO public.baselines VALUES ('main', 'admin', '1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b', '2026-12-25 21:28:50.814992+00');
INSERT INTO public.counters VALUES ('FAILED_POINTS', 1);
INSERT INTO public.counters VALUES ('POINTS', 14);
INSERT INTO public.files VALUES ('e079a9bfd5e8b37180f17e1f775f8f346c303e3364fa84fcfa15ddc96510c746', '\x50322032203220323535203020383520313730203235350a', '2026-12-25 21:28:50.704832+00');
INSERT INTO public.files VALUES ('4a1ac1c5d0afa3a8f89366d4322f1e11910483d0e85a2de5dbd2a8d8db6e6e2b', '\x232053697a65204c6174656e637920287573290a3820312e35300a3130323420322e30300a363535333620392e30300a', '2026-12-25 21:28:50.745594+00');
INSERT INTO public.flyway_schema_history VALUES (1, '1', 'jobs', 'SQL', 'V1__jobs.sql', -406382037, 'postgres', '2026-12-25 21:28:49.864932', 37, true);
INSERT INTO public.flyway_schema_history VALUES (2, '2', 'devices', 'SQL', 'V2__devices.sql', -761097485, 'postgres', '2026-12-25 21:28:49.918326', 6, true);
INSERT INTO public.flyway_schema_history VALUES (3, '3', 'teams', 'SQL', 'V3__teams.sql', 1137420694, 'postgres', '2026-12-25 21:28:49.948432', 17, true);
INSERT INTO public.flyway_schema_history VALUES (4, '4', 'jobs by source', 'SQL', 'V4__jobs_by_source.sql', -1013393374, 'postgres', '2026-12-25 21:28:49.973414', 14, true);
INSERT INTO public.flyway_schema_history VALUES (5, '5', 'brief jobs', 'SQL', 'V5__brief_jobs.sql', 29609307, 'postgres', '2026-12-25 21:28:50.004449', 7, true);
INSERT INTO public.job_files VALUES ('1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b', '4a1ac1c5d0afa3a8f89366d4322f1e11910483d0e85a2de5dbd2a8d8db6e6e2b');
INSERT INTO public.job_files VALUES ('3188df12-9ceb-4b13-8ef0-2899a5e0a3a0', 'e079a9bfd5e8b37180f17e1f775f8f346c303e3364fa84fcfa15ddc96510c746');
INSERT INTO public.job_inputs VALUES ('3fb11730-7040-45d1-bf83-5663b7e3caeb', '1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b');
INSERT INTO public.job_inputs VALUES ('15cd6932-21a1-4531-8712-7792972f57eb', '1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b');
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b', 1, 'admin', 'OSU pingpong on 2 nodes', 'mpi-collective', 'IMPORTED', 'SUCCEEDED', 0, '{"name":"OSU pingpong on 2 nodes","kind":"mpi-collective","overrides":{},"spec":{"operation":"pingpong","nodes":2,"ranksPerNode":1,"library":"mpi","memory":"host","path":"auto","algorithm":"auto","protocol":"auto","fidelity":"auto","repetitions":1},"sweep":[{"spec.bytes":[8,1024,65536]}],"labels":{},"priority":0,"require":{}}', 327, '{}', '{}', 'osu pingpong on 2 nodes
mpi-collective
1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b', 3, 3, 0, '["spec.bytes"]', '{"time":{"name":"time","unit":"us","better":"lower","description":"Until the slowest rank is done."}}', NULL, NULL, '0.1.0', '1', '{"tool":"OSU","line":"1"}', NULL, NULL, '2026-12-25 21:28:50.743888+00', '2026-12-25 21:28:50.747595+00', '2026-12-25 21:28:50.74778+00', false);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('3f57f632-04e0-4e97-8519-7a2d771caf60', 2, 'admin', 'mpi-collective on mine', 'mpi-collective', 'SIMULATED', 'SUCCEEDED', 0, '{"kind":"mpi-collective","machine":"mine","overrides":{},"spec":{"algorithm":"ring","nodes":4,"bytes":4096},"sweep":[{"spec.operation":["allreduce","alltoall"]}],"labels":{"a":"b"},"priority":0,"require":{"time":{"max":"1 us"}}}', 228, '{"mine":"mine@1"}', '{label:a:b,machine:mine,machine:mine@1}', 'mpi-collective on mine
mpi-collective
3f57f632-04e0-4e97-8519-7a2d771caf60
mine@1
a:b', 2, 2, 2, '["spec.operation"]', '{"time":{"name":"time","unit":"us","better":"lower","description":"Until the slowest rank is done."},"meanTime":{"name":"meanTime","unit":"us","better":"lower","description":"The mean over ranks, which is what OSU prints."},"algorithmBandwidth":{"name":"algorithmBandwidth","unit":"GB/s","better":"higher","description":"The total size over the time, as in nccl-tests."},"busBandwidth":{"name":"busBandwidth","unit":"GB/s","better":"higher","description":"The algorithm bandwidth as the rate of one rank''s link, as in nccl-tests."}}', NULL, NULL, '0.1.0', '1', '{}', NULL, NULL, '2026-12-25 21:28:52.380254+00', '2026-12-25 21:28:52.421655+00', '2026-12-25 21:28:52.455946+00', false);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('281646ef-9953-40f9-b89d-e315bc8e97dc', 3, 'admin', 'gpu-p2p on hgx-a100', 'gpu-p2p', 'SIMULATED', 'SUCCEEDED', 0, '{"kind":"gpu-p2p","machine":"hgx-a100","overrides":{},"spec":{"source":"gpu0","destination":"gpu1","bytes":"1 MiB"},"sweep":[],"labels":{},"priority":0,"require":{}}', 165, '{"hgx-a100":"hgx-a100@1"}', '{machine:hgx-a100,machine:hgx-a100@1}', 'gpu-p2p on hgx-a100
gpu-p2p
281646ef-9953-40f9-b89d-e315bc8e97dc
hgx-a100@1', 1, 1, 1, '[]', '{"bandwidth":{"name":"bandwidth","unit":"GB/s","better":"higher","description":"The bytes over the time. For both-ways, the sum of the two directions. A copy within one GPU counts its reads and its writes, as CUDA''s samples do."},"time":{"name":"time","unit":"us","better":"lower","description":"Until the last byte has arrived."}}', NULL, NULL, '0.1.0', '1', '{}', NULL, NULL, '2026-12-25 21:28:52.511999+00', '2026-12-25 21:28:52.563665+00', '2026-12-25 21:28:52.567638+00', true);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('908f0471-b353-4491-9c94-05bcd4cc76f5', 4, 'admin', 'application on apenet-fermi', 'application', 'SIMULATED', 'SUCCEEDED', 0, '{"kind":"application","machine":"apenet-fermi","overrides":{},"spec":{"application":"bfs","nodes":2},"sweep":[],"labels":{},"priority":0,"require":{}}', 150, '{"apenet-fermi":"apenet-fermi@1"}', '{machine:apenet-fermi,machine:apenet-fermi@1}', 'application on apenet-fermi
application
908f0471-b353-4491-9c94-05bcd4cc76f5
apenet-fermi@1', 1, 1, 1, '[]', '{"time":{"name":"time","unit":"us","better":"lower","description":"One step, or one search."},"communicationTime":{"name":"communicationTime","unit":"us","better":"lower","description":"All its exchanges, whether or not computing hides them."},"exposedCommunicationTime":{"name":"exposedCommunicationTime","unit":"us","better":"lower","description":"The part of the exchanges that the accelerators wait for."},"edgeRate":{"name":"edgeRate","unit":"MTEPS","better":"higher","description":"Millions of edges traversed a second."},"loadTime":{"name":"loadTime","unit":"us","better":"lower","description":"The hosts handing the problem to the accelerators, once. It is no part of time."}}', NULL, NULL, '0.1.0', '1', '{}', NULL, NULL, '2026-12-25 21:28:52.683915+00', '2026-12-25 21:28:52.855733+00', '2026-12-25 21:28:52.858208+00', true);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('5049966c-f4ac-4ee9-a646-1cd1404ad195', 5, 'admin', 'opencl on tesla-k40', 'opencl', 'SIMULATED', 'SUCCEEDED', 0, '{"kind":"opencl","machine":"tesla-k40","overrides":{},"spec":{"benchmark":"launch"},"sweep":[],"labels":{},"priority":0,"require":{}}', 133, '{"tesla-k40":"tesla-k40@1"}', '{machine:tesla-k40,machine:tesla-k40@1}', 'opencl on tesla-k40
opencl
5049966c-f4ac-4ee9-a646-1cd1404ad195
tesla-k40@1', 1, 1, 1, '[]', '{"time":{"name":"time","unit":"us","better":"lower","description":"The kernel''s run. Only the launch benchmark counts it from the enqueueing."}}', NULL, NULL, '0.1.0', '1', '{}', NULL, NULL, '2026-12-25 21:28:52.932462+00', '2026-12-25 21:28:53.131898+00', '2026-12-25 21:28:53.13803+00', true);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('02307dc6-a4b5-4956-9254-c71e0811b197', 6, 'admin', 'opencl', 'opencl', 'MEASURED', 'SUCCEEDED', 0, '{"kind":"opencl","overrides":{},"spec":{"benchmark":"launch","target":"device"},"sweep":[],"labels":{},"priority":0,"require":{}}', 129, '{}', '{}', 'opencl
opencl
02307dc6-a4b5-4956-9254-c71e0811b197', 1, 1, 0, '[]', '{"time":{"name":"time","unit":"us","better":"lower","description":"The kernel''s run. Only the launch benchmark counts it from the enqueueing."}}', NULL, NULL, '0.1.0', '1', '{"device":"pthread-skylake-avx512-AMD EPYC","driver":"3.1+debian","platform":"OpenCL 3.0 PoCL 3.1+debian Linux, None+Asserts, RELOC, SPIR, LLVM 15.0.6, SLEEF, DISTRO, POCL_DEBUG","vendor":"AuthenticAMD"}', NULL, NULL, '2026-12-25 21:28:53.187411+00', '2026-12-25 21:28:53.225912+00', '2026-12-25 21:28:54.876183+00', false);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('3188df12-9ceb-4b13-8ef0-2899a5e0a3a0', 7, 'admin', 'openvx on mppa2-bostan', 'openvx', 'SIMULATED', 'SUCCEEDED', 0, '{"kind":"openvx","machine":"mppa2-bostan","overrides":{},"spec":{"inputs":[{"name":"in","file":"e079a9bfd5e8b37180f17e1f775f8f346c303e3364fa84fcfa15ddc96510c746"}],"nodes":[{"kernel":"not","inputs":["in"],"outputs":["out"]}],"outputs":["out"]},"sweep":[],"labels":{},"priority":0,"require":{}}', 293, '{"mppa2-bostan":"mppa2-bostan@1"}', '{machine:mppa2-bostan,machine:mppa2-bostan@1}', 'openvx on mppa2-bostan
openvx
3188df12-9ceb-4b13-8ef0-2899a5e0a3a0
mppa2-bostan@1', 1, 1, 1, '[]', '{"time":{"name":"time","unit":"us","better":"lower","description":"One frame, from its inputs in DDR to its outputs in DDR."},"framesPerSecond":{"name":"framesPerSecond","unit":"frames/s","better":"higher","description":"With one frame on the chip at a time."},"externalBytes":{"name":"externalBytes","unit":"B","better":"lower","description":"Read from DDR and written to it, for a frame."},"nocBytes":{"name":"nocBytes","unit":"B","better":"lower","description":"Moved over the NoC for a frame, between clusters or to and from DDR."},"peakLocalBytes":{"name":"peakLocalBytes","unit":"B","better":"lower","description":"The most that any cluster''s memory holds."}}', NULL, NULL, '0.1.0', '1', '{}', NULL, NULL, '2026-12-25 21:28:54.981377+00', '2026-12-25 21:28:55.221312+00', '2026-12-25 21:28:55.225443+00', true);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('3fb11730-7040-45d1-bf83-5663b7e3caeb', 8, 'admin', 'check on generic-cluster', 'check', 'SIMULATED', 'SUCCEEDED', 0, '{"kind":"check","machine":"generic-cluster","overrides":{},"spec":{"jobs":["1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b"]},"sweep":[],"labels":{},"priority":0,"require":{}}', 165, '{"generic-cluster":"generic-cluster@1"}', '{machine:generic-cluster,machine:generic-cluster@1}', 'check on generic-cluster
check
3fb11730-7040-45d1-bf83-5663b7e3caeb
generic-cluster@1', 3, 3, 3, '["job","spec.bytes"]', '{"measured":{"name":"measured","unit":"","better":"lower","description":"In the unit that the point''s details name."},"expected":{"name":"expected","unit":"","better":"lower","description":"What the model gives, in the same unit."},"ratio":{"name":"ratio","unit":"","better":"lower","description":"Measured over expected."},"low":{"name":"low","unit":"","better":"lower","description":"The lower end of the band."},"high":{"name":"high","unit":"","better":"lower","description":"The upper end of the band."}}', '{"verdict":"as-expected","explanation":"MPI between two nodes, from 64 KiB: 36% slower than the model in the median, with 3 of 3 points inside the band of 50%.","causes":[],"jobs":[{"job":"1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b","name":"OSU pingpong on 2 nodes","metric":"time","unit":"us","better":"lower","verdict":"as-expected","explanation":"MPI between two nodes, from 64 KiB: 36% slower than the model in the median, with 3 of 3 points inside the band of 50%.","causes":[],"standouts":[]}],"standouts":[]}', NULL, '0.1.0', '1', '{}', NULL, NULL, '2026-12-25 21:28:55.292272+00', '2026-12-25 21:28:55.328209+00', '2026-12-25 21:28:55.480721+00', false);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('15cd6932-21a1-4531-8712-7792972f57eb', 9, 'admin', 'calibration on generic-cluster', 'calibration', 'SIMULATED', 'SUCCEEDED', 0, '{"kind":"calibration","machine":"generic-cluster","overrides":{},"spec":{"jobs":["1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b"],"name":"fitted"},"sweep":[],"labels":{},"priority":0,"require":{}}', 187, '{"generic-cluster":"generic-cluster@1"}', '{machine:generic-cluster,machine:generic-cluster@1}', 'calibration on generic-cluster
calibration
15cd6932-21a1-4531-8712-7792972f57eb
generic-cluster@1', 3, 3, 3, '["job","spec.bytes"]', '{"ratio":{"name":"ratio","unit":"","better":"lower","description":"Measured over what the fitted machine gives."},"ratioBefore":{"name":"ratioBefore","unit":"","better":"lower","description":"Measured over what the machine gave before."},"measured":{"name":"measured","unit":"","better":"lower","description":"In the unit that the point''s details name."},"expected":{"name":"expected","unit":"","better":"lower","description":"What the fitted machine gives, in the same unit."}}', '{"base":"generic-cluster@1","error":{"before":{"median":0.26216000000000006,"p90":0.34248,"points":3},"physical":{"median":0.03137141390201714,"p90":0.059841894188039535,"points":3},"after":{"median":1.7722919395835035E-5,"p90":3.2822458392600673E-4,"points":3},"largestLeftOut":null},"parameters":[{"path":"network.link.bandwidth","before":"100 Gb/s","after":"97.84 Gb/s","withinFactor":1.2781229418668585,"fixed":true},{"path":"network.link.latency","before":"0.25 us","after":"0.2864 us","withinFactor":1.5761525716914153,"fixed":false},{"path":"node.copyBandwidth","before":"8 GB/s","after":"4.061 GB/s","withinFactor":2.096140994252494,"fixed":false},{"path":"mpi.network.sendOverhead","before":"0.3 us","after":"0.4832 us","withinFactor":2.152486395785313,"fixed":false},{"path":"mpi.network.receiveOverhead","before":"0.3 us","after":"0.4832 us","withinFactor":2.152486395785313,"fixed":false},{"path":"mpi.network.rendezvousOverhead","before":"1 us","after":"0.9738 us","withinFactor":2.5631903388802297,"fixed":false}],"unfixed":["network.link.latency","network.messageRate","network.congestion","node.sharedMemoryLatency","node.copyBandwidth","node.reduceBandwidth","node.memoryBandwidth","node.cache.bandwidth","mpi.callOverhead","mpi.network.sendOverhead","mpi.network.receiveOverhead","mpi.network.rendezvousOverhead","mpi.sharedMemory.sendOverhead","mpi.sharedMemory.receiveOverhead","mpi.sharedMemory.rendezvousOverhead","noise.interval","noise.duration"],"warnings":[],"machine":"fitted@1"}', NULL, '0.1.0', '1', '{}', NULL, NULL, '2026-12-25 21:28:55.546864+00', '2026-12-25 21:28:55.586394+00', '2026-12-25 21:28:56.1289+00', false);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('b5146138-4659-4730-a30c-0091d41f3889', 10, 'admin', 'mpi-collective on fitted', 'mpi-collective', 'SIMULATED', 'SUCCEEDED', 0, '{"kind":"mpi-collective","machine":"fitted","overrides":{},"spec":{"operation":"pingpong","nodes":2,"bytes":64},"sweep":[],"labels":{},"priority":0,"require":{}}', 161, '{"fitted":"fitted@1"}', '{machine:fitted,machine:fitted@1}', 'mpi-collective on fitted
mpi-collective
b5146138-4659-4730-a30c-0091d41f3889
fitted@1', 1, 1, 1, '[]', '{"time":{"name":"time","unit":"us","better":"lower","description":"Until the slowest rank is done."},"meanTime":{"name":"meanTime","unit":"us","better":"lower","description":"The mean over ranks, which is what OSU prints."},"algorithmBandwidth":{"name":"algorithmBandwidth","unit":"GB/s","better":"higher","description":"The total size over the time, as in nccl-tests."},"busBandwidth":{"name":"busBandwidth","unit":"GB/s","better":"higher","description":"The algorithm bandwidth as the rate of one rank''s link, as in nccl-tests."}}', NULL, NULL, '0.1.0', '1', '{}', NULL, NULL, '2026-12-25 21:28:56.176851+00', '2026-12-25 21:28:56.212479+00', '2026-12-25 21:28:56.216863+00', true);
INSERT INTO public.jobs OVERRIDING SYSTEM VALUE VALUES ('19b220d4-a428-4a26-94b9-ab12e2f24024', 11, 'admin', 'mpi-collective on ideal-cluster', 'mpi-collective', 'SIMULATED', 'QUEUED', 0, '{"kind":"mpi-collective","machine":"ideal-cluster","overrides":{},"spec":{"operation":"allreduce","algorithm":"ring","nodes":2,"bytes":8192,"fidelity":"flow"},"sweep":[{"spec.bytes":{"from":128,"to":384,"step":128}}],"labels":{},"priority":0,"require":{}}', 255, '{"ideal-cluster":"ideal-cluster@1"}', '{machine:ideal-cluster,machine:ideal-cluster@1}', 'mpi-collective on ideal-cluster
mpi-collective
19b220d4-a428-4a26-94b9-ab12e2f24024
ideal-cluster@1', 3, 0, 3, '[]', '{}', NULL, NULL, '0.1.0', '1', '{}', NULL, NULL, '2026-12-25 21:29:00.565884+00', NULL, NULL, false);
INSERT INTO public.machines VALUES ('mine', 1, 'admin', 'cluster', 'Based on ideal-cluster@1.', '{"name":"mine","version":1,"type":"cluster","description":"Based on ideal-cluster@1.","network":{"link":{"bandwidth":"100 Gb/s","latency":"0.5 us"},"headerBytes":0,"topology":{"type":"switch"}},"algorithms":{"allreduce":[{"algorithm":"recursive-doubling","maxBytes":"2 KiB"},{"algorithm":"rabenseifner"}],"reduce":[{"algorithm":"binomial","maxBytes":"2 KiB"},{"algorithm":"rabenseifner"}],"bcast":[{"algorithm":"binomial","maxBytes":"12 KiB"},{"algorithm":"binomial","maxRanks":7},{"algorithm":"scatter-doubling","maxBytes":"512 KiB","powerOfTwo":true},{"algorithm":"scatter-allgather"}],"allgather":[{"algorithm":"recursive-doubling","maxTotalBytes":"512 KiB","powerOfTwo":true},{"algorithm":"bruck","maxTotalBytes":"80 KiB"},{"algorithm":"ring"}],"reduce-scatter":[{"algorithm":"recursive-halving","maxTotalBytes":"512 KiB"},{"algorithm":"pairwise"}],"alltoall":[{"algorithm":"bruck","maxBytes":256},{"algorithm":"pairwise"}],"gather":[{"algorithm":"binomial"}],"scatter":[{"algorithm":"binomial"}],"barrier":[{"algorithm":"dissemination"}]},"sources":{"/network":{"known":"datasheet","source":"This machine''s definition. It stands for no real hardware."},"/algorithms":{"known":"assumed","source":"After MPICH''s default thresholds."}}}', '2026-12-25 21:28:50.675777+00');
INSERT INTO public.machines VALUES ('fitted', 1, 'admin', 'cluster', 'generic-cluster@1, calibrated on 3 measured points.', '{"name":"fitted","version":1,"type":"cluster","description":"generic-cluster@1, calibrated on 3 measured points.","network":{"link":{"bandwidth":"97.84 Gb/s","latency":"0.2864 us"},"headerBytes":64,"topology":{"type":"fat-tree","nodesPerLeaf":20,"spines":20},"ports":1,"messageRate":"50 MHz","congestion":0.1},"node":{"cores":128,"sharedMemoryLatency":"0.2 us","copyBandwidth":"4.061 GB/s","reduceBandwidth":"5 GB/s","memoryBandwidth":"130 GB/s","cache":{"size":"256 MiB","bandwidth":"400 GB/s"}},"mpi":{"callOverhead":"0.2 us","network":{"sendOverhead":"0.4832 us","receiveOverhead":"0.4832 us","eagerLimit":"16 KiB","rendezvousOverhead":"0.9738 us"},"sharedMemory":{"sendOverhead":"0.1 us","receiveOverhead":"0.1 us","eagerLimit":"4 KiB","rendezvousOverhead":"0.3 us"}},"algorithms":{"allreduce":[{"algorithm":"two-level","maxBytes":"2 KiB"},{"algorithm":"rabenseifner"}],"reduce":[{"algorithm":"two-level","maxBytes":"2 KiB"},{"algorithm":"rabenseifner"}],"bcast":[{"algorithm":"two-level","maxBytes":"12 KiB"},{"algorithm":"binomial","maxRanks":7},{"algorithm":"scatter-doubling","maxBytes":"512 KiB","powerOfTwo":true},{"algorithm":"scatter-allgather"}],"allgather":[{"algorithm":"recursive-doubling","maxTotalBytes":"512 KiB","powerOfTwo":true},{"algorithm":"bruck","maxTotalBytes":"80 KiB"},{"algorithm":"ring"}],"reduce-scatter":[{"algorithm":"recursive-halving","maxTotalBytes":"512 KiB"},{"algorithm":"pairwise"}],"alltoall":[{"algorithm":"linear","maxBytes":"32 KiB","maxRanks":7},{"algorithm":"bruck","maxBytes":256},{"algorithm":"linear","maxBytes":"32 KiB"},{"algorithm":"pairwise"}],"gather":[{"algorithm":"binomial"}],"scatter":[{"algorithm":"binomial"}],"barrier":[{"algorithm":"two-level"}]},"noise":{"interval":"100 ms","duration":"5 us","seed":1},"preferRounds":true,"calibration":{"covers":[{"kind":"mpi-collective","where":{"operation":"pingpong","library":"mpi","memory":"host","path":"auto","algorithm":"auto","protocol":"auto"},"spans":{"nodes":{"min":2.0,"max":2.0},"ranksPerNode":{"min":1.0,"max":1.0},"bytes":{"min":8.0,"max":65536.0},"repetitions":{"min":1.0,"max":1.0}}}],"corrections":[{"kind":"mpi-collective","where":{"operation":"pingpong","library":"mpi","memory":"host","path":"auto","algorithm":"auto","protocol":"auto"},"withinNode":false,"along":"bytes","sizes":[8.0,1024.0,65536.0],"factors":[0.9696,1.064,0.9975]}]},"sources":{"/network/headerBytes":{"known":"assumed","source":"InfiniBand''s transport headers and MPI''s envelope."},"/network/topology":{"known":"assumed","source":"Leaves of 40 ports, without oversubscription."},"/network/ports":{"known":"assumed","source":"One card in each node."},"/network/messageRate":{"known":"assumed","source":"What MPI gets from one port with all cores sending."},"/network/congestion":{"known":"assumed","source":"In public OSU and IMB logs, a node''s alltoall rate falls by up to a half with each doubling of the nodes."},"/node/cores":{"known":"assumed","source":"Two sockets of 64 cores with 16 channels of DDR4; a copy reads and writes each byte."},"/node/sharedMemoryLatency":{"known":"assumed","source":"Two sockets of 64 cores with 16 channels of DDR4; a copy reads and writes each byte."},"/node/reduceBandwidth":{"known":"assumed","source":"Two sockets of 64 cores with 16 channels of DDR4; a copy reads and writes each byte."},"/node/memoryBandwidth":{"known":"assumed","source":"Two sockets of 64 cores with 16 channels of DDR4; a copy reads and writes each byte."},"/node/cache":{"known":"assumed","source":"Two sockets of 64 cores with 16 channels of DDR4; a copy reads and writes each byte."},"/mpi/callOverhead":{"known":"assumed","source":"Typical of MPI libraries over verbs and shared memory."},"/mpi/network/eagerLimit":{"known":"assumed","source":"Typical of MPI libraries over verbs and shared memory."},"/mpi/sharedMemory":{"known":"assumed","source":"Typical of MPI libraries over verbs and shared memory."},"/algorithms":{"known":"assumed","source":"After MPICH''s default thresholds, with its node-aware forms for short messages."},"/noise":{"known":"assumed","source":"A tuned Linux, on which small allreduces slow down visibly from some thousands of ranks."},"/network/link/bandwidth":{"known":"fitted","source":"Calibrated from 100 Gb/s."},"/network/link/latency":{"known":"assumed","source":"Calibration moved it from 0.25 us, but the measurements hardly fix it."},"/node/copyBandwidth":{"known":"assumed","source":"Calibration moved it from 8 GB/s, but the measurements hardly fix it."},"/mpi/network/sendOverhead":{"known":"assumed","source":"Calibration moved it from 0.3 us, but the measurements hardly fix it."},"/mpi/network/receiveOverhead":{"known":"assumed","source":"Calibration moved it from 0.3 us, but the measurements hardly fix it."},"/mpi/network/rendezvousOverhead":{"known":"assumed","source":"Calibration moved it from 1 us, but the measurements hardly fix it."},"/calibration":{"known":"fitted","source":"From 3 measured points."}}}', '2026-12-25 21:28:56.122432+00');
INSERT INTO public.points VALUES ('1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b', 0, '{"spec.bytes":8}', '{"time":1.5}', '', '[]', NULL, false, '{"breakdown":[],"bound":null,"details":{"line":2},"outputs":{},"artifacts":[]}');
INSERT INTO public.points VALUES ('1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b', 1, '{"spec.bytes":1024}', '{"time":2.0}', '', '[]', NULL, false, '{"breakdown":[],"bound":null,"details":{"line":3},"outputs":{},"artifacts":[]}');
INSERT INTO public.points VALUES ('1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b', 2, '{"spec.bytes":65536}', '{"time":9.0}', '', '[]', NULL, false, '{"breakdown":[],"bound":null,"details":{"line":4},"outputs":{},"artifacts":[]}');
INSERT INTO public.points VALUES ('3f57f632-04e0-4e97-8519-7a2d771caf60', 0, '{"spec.operation":"allreduce"}', '{"time":6.49152,"meanTime":6.49152,"algorithmBandwidth":0.6309770284925564,"busBandwidth":0.9464655427388347}', 'latency: 6 steps', '["requirement not met: time is 6.49152 us, above 1 us"]', NULL, true, '{"breakdown":[{"name":"latency","time":6.0},{"name":"bandwidth","time":0.49152}],"bound":{"name":"the links of one node, and the latency to its neighbour","time":1.49152,"ratio":4.3522849173997},"details":{"algorithm":"ring","chosenBy":"the spec","fidelity":"flow","ranks":4,"steps":6,"messages":24.0,"busiestLink":{"name":"node 0 to the switch","busyTime":0.49152}},"outputs":{},"artifacts":["trace.json"]}');
INSERT INTO public.points VALUES ('3f57f632-04e0-4e97-8519-7a2d771caf60', 1, '{"spec.operation":"alltoall"}', '{}', '', '[]', '/spec/algorithm: ring is no algorithm for alltoall. Choose from: auto, pairwise, bruck, linear', true, '{"breakdown":[],"bound":null,"details":{},"outputs":{},"artifacts":[]}');
INSERT INTO public.points VALUES ('281646ef-9953-40f9-b89d-e315bc8e97dc', 0, '{}', '{"bandwidth":158.69564498685492,"time":6.607465504720407}', 'bandwidth: NVLink gpu0 to the switches (275 GB/s)', '[]', NULL, false, '{"breakdown":[{"name":"starting and latency","time":2.8},{"name":"moving","time":3.807465504720407}],"bound":{"name":"the rate of NVLink gpu0 to the switches","time":3.807465504720407,"ratio":1.7353973388671875},"details":{"path":"peer","chunks":1,"limitingLink":"NVLink gpu0 to the switches","links":[{"name":"NVLink gpu0 to the switches","gigabytesPerSecond":275.4,"busyMicroseconds":3.807465504720407},{"name":"NVLink switches to gpu1","gigabytesPerSecond":275.4,"busyMicroseconds":3.807465504720407},{"name":"NVLink gpu0 and the switches, both ways","gigabytesPerSecond":517.752,"busyMicroseconds":2.0252476088938334},{"name":"NVLink gpu1 and the switches, both ways","gigabytesPerSecond":517.752,"busyMicroseconds":2.0252476088938334}]},"outputs":{},"artifacts":["trace.json"]}');
INSERT INTO public.points VALUES ('908f0471-b353-4491-9c94-05bcd4cc76f5', 0, '{}', '{"time":93501.09929844417,"communicationTime":56057.08547146392,"exposedCommunicationTime":56057.08547146392,"edgeRate":179.4333556063246,"loadTime":9966.672}', 'communication in level 4, held by bandwidth: the soft processor of node1/port0 (1.20 GB/s) (pairwise)', '[]', NULL, false, '{"breakdown":[{"name":"computing","time":37444.01382698025},{"name":"waiting for exchanges","time":56057.08547146392}],"bound":{"name":"the computing alone","time":37444.01382698025,"ratio":2.4970907160351503},"details":{"phases":[{"name":"level 0","computingMicroseconds":5.035617391304347,"overlappedMicroseconds":0.0,"exchangeMicroseconds":8.560663586956522,"path":"peer","limit":"software overhead: sending and receiving in 1 step (bruck)"},{"name":"end of level 0","computingMicroseconds":5.001113025433273,"overlappedMicroseconds":0.0,"exchangeMicroseconds":8.507513383152174,"path":"peer","limit":"software overhead: sending and receiving in 1 step (recursive-doubling)"},{"name":"level 1","computingMicroseconds":6.139738043671759,"overlappedMicroseconds":0.0,"exchangeMicroseconds":10.370000000000001,"path":"peer","limit":"software overhead: sending and receiving in 1 step (pairwise)"},{"name":"end of level 1","computingMicroseconds":5.035598308442874,"overlappedMicroseconds":0.0,"exchangeMicroseconds":8.507513383152174,"path":"peer","limit":"software overhead: sending and receiving in 1 step (recursive-doubling)"},{"name":"level 2","computingMicroseconds":41.4526678455028,"overlappedMicroseconds":0.0,"exchangeMicroseconds":69.31078124999999,"path":"peer","limit":"bandwidth: the soft processor of node1/port0 (1.10 GB/s) (pairwise)"},{"name":"end of level 2","computingMicroseconds":6.12041006148451,"overlappedMicroseconds":0.0,"exchangeMicroseconds":8.507513383152174,"path":"peer","limit":"software overhead: sending and receiving in 1 step (recursive-doubling)"},{"name":"level 3","computingMicroseconds":1152.2999029601378,"overlappedMicroseconds":0.0,"exchangeMicroseconds":1733.8132056051552,"path":"staged","limit":"bandwidth: the soft processor of node1/port0 (1.20 GB/s) (pairwise)"},{"name":"end of level 3","computingMicroseconds":27.100965029471137,"overlappedMicroseconds":0.0,"exchangeMicroseconds":8.507513383152174,"path":"peer","limit":"software overhead: sending and receiving in 1 step (recursive-doubling)"},{"name":"level 4","computingMicroseconds":22636.388190178444,"overlappedMicroseconds":0.0,"exchangeMicroseconds":33907.62207910171,"path":"staged","limit":"bandwidth: the soft processor of node1/port0 (1.20 GB/s) (pairwise)"},{"name":"end of level 4","computingMicroseconds":18.21408743813295,"overlappedMicroseconds":0.0,"exchangeMicroseconds":8.507513383152174,"path":"peer","limit":"software overhead: sending and receiving in 1 step (recursive-doubling)"},{"name":"level 5","computingMicroseconds":13536.22553664814,"overlappedMicroseconds":0.0,"exchangeMicroseconds":20276.363661621188,"path":"staged","limit":"bandwidth: the soft processor of node1/port0 (1.20 GB/s) (pairwise)"},{"name":"end of level 5","computingMicroseconds":5.000000050078271,"overlappedMicroseconds":0.0,"exchangeMicroseconds":8.507513383152174,"path":"peer","limit":"software overhead: sending and receiving in 1 step (recursive-doubling)"}]},"outputs":{},"artifacts":["trace.json"]}');
INSERT INTO public.points VALUES ('5049966c-f4ac-4ee9-a646-1cd1404ad195', 0, '{}', '{"time":9.30221476510067}', 'the launch: 9.27 us before the kernel starts', '[]', NULL, false, '{"breakdown":[{"name":"launch","time":9.27},{"name":"issuing","time":0.005369127516778524},{"name":"pipeline busy","time":0.004026845637583893},{"name":"waiting for a result","time":0.009395973154362417},{"name":"no wave to run","time":0.01342281879194631}],"bound":{"name":"the launch","time":9.27,"ratio":1.0034751634412806},"details":{"workGroups":1,"shareOfPeak":0.996536871496288,"occupancy":{"groups":1,"waves":8,"share":0.125,"limitedBy":"the work-groups launched","groupsAllowedBy":{"wave slots":8,"work-group slots":16,"registers":16,"the work-groups launched":1}},"stalls":{"issuing":0.16666666666666666,"pipeline busy":0.125,"waiting for a result":0.2916666666666667,"no wave to run":0.4166666666666667},"busy":{"vector":0.05555555555555555,"load-store":0.3333333333333333,"dram":0.1429668009978891},"linesServedBy":{"L2":0.0,"DRAM":1.0},"registers":9,"spilledBytes":0,"instructionsPerTurn":1.0,"activeLanes":1.0,"bankConflict":1,"cycles":24,"simulatedCycles":24},"outputs":{},"artifacts":["kernel.cl","listing.txt"]}');
INSERT INTO public.points VALUES ('02307dc6-a4b5-4956-9254-c71e0811b197', 0, '{}', '{"time":9.795}', 'measured: the median of 21 runs, whose middle half spans 272%', '["the runs differ by 272%; something else may be using the device"]', NULL, false, '{"breakdown":[{"name":"launch and kernel","time":9.795}],"bound":null,"details":{"workGroups":1,"device":"pthread-skylake-avx512-AMD EPYC","driver":"3.1+debian","runsMicroseconds":[7.421,37.315,36.595,43.385,26.499,32.869,35.533,27.201,33.911,13.76,18.888,9.795,6.039,5.919,5.809,5.899,5.228,8.132,7.08,6.25,6.68],"fastestMicroseconds":5.228,"slowestMicroseconds":43.385,"spread":2.7176110260336905},"outputs":{},"artifacts":["kernel.cl"]}');
INSERT INTO public.points VALUES ('3188df12-9ceb-4b13-8ef0-2899a5e0a3a0', 0, '{}', '{"time":9.335200132978724,"framesPerSecond":107121.43133035487,"externalBytes":8.0,"nocBytes":8.0,"peakLocalBytes":262148.0}', 'DMA start-up: tiles are so small that starting their transfers takes 24% of the frame', '[]', NULL, false, '{"breakdown":[{"name":"kernels","time":9.375E-5},{"name":"halos and sharing tiles among cores","time":0.5},{"name":"waiting for DMA start-up","time":4.435106382978724},{"name":"barriers","time":4.4}],"bound":{"name":"the inputs and outputs through DDR once","time":5.365526492287057E-4,"ratio":17398.479247839092},"details":{"limit":"dma-startup","clusters":16,"localMemoryBytes":2097152,"interClusterBytes":0,"groups":[{"nodes":[0],"kernels":["not"],"gets":["in"],"puts":["out"],"tile":{"width":1,"height":1},"tiles":4,"clusters":4,"halo":{"x":0,"y":0},"bufferBytes":4,"localBytes":262148,"timeUs":9.335200132978724,"limit":"dma-startup","busyUs":{"compute":0.50009375,"noc":0.017553191489361703,"ddr":0.017706237424547286,"dma-startup":2.2}}],"deadNodes":[],"images":[{"name":"in","format":"U8","width":2,"height":2,"bytes":4,"role":"input","place":"ddr"},{"name":"out","format":"U8","width":2,"height":2,"bytes":4,"role":"output","place":"ddr"}],"cyclesPerPixel":{"not":0.75}},"outputs":{"out":{"format":"U8","width":2,"height":2,"sha256":"1fe056749338c5ee93d5ccfb6334c96585da9f9c69c4cc52fa60090ab856b166"}},"artifacts":["out.png","out.raw","trace.json"]}');
INSERT INTO public.points VALUES ('3fb11730-7040-45d1-bf83-5663b7e3caeb', 0, '{"job":"1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b","spec.bytes":8}', '{"measured":1.5,"expected":1.10676,"ratio":1.3553073837146266,"low":0.46115,"high":2.656224}', 'software overhead: sending and receiving in 1 step', '[]', NULL, false, '{"breakdown":[],"bound":null,"details":{"metric":"time","unit":"us","better":"lower","standing":"as-expected","bandFrom":"MPI between two nodes, below 64 KiB"},"outputs":{},"artifacts":[]}');
INSERT INTO public.points VALUES ('3fb11730-7040-45d1-bf83-5663b7e3caeb', 1, '{"job":"1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b","spec.bytes":1024}', '{"measured":2.0,"expected":1.31504,"ratio":1.5208662854361845,"low":0.5479333333333334,"high":3.156096}', 'software overhead: sending and receiving in 1 step', '[]', NULL, false, '{"breakdown":[],"bound":null,"details":{"metric":"time","unit":"us","better":"lower","standing":"as-expected","bandFrom":"MPI between two nodes, below 64 KiB"},"outputs":{},"artifacts":[]}');
INSERT INTO public.points VALUES ('3fb11730-7040-45d1-bf83-5663b7e3caeb', 2, '{"job":"1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b","spec.bytes":65536}', '{"measured":9.0,"expected":8.348,"ratio":1.0781025395304265,"low":5.565333333333334,"high":12.522000000000002}', 'bandwidth: node 0 to leaf 0 is busy 63% of the time', '[]', NULL, false, '{"breakdown":[],"bound":null,"details":{"metric":"time","unit":"us","better":"lower","standing":"as-expected","bandFrom":"MPI between two nodes, from 64 KiB"},"outputs":{},"artifacts":[]}');
INSERT INTO public.points VALUES ('15cd6932-21a1-4531-8712-7792972f57eb', 0, '{"job":"1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b","spec.bytes":8}', '{"ratio":0.9999822773947004,"ratioBefore":1.3553073837146266,"measured":1.5,"expected":1.5000265843790939}', 'software overhead: sending and receiving in 1 step', '[]', NULL, false, '{"breakdown":[],"bound":null,"details":{"metric":"time (us)"},"outputs":{},"artifacts":[]}');
INSERT INTO public.points VALUES ('15cd6932-21a1-4531-8712-7792972f57eb', 1, '{"job":"1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b","spec.bytes":1024}', '{"ratio":0.999671883112103,"ratioBefore":1.5208662854361845,"measured":2.0,"expected":2.000656449167852}', 'software overhead: sending and receiving in 1 step', '[]', NULL, false, '{"breakdown":[],"bound":null,"details":{"metric":"time (us)"},"outputs":{},"artifacts":[]}');
INSERT INTO public.points VALUES ('15cd6932-21a1-4531-8712-7792972f57eb', 2, '{"job":"1fb7ac0e-8d31-449f-8d9a-7206f30fbc9b","spec.bytes":65536}', '{"ratio":1.0000107541358192,"ratioBefore":1.0781025395304265,"measured":9.0,"expected":8.99990321381848}', 'bandwidth: node 0 to leaf 0 is busy 59% of the time', '[]', NULL, false, '{"breakdown":[],"bound":null,"details":{"metric":"time (us)"},"outputs":{},"artifacts":[]}');
INSERT INTO public.points VALUES ('b5146138-4659-4730-a30c-0091d41f3889', 0, '{}', '{"time":1.5778748540070568,"meanTime":1.5778748540070568,"algorithmBandwidth":0.040560884684530105,"busBandwidth":0.040560884684530105}', 'software overhead: sending and receiving in 1 step', '["the spines had no effect: all 2 nodes are on one leaf","uses a correction curve from calibration, on top of the model"]', NULL, false, '{"breakdown":[{"name":"latency","time":0.5728},{"name":"bandwidth","time":0.010466067048242027},{"name":"software overhead","time":0.9821596651071165},{"name":"calibration''s correction","time":0.012449121851698372}],"bound":{"name":"the links of one node, and the latency to its neighbour","time":0.5780330335241209,"ratio":2.729731282634755},"details":{"algorithm":"direct","chosenBy":"default, as no rule of the machine fits","fidelity":"rounds","ranks":2,"steps":1,"messages":1.0,"busiestLink":{"name":"node 0 to leaf 0","busyTime":0.010466067048242027},"correction":1.0079525470905335},"outputs":{},"artifacts":["trace.json"]}');
INSERT INTO public.tasks VALUES ('dryrack', 'points/19b220d4-a428-4a26-94b9-ab12e2f24024/false/0/3', NULL, '1970-01-01 00:00:00.000001+00', false, NULL, NULL, NULL, NULL, NULL, 1, 0, '19b220d4-a428-4a26-94b9-ab12e2f24024', 'admin', 0);
INSERT INTO public.tokens VALUES ('fdfd9905-e07f-413c-a5d3-9fbb10d26225', '30fe05dfc89ad04f99151f6bdb5170ba97a6f9929d75c9070418ac0161722daa', 'reader', 'READER', '2026-12-25 21:28:56.25211+00');
SELECT pg_catalog.setval('public.jobs_seq_seq', 11, true);
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_pkey PRIMARY KEY (job_id, point_index, name);
ALTER TABLE ONLY public.baselines
    ADD CONSTRAINT baselines_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.counters
    ADD CONSTRAINT counters_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.device_tasks
    ADD CONSTRAINT device_tasks_pkey PRIMARY KEY (task_name, task_instance);
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_pkey PRIMARY KEY (worker_id, index);
ALTER TABLE ONLY public.files
    ADD CONSTRAINT files_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.flyway_schema_history
    ADD CONSTRAINT flyway_schema_history_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY public.job_files
    ADD CONSTRAINT job_files_pkey PRIMARY KEY (job_id, file_id);
ALTER TABLE ONLY public.job_inputs
    ADD CONSTRAINT job_inputs_pkey PRIMARY KEY (job_id, input_id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.jobs
    ADD CONSTRAINT jobs_seq_key UNIQUE (seq);
ALTER TABLE ONLY public.machines
    ADD CONSTRAINT machines_pkey PRIMARY KEY (name, version);
ALTER TABLE ONLY public.points
    ADD CONSTRAINT points_pkey PRIMARY KEY (job_id, index);
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (task_name, task_instance);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.workers
    ADD CONSTRAINT workers_pkey PRIMARY KEY (id);
CREATE INDEX baselines_by_job ON public.baselines USING btree (job_id);
CREATE INDEX device_tasks_by_job ON public.device_tasks USING btree (job_id);
CREATE INDEX device_tasks_due ON public.device_tasks USING btree (priority DESC, execution_time) WHERE (NOT picked);
CREATE INDEX flyway_schema_history_s_idx ON public.flyway_schema_history USING btree (success);
CREATE INDEX job_files_by_file ON public.job_files USING btree (file_id);
CREATE INDEX job_inputs_by_input ON public.job_inputs USING btree (input_id);
CREATE INDEX jobs_active ON public.jobs USING btree (owner) WHERE (finished_at IS NULL);
CREATE UNIQUE INDEX jobs_by_idempotency_key ON public.jobs USING btree (owner, idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX jobs_by_kind ON public.jobs USING btree (kind, seq);
CREATE INDEX jobs_by_owner ON public.jobs USING btree (owner, seq);
CREATE INDEX jobs_by_source ON public.jobs USING btree (source, seq) WHERE (source <> 'SIMULATED'::text);
CREATE INDEX jobs_by_state ON public.jobs USING btree (state, seq);
CREATE INDEX jobs_by_tag ON public.jobs USING gin (tags);
CREATE INDEX tasks_by_job ON public.tasks USING btree (job_id);
CREATE INDEX tasks_by_owner ON public.tasks USING btree (owner, execution_time);
CREATE INDEX tasks_by_turn ON public.tasks USING btree (execution_time);
CREATE INDEX tasks_due ON public.tasks USING btree (priority DESC, execution_time) WHERE (NOT picked);
CREATE INDEX tasks_picked ON public.tasks USING btree (last_heartbeat) WHERE picked;
ALTER TABLE ONLY public.artifacts
    ADD CONSTRAINT artifacts_job_id_point_index_fkey FOREIGN KEY (job_id, point_index) REFERENCES public.points(job_id, index) ON DELETE CASCADE;
ALTER TABLE ONLY public.baselines
    ADD CONSTRAINT baselines_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.device_tasks
    ADD CONSTRAINT device_tasks_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.devices
    ADD CONSTRAINT devices_worker_id_fkey FOREIGN KEY (worker_id) REFERENCES public.workers(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.job_files
    ADD CONSTRAINT job_files_file_id_fkey FOREIGN KEY (file_id) REFERENCES public.files(id);
ALTER TABLE ONLY public.job_files
    ADD CONSTRAINT job_files_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.job_inputs
    ADD CONSTRAINT job_inputs_input_id_fkey FOREIGN KEY (input_id) REFERENCES public.jobs(id);
ALTER TABLE ONLY public.job_inputs
    ADD CONSTRAINT job_inputs_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.points
    ADD CONSTRAINT points_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.tasks
    ADD CONSTRAINT tasks_job_id_fkey FOREIGN KEY (job_id) REFERENCES public.jobs(id) ON DELETE CASCADE;
