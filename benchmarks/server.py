"""The app as `mano` serves it, in a process of its own, on the benchmarks' data."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.conf import settings

MANO = [sys.executable, str(settings.BASE_DIR / "manage.py")]


class Server(NamedTuple):
    pid: int
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def megabytes(self) -> float:
        """Resident, with its workers."""
        listed = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
        rows = ([*map(int, line.split())] for line in listed.splitlines())
        return sum(size for *family, size in rows if self.pid in family) * 1024 / 1e6


@contextmanager
def serving(**variables: str) -> Iterator[Server]:
    start = [*MANO, "start", "--no-browser", "--port=0", "--settings=benchmarks.settings"]
    environment = os.environ | variables
    with subprocess.Popen(start, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout
            port = int(process.stdout.readline().rpartition(":")[2].strip("/\n"))
            next(line for line in process.stdout if "Ctrl+C" in line)
            yield Server(process.pid, port)
        finally:
            process.terminate()
