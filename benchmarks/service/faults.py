"""Harms workers and the database at random while sweeps run, and then looks for any point that is lost, doubled or wrong."""

import argparse
import collections
import contextlib
import os
import random
import signal
import sys
import threading
import time

from rig import Api, Cable, Child, Rig, rig, ring, ring_time, wait_until

WORKERS = 3
POINTS = 150

# A worker is given up after four of these, so freezes and cuts of up to 3 s end on both sides of that.
HEARTBEAT = "worker.heartbeat=500ms"
LONGEST = 3

# A kill costs the start of a JVM, and a crash that of PostgreSQL, so those are rarer.
WEIGHTS = {"freeze": 40, "partition": 35, "disconnect": 15, "kill": 6, "crash": 4}


class Trial:
    def __init__(self, service: Rig, seed: int) -> None:
        self.service = service
        self.random = random.Random(seed)
        self.api = Api(service.port)
        self.cables = [Cable(service.database_port()) for _ in range(WORKERS)]
        self.workers = [self.new_worker(cable) for cable in self.cables]
        self.harmed_until = [0.0] * WORKERS
        self.accepted: list[str] = []

    def new_worker(self, cable: Cable) -> Child:
        worker = self.service.worker(cable.port, "--set", HEARTBEAT)
        wait_until(worker.is_ready, 600, "a worker did not start")
        return worker

    def unfinished(self) -> int:
        return sum(len(self.api.call(f"jobs?state={state}")["items"]) for state in ("queued", "running"))

    def keep_busy(self) -> None:
        def fed() -> bool:
            with contextlib.suppress(ConnectionError):
                for _ in range(2 * WORKERS - self.unfinished()):
                    self.accepted.append(self.api.call("jobs", ring(POINTS))["id"])
                return True
            return False

        wait_until(fed, 120, "the service did not come back")

    def harm(self, fault: str) -> None:
        victim = self.random.randrange(WORKERS)
        length = self.random.uniform(0.05, LONGEST**0.5) ** 2
        time.sleep(max(0.0, self.harmed_until[victim] - time.monotonic()))
        self.keep_busy()
        time.sleep(self.random.uniform(0, 0.05))
        process, cable = self.workers[victim].process, self.cables[victim]
        if fault == "freeze":
            process.send_signal(signal.SIGSTOP)
            threading.Timer(length, process.send_signal, [signal.SIGCONT]).start()
            self.harmed_until[victim] = time.monotonic() + length + 0.1
        elif fault == "partition":
            cable.whole.clear()
            threading.Timer(length, cable.whole.set).start()
            self.harmed_until[victim] = time.monotonic() + length + 0.1
        elif fault == "disconnect":
            self.service.sql(
                "select pg_terminate_backend(pid) from pg_stat_activity where application_name = 'dryrack'"
            )
        elif fault == "kill":
            process.kill()
            process.wait()
            self.workers[victim] = self.new_worker(cable)
        else:
            # PostgreSQL's immediate stop, which writes nothing out and needs recovery. `serve` starts it again.
            postmaster = int(self.service.postmaster()[0])
            os.kill(postmaster, signal.SIGQUIT)
            wait_until(lambda: not os.path.exists(f"/proc/{postmaster}/fd/0"), 60, "PostgreSQL did not stop")

    def audit(self) -> collections.Counter[str]:
        found: collections.Counter[str] = collections.Counter()
        for job in self.accepted:
            rows = self.service.sql(f"select index, metrics->>'time' from points where job_id = '{job}'").splitlines()
            times = {int(index): value for index, value in (row.split("|") for row in rows)}
            found["points"] += len(times)
            found["lost"] += POINTS - len(times)
            # The table's key keeps a second row out, so a point that was committed twice shows in the job's count.
            found["doubled"] += max(len(rows), self.api.call(f"jobs/{job}")["progress"]["done"]) - len(times)
            found["given up"] += sum(not value for value in times.values())
            found["wrong"] += sum(abs(float(value) - ring_time(i)) > 1e-6 for i, value in times.items() if value)
        return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with rig() as service:
        service.serve("--threads", "0")
        trial = Trial(service, options.seed)
        faults = trial.random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=options.faults)
        for count, fault in enumerate(faults, 1):
            trial.harm(fault)
            if count % 50 == 0:
                print(f"{count} faults, {len(trial.accepted)} jobs", file=sys.stderr)
        trial.keep_busy()
        wait_until(lambda: time.sleep(1) or not trial.unfinished(), 900, "some jobs never ended")
        found = trial.audit()
        print(dict(collections.Counter(faults)), dict(found))
        print("Counters:", service.sql("select string_agg(name || ' ' || value, ', ') from counters"))
    sys.exit(bool(found["lost"] or found["doubled"] or found["wrong"]))


if __name__ == "__main__":
    main()
