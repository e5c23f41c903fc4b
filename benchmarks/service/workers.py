"""Measures what many workers cost one database: idle, under small jobs one at a time, and under one long sweep."""

import argparse
import statistics
import time

from rig import Api, Rig, rig, ring, wait_until

WATCH = 20
SWEEP = 100_000


def watch_idle(service: Rig) -> None:
    began = service.database_seconds()
    time.sleep(WATCH)
    print(f"Idle: PostgreSQL takes {(service.database_seconds() - began) / WATCH:.0%} of a core")


def watch_small_jobs(service: Rig, api: Api) -> None:
    waits = []
    for _ in range(200):
        began = time.perf_counter()
        api.call("jobs", ring(1), wait=60)
        waits.append(time.perf_counter() - began)
    print(f"A small job, from submit to finished: {1000 * statistics.median(waits):.0f} ms in the median")


def watch_sweep(service: Rig, api: Api) -> None:
    job = api.call("jobs", ring(SWEEP))["id"]
    used, began = service.database_seconds(), time.perf_counter()
    wait_until(lambda: time.sleep(1) or api.call(f"jobs/{job}").get("finishedAt"), 1800, "the sweep")
    took = time.perf_counter() - began
    print(f"A sweep: {SWEEP / took:.0f} points a second, {(service.database_seconds() - used) / took:.0%} of a core")
    print("Its points:", service.sql(f"select count(*) from points where job_id = '{job}' and error is null"))
    print("Its commits:", service.sql(f"select count(distinct xmin::text) from points where job_id = '{job}'"))
    print("Connections:", service.sql("select count(*) from pg_stat_activity where backend_type = 'client backend'"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=64, help="each needs about 200 MB")
    parser.add_argument("--pgbouncer", action="store_true", help="put it before the workers, with 20 servers")
    options = parser.parse_args()
    with rig() as service:
        first = service.serve("--threads", "0")
        service.sql(f"alter system set max_connections = {100 + 8 * options.workers}")
        first.stop()
        service.serve("--threads", "0")
        port = service.pgbouncer(20) if options.pgbouncer else service.database_port()
        for _ in range(options.workers):
            wait_until(service.worker(port, direct=options.pgbouncer).is_ready, 600, "a worker did not start")
        api = Api(service.port)
        watch_idle(service)
        watch_small_jobs(service, api)
        watch_sweep(service, api)
        print("Counters:", service.sql("select string_agg(name || ' ' || value, ', ') from counters"))


if __name__ == "__main__":
    main()
