"""How long the dashboard takes to show the first chart of a 100,000-point job, and a check of 1,000 hosts.

Each is opened in a new page with an empty cache. It needs chromium on PATH, and `pip install playwright`.
"""

import contextlib
import json
import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright
from rig import Api, Rig, ring, wait_until

POINTS = 100_000
HOSTS = 1_000
OPENINGS = 5
LOGS = Path(__file__).resolve().parents[2] / "examples/logs"


def finished(api: Api, request: object) -> str:
    job = str(api.call("jobs", request)["id"])
    wait_until(lambda: api.call(f"jobs/{job}")["finishedAt"], 900, "a job did not end")
    return job


def check_of_pairs(api: Api) -> str:
    """A log for each host and its neighbour in a ring. The two with host 7 are slow."""
    healthy, slow = ((LOGS / f"allreduce-{name}.txt").read_text() for name in ("healthy", "slow"))
    pairs = [(host, (host + 1) % HOSTS) for host in range(HOSTS)]
    log = "".join(
        (slow if 7 in pair else healthy).replace("node0", f"gpu{pair[0]:04}").replace("node1", f"gpu{pair[1]:04}")
        for pair in pairs
    )
    api.connection.request("POST", "/api/v1/imports", log, {"Content-Type": "text/plain"})
    jobs = [job["id"] for job in json.load(api.connection.getresponse())["items"]]
    return finished(api, {"kind": "check", "spec": {"jobs": jobs}})


def seconds_until(browser: Browser, address: str, selector: str) -> float:
    with contextlib.closing(browser.new_context()) as context:
        page = context.new_page()
        began = time.monotonic()
        page.goto(address, wait_until="commit")
        page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
        return time.monotonic() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        rig = Rig(Path(folder), stack)
        rig.serve()
        api = Api(rig.port)
        sweep = finished(api, ring(POINTS))
        check = check_of_pairs(api)
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=shutil.which("chromium"))
        for what, job, selector in (
            (f"first chart of {POINTS:,} points", sweep, ".chart svg path"),
            (f"map of {HOSTS:,} hosts", check, ".hosts button"),
        ):
            address = f"http://127.0.0.1:{rig.port}/#/jobs/{job}"
            times = [seconds_until(browser, address, selector) for _ in range(OPENINGS)]
            print(f"{what}: first {times[0]:.2f} s, median of {OPENINGS} {statistics.median(times):.2f} s")


if __name__ == "__main__":
    main()
