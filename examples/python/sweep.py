"""Submits a sweep to a Dryrack server, and plots it with pandas.

    python3 examples/python/sweep.py allreduce.png

DRYRACK_SERVER and DRYRACK_TOKEN say where the server is, as they do for the commands.
"""

import io
import json
import os
import sys
import time
import urllib.error
import urllib.request

import pandas

SERVER = os.environ.get("DRYRACK_SERVER", "http://127.0.0.1:8080").rstrip("/")

JOB = {
    "name": "Allreduce on four nodes, by generation",
    "kind": "mpi-collective",
    "spec": {"library": "nccl", "operation": "allreduce", "nodes": 4},
    "sweep": {
        "machine": ["hgx-a100", "hgx-h100", "gb200-nvl72"],
        "spec.totalBytes": {"from": "1 KiB", "to": "4 GiB", "factor": 4},
    },
}


def call(path: str, body: object = None) -> bytes:
    headers = {"Content-Type": "application/json"}
    if token := os.environ.get("DRYRACK_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    data = None if body is None else json.dumps(body).encode()
    try:
        with urllib.request.urlopen(urllib.request.Request(f"{SERVER}/api/v1/{path}", data, headers)) as answer:
            return bytes(answer.read())
    except urllib.error.HTTPError as refusal:
        sys.exit(refusal.read().decode())


def run(request: object) -> pandas.DataFrame:
    """A row for each point, with a column for each swept path and each metric."""
    job = json.loads(call("jobs", request))
    while job["state"] in ("queued", "running"):
        time.sleep(0.5)
        job = json.loads(call(f"jobs/{job['id']}"))
    if job["state"] != "succeeded":
        sys.exit(f"The job is {job['state']}: {job.get('error')}")
    return pandas.read_csv(io.BytesIO(call(f"jobs/{job['id']}/result?format=csv")))


if __name__ == "__main__":
    points = run(JOB)
    rates = points.pivot(index="spec.totalBytes", columns="machine", values="busBandwidth (GB/s)")
    print(rates.round(1).to_string())
    chart = rates.plot(logx=True, marker="o", title="Simulated NCCL allreduce", xlabel="Bytes", ylabel="Bus GB/s")
    chart.figure.savefig(sys.argv[1] if len(sys.argv) > 1 else "allreduce.png")
