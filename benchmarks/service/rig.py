"""A Dryrack of its own on loopback, with workers, a pooler and a proxy that can be cut, for the drivers beside it."""

import contextlib
import http.client
import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

DRYRACK = os.environ.get("DRYRACK", str(Path(__file__).resolve().parents[2] / "dryrack"))

# So that many workers fit in one host's memory, and start soon.
SMALL_JVM = "-Xms32m -Xmx128m -XX:TieredStopAtLevel=1"


def wait_until(holds: Callable[[], object], seconds: float, what: str) -> None:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(what)
        time.sleep(0.05)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def ring(points: int) -> dict[str, Any]:
    """Allreduces on four nodes of ideal-cluster, where point i has 256 (i + 1) bytes."""
    return {
        "kind": "mpi-collective",
        "machine": "ideal-cluster",
        "spec": {"operation": "allreduce", "algorithm": "ring", "nodes": 4},
        "sweep": {"spec.bytes": {"from": 256, "to": 256 * points, "step": 256}},
    }


def ring_time(index: int) -> float:
    """Six steps, each over two links of 0.5 us, with a quarter of the bytes at 12,500 a microsecond."""
    return 6 * (1 + 64 * (index + 1) / 12_500)


class Api:
    """One connection, which is kept open."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=120)

    def call(self, path: str, body: object = None, wait: int = 0) -> Any:
        headers = {"Content-Type": "application/json"} | ({"Prefer": f"wait={wait}"} if wait else {})
        try:
            text = None if body is None else json.dumps(body)
            self.connection.request("GET" if body is None else "POST", f"/api/v1/{path}", text, headers)
            answer = self.connection.getresponse()
            content = answer.read()
        except (OSError, http.client.HTTPException) as error:
            self.connection.close()
            raise ConnectionError(path) from error
        if answer.status >= 400:
            raise ConnectionError(f"{answer.status} for {path}: {content[:200]!r}")
        return json.loads(content)


class Child:
    """A process that the rig started."""

    def __init__(self, command: list[str], log: Path, variables: dict[str, str]) -> None:
        self.log = log
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("DRYRACK_")}
        with log.open("w") as output:
            self.process = subprocess.Popen(command, stdout=output, stderr=output, env=inherited | variables)

    def is_ready(self) -> bool:
        if self.process.poll() is not None:
            raise ChildProcessError(self.log.read_text()[-2000:])
        return "is ready" in self.log.read_text()

    def stop(self) -> None:
        self.process.send_signal(signal.SIGCONT)
        self.process.terminate()
        self.process.wait(120)


class Rig:
    def __init__(self, folder: Path, stack: contextlib.ExitStack) -> None:
        self.folder = folder
        self.stack = stack
        self.children = 0
        self.port = free_port()

    def start(self, command: list[str], variables: dict[str, str] | None = None) -> Child:
        self.children += 1
        child = Child(command, self.folder / f"{self.children}.log", variables or {})
        self.stack.callback(child.stop)
        return child

    def serve(self, *options: str) -> Child:
        child = self.start([DRYRACK, "serve", "--port", str(self.port), "--data", str(self.folder / "data"), *options])
        wait_until(child.is_ready, 600, "serve did not start")
        return child

    def worker(self, port: int, *options: str, direct: bool = False) -> Child:
        """A worker of one thread, whose database is at this port."""
        variables = {"DRYRACK_DATABASE": self.url(port), "DRYRACK_JAVA_OPTS": SMALL_JVM}
        if direct:
            variables["DRYRACK_DIRECT_DATABASE"] = self.url(self.database_port())
        command = [DRYRACK, "worker", "--threads", "1", "--set", "devices.enabled=false", *options]
        # Real workers have hosts of their own, and cannot take the processor from the database or its pooler.
        return self.start(["nice", "-n", "19", *command], variables)

    def password(self) -> str:
        return (self.folder / "data/password").read_text().strip()

    def url(self, port: int) -> str:
        return f"jdbc:postgresql://127.0.0.1:{port}/postgres?user=postgres&password={self.password()}"

    def postmaster(self) -> list[str]:
        """Its process id is first, and its port fourth."""
        return (self.folder / "data/postgres/postmaster.pid").read_text().splitlines()

    def database_port(self) -> int:
        return int(self.postmaster()[3])

    def client(self, program: str, *arguments: str) -> str:
        where = {"PGHOST": "127.0.0.1", "PGPORT": str(self.database_port()), "PGUSER": "postgres"}
        variables = os.environ | where | {"PGPASSWORD": self.password()}
        return subprocess.run([program, *arguments], env=variables, check=True, capture_output=True, text=True).stdout

    def sql(self, statement: str) -> str:
        return self.client("psql", "-XAtc", statement).strip()

    def database_seconds(self) -> float:
        """The processor time of PostgreSQL's processes, those that have ended included."""
        postmaster = self.postmaster()[0]
        ticks = 0
        for process in [postmaster, *Path(f"/proc/{postmaster}/task/{postmaster}/children").read_text().split()]:
            with contextlib.suppress(OSError):
                ticks += sum(map(int, Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:15]))
        return ticks / os.sysconf("SC_CLK_TCK")

    def pgbouncer(self, servers: int) -> int:
        """Starts PgBouncer in transaction mode, and gives its port."""
        port = free_port()
        (self.folder / "users.txt").write_text(f'"postgres" "{self.password()}"\n')
        settings = self.folder / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={self.database_port()}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = {self.folder}/users.txt\npool_mode = transaction\n"
            f"default_pool_size = {servers}\nmax_client_conn = 900\nignore_startup_parameters = extra_float_digits\n"
        )
        # It refuses to run as root.
        child = self.start((["unshare", "-U"] if os.geteuid() == 0 else []) + ["pgbouncer", str(settings)])
        wait_until(lambda: re.search("process up", child.log.read_text()), 30, "PgBouncer did not start")
        return port


class Cable:
    """A way to the database that can be cut: nothing then passes, and neither end is told."""

    def __init__(self, target: int) -> None:
        self.target = target
        self.whole = threading.Event()
        self.whole.set()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = int(self.listener.getsockname()[1])
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self) -> None:
        while True:
            near, _ = self.listener.accept()
            try:
                far = socket.create_connection(("127.0.0.1", self.target))
            except OSError:
                near.close()
                continue
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            for source, sink in ((near, far), (far, near)):
                threading.Thread(target=self.carry, args=(source, sink), daemon=True).start()

    def carry(self, source: socket.socket, sink: socket.socket) -> None:
        with contextlib.suppress(OSError):
            while data := source.recv(1 << 16):
                self.whole.wait()
                sink.sendall(data)
        self.whole.wait()
        with contextlib.suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
        source.close()


@contextlib.contextmanager
def rig() -> Iterator[Rig]:
    with tempfile.TemporaryDirectory(prefix="dryrack-") as folder, contextlib.ExitStack() as stack:
        yield Rig(Path(folder), stack)
