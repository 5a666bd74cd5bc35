"""The app as `mano` serves it, in a process of its own, on the benchmarks' data."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.conf import settings


class Server(NamedTuple):
    pid: int
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


@contextmanager
def serving() -> Iterator[Server]:
    start = [sys.executable, str(settings.BASE_DIR / "manage.py"), "start", "--no-browser"]
    options = ["--port=0", "--settings=benchmarks.settings"]
    with subprocess.Popen([*start, *options], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            port = int(process.stdout.readline().rpartition(":")[2].strip("/\n"))
            next(line for line in process.stdout if "Ctrl+C" in line)
            yield Server(process.pid, port)
        finally:
            process.terminate()
