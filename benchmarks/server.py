"""The app as `mano` serves it, in a process of its own."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple, Self

from django.conf import settings


class Server(NamedTuple):
    pid: int
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def megabytes(self) -> float:
        """Resident."""
        kibibytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(self.pid)])
        return int(kibibytes) * 1024 / 1e6


class MemoryWatch(Thread):
    """Samples a server's resident size, and ends a server that passes the cap, in megabytes."""

    def __init__(self, server: Server, cap: int) -> None:
        super().__init__()
        self.server, self.cap, self.peak, self.over = server, cap, 0.0, Event()

    def run(self) -> None:
        while not self.over.wait(0.1):
            self.peak = max(self.peak, self.server.megabytes())
            if self.peak > self.cap:
                print(f"The server passed {self.cap:,} MB, and was ended.", file=sys.stderr)
                os.kill(self.server.pid, signal.SIGKILL)
                return

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.over.set()
        self.join()


def manage(source: Path, data: Path, *arguments: str) -> subprocess.Popen[str]:
    """Starts a command of the checkout at `source`, with this Python."""
    command = [sys.executable, "manage.py", *arguments, "--settings=benchmarks.settings"]
    variables = os.environ | {"MANO_DATA_DIR": str(data)}
    return subprocess.Popen(command, cwd=source, env=variables, stdout=subprocess.PIPE, text=True)


@contextmanager
def serving(source: Path = settings.BASE_DIR, data: Path = settings.DATA_DIR) -> Iterator[Server]:
    with manage(source, data, "start", "--no-browser", "--port=0") as process:
        try:
            assert process.stdout
            port = int(process.stdout.readline().rpartition(":")[2].strip("/\n"))
            next(line for line in process.stdout if "Ctrl+C" in line)
            yield Server(process.pid, port)
        finally:
            process.terminate()
