"""A few worker processes, started when needed. One that dies or overruns fails only its own job.

They are plain subprocesses. `multiprocessing` would run the server's main script again in each,
and a host's own script around `config.wsgi` need not allow for that.
"""

import atexit
import logging
import os
import pickle
import subprocess
import sys
import sysconfig
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from rules.spelling import Refused

P = ParamSpec("P")
T = TypeVar("T")

SIZE = 3
MOST_SECONDS = 120
MOST_MEGABYTES = 1500
# typst keeps its last ten documents, and Python seldom gives memory back. Time spent, and the
# size of a file that was made, stand for memory held, which not every system reports.
RETIRES_AFTER_JOB, RETIRES_AFTER_ALL = 1, 20  # seconds
RETIRES_AFTER_BYTES = 400_000


class Overrun(Refused):
    """A job that took more time or memory than it may."""


def python() -> str:
    """`sys.executable` is the server's own program where Python is built into it, as in uWSGI."""
    installed = Path(sys.exec_prefix, "bin", f"python{sysconfig.get_python_version()}")
    return str(installed) if installed.exists() else sys.executable


def launch(module: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """Runs a module in a process of its own, which imports from just where this one does."""
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.Popen([python(), "-P", "-m", module, *arguments], env=environment, **options)


class _Worker:
    def __init__(self) -> None:
        self.took = self.worked = 0.0
        self.late = self.started = False
        self.process = launch(
            __package__,
            str(MOST_MEGABYTES),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
            process_group=0,  # Or Ctrl+C would end one that is not yet ready to ignore it.
        )

    def ask(self, job: Callable[..., object], *arguments: object) -> tuple[Any, Exception | None]:
        alarm = threading.Timer(MOST_SECONDS, self._cut_short)
        alarm.daemon = True
        alarm.start()
        try:
            self._exchange(job)  # Starting, and importing the job's module, do not count as work.
            self.started, began = True, time.monotonic()
            answer: tuple[Any, Exception | None] = self._exchange(arguments)
            self.took = time.monotonic() - began
            self.worked += self.took
            return answer
        except (OSError, EOFError, pickle.UnpicklingError):
            raise self._failure() from None
        finally:
            alarm.cancel()

    def _exchange(self, message: object) -> Any:
        assert self.process.stdin
        assert self.process.stdout
        pickle.dump(message, self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)

    def _failure(self) -> Refused:
        if not (self.started or self.late):
            logging.getLogger(__name__).error("No worker could be started with %s", python())
            return Refused("The server could not start this work. Please tell the site’s admin.")
        cause = f"took over {MOST_SECONDS} seconds" if self.late else "may need too much memory"
        return Overrun(
            f"The work was stopped: it {cause}. Nothing was changed. "
            "Try again, or with less at once."
        )

    def _cut_short(self) -> None:
        self.late = True
        self.process.kill()

    def stop(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()


_idle: list[_Worker] = []
_places, _choosing = threading.Semaphore(SIZE), threading.Lock()


def run(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`job(*args, **kwargs)`, in a worker. Its module must not need Django. Raises `Overrun`."""
    with _places:
        worker = _free_worker()
        fit = False
        try:
            answer, refusal = worker.ask(job, args, kwargs)
            fit = worker.took < RETIRES_AFTER_JOB and worker.worked < RETIRES_AFTER_ALL
            fit &= not isinstance(answer, bytes) or len(answer) < RETIRES_AFTER_BYTES
        finally:
            if fit:
                _idle.append(worker)
            else:
                worker.stop()
    if refusal:
        raise refusal
    return cast(T, answer)


def _free_worker() -> _Worker:
    """The one that worked last, since it has the most loaded."""
    with _choosing:
        while _idle:
            if (worker := _idle.pop()).process.poll() is None:
                return worker
            worker.stop()
    return _Worker()


@atexit.register
def dismiss() -> None:
    """Stops the idle workers."""
    with _choosing:
        while _idle:
            _idle.pop().stop()
