"""How long the dashboard takes to show the first chart of a 100,000-point job, and a check of 1,000 hosts.

Each is opened in a new browser with an empty cache. It needs Selenium and chromedriver: on Debian, python3-selenium and
chromium-driver.
"""

import json
import os
import statistics
from pathlib import Path

from rig import Api, rig, ring, wait_until
from selenium import webdriver

POINTS = 100_000
HOSTS = 1_000
OPENINGS = 5
LOGS = Path(__file__).resolve().parents[2] / "examples/logs"

# The page's own clock, which starts with the navigation, at the first frame that has the element.
WHEN_SHOWN = """
const [selector, done] = arguments;
const look = () => (document.querySelector(selector) ? done(performance.now() / 1000) : requestAnimationFrame(look));
look();
"""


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


def seconds_until(address: str, selector: str) -> float:
    options = webdriver.ChromeOptions()
    options.page_load_strategy = "eager"
    for flag in ["--headless", "--window-size=1280,800"] + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    with webdriver.Chrome(options=options) as browser:
        browser.get(address)
        return float(browser.execute_async_script(WHEN_SHOWN, selector))


def main() -> None:
    with rig() as dryrack:
        dryrack.serve()
        api = Api(dryrack.port)
        for what, job, selector in (
            (f"first chart of {POINTS:,} points", finished(api, ring(POINTS)), ".chart svg path"),
            (f"map of {HOSTS:,} hosts", check_of_pairs(api), ".hosts button"),
        ):
            address = f"http://127.0.0.1:{dryrack.port}/#/jobs/{job}"
            times = [seconds_until(address, selector) for _ in range(OPENINGS)]
            print(f"{what}: first {times[0]:.2f} s, median of {OPENINGS} {statistics.median(times):.2f} s")


if __name__ == "__main__":
    main()
