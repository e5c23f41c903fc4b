"""Measures one `serve` with its embedded database, beside pgbench's single inserts into the same."""

import re
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rig import Api, Rig, rig, ring, wait_until

CLIENTS = 8
SMALL_JOBS = 3_000
SWEEP = 20_000
STORED_JOBS = 100_000
SMALL = {
    "kind": "mpi-collective",
    "machine": "ideal-cluster",
    "spec": {"operation": "allreduce", "nodes": 2, "bytes": 8},
}


def seconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def median_milliseconds(action: Callable[[], object], times: int) -> float:
    return 1000 * statistics.median(seconds(action) for _ in range(times))


def peer_rate(service: Rig) -> float:
    service.sql("create table peer (id bigserial primary key, body text)")
    script = service.folder / "insert.sql"
    script.write_text("insert into peer (body) values ('x');")
    report = service.client("pgbench", "-n", "-c", str(CLIENTS), "-T", "5", "-f", str(script))
    return float(re.findall(r"tps = ([\d.]+)", report)[0])


def drain(service: Rig) -> None:
    api = Api(service.port)
    wait_until(
        lambda: not any(api.call(f"jobs?state={s}&limit=1")["items"] for s in ("queued", "running")), 600, "jobs"
    )


def flood(service: Rig) -> None:
    def submit(api: Api) -> None:
        for _ in range(SMALL_JOBS // CLIENTS):
            api.call("jobs", SMALL)

    with ThreadPoolExecutor(CLIENTS) as pool:
        list(pool.map(submit, [Api(service.port) for _ in range(CLIENTS)]))
    drain(service)


def fill(service: Rig) -> None:
    """Copies a finished job's row until there are many."""
    columns = service.sql(
        "select string_agg(quote_ident(column_name), ',') from information_schema.columns"
        " where table_name = 'jobs' and column_name <> 'id' and is_identity = 'NO' and column_default is null"
    )
    service.sql(
        f"insert into jobs (id, {columns}) select gen_random_uuid(), {columns}"
        f" from (select * from jobs limit 1) one, generate_series(1, {STORED_JOBS}); analyze jobs"
    )


def main() -> None:
    with rig() as service:
        service.serve().stop()
        began = time.perf_counter()
        server = service.serve()
        print(f"Start to ready: {time.perf_counter() - began:.1f} s")
        resident = re.findall(r"VmRSS:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[0]
        print(f"Idle memory: {int(resident) // 1024} MiB")
        peer = peer_rate(service)
        print(f"pgbench: {peer:.0f} inserts a second")
        flood(service)
        rate = SMALL_JOBS / seconds(lambda: flood(service))
        print(f"Small jobs: {rate:.0f} a second, {rate / peer:.1%} of pgbench")
        api = Api(service.port)
        rate = SWEEP / seconds(lambda: api.call("jobs", ring(SWEEP), wait=60))
        print(f"A sweep: {rate:.0f} points a second, {rate / peer:.0%} of pgbench")
        print(f"Submit to finished: {median_milliseconds(lambda: api.call('jobs', SMALL, wait=10), 50):.0f} ms")
        fill(service)
        for query in ("", "state=failed", "kind=openvx", "machine=ideal-cluster", "q=nothing"):
            print(f"List, {query or 'all'}: {median_milliseconds(lambda: api.call(f'jobs?{query}'), 11):.0f} ms")


if __name__ == "__main__":
    main()
