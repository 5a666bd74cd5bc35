"""A few worker processes, started when needed. One that dies or overruns fails only its own job.

They are plain subprocesses. `multiprocessing` would run the server's main script again in each,
and a host's own script around `config.wsgi` need not allow for that.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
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


class _Worker:
    def __init__(self) -> None:
        self.worked, self.late = 0.0, False
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __package__, str(MOST_MEGABYTES)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )

    def ask(self, job: Callable[[], object]) -> tuple[Any, Exception | None]:
        assert self.process.stdin
        assert self.process.stdout
        alarm = threading.Timer(MOST_SECONDS, self._cut_short)
        alarm.daemon = True
        alarm.start()
        try:
            pickle.dump(job, self.process.stdin)
            self.process.stdin.flush()
            return cast(tuple[Any, Exception | None], pickle.load(self.process.stdout))
        except (OSError, EOFError, pickle.UnpicklingError):
            cause = f"took over {MOST_SECONDS} seconds" if self.late else "may need too much memory"
            raise Overrun(
                f"The work was stopped: it {cause}. Nothing was changed. "
                "Try again, or with less at once."
            ) from None
        finally:
            alarm.cancel()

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
        began = time.monotonic()
        fit = False
        try:
            answer, refusal = worker.ask(partial(job, *args, **kwargs))
            worker.worked += (took := time.monotonic() - began)
            fit = took < RETIRES_AFTER_JOB and worker.worked < RETIRES_AFTER_ALL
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
