"""A worker: it reads a job and then its arguments, writes the answer, and repeats."""

import gc
import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

from rules.gamefile.text import BadFile
from rules.spelling import Refused


def _confine(megabytes: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Ctrl+C the server finishes what is in hand.
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):  # It is lower already, or this system has no such cap.
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # typst aborts when memory runs out.


def _serve() -> None:
    jobs, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    while True:
        job = pickle.load(jobs)
        pickle.dump("ready", answers)
        answers.flush()
        args, kwargs = pickle.load(jobs)
        answer: tuple[object, Exception | None]
        try:
            answer = job(*args, **kwargs), None
        except (Refused, BadFile) as refusal:
            answer = None, refusal
        except MemoryError:
            raise
        except Exception:
            answer = None, RuntimeError(f"In a worker:\n{traceback.format_exc()}")
        pickle.dump(answer, answers)
        answers.flush()
        del job, args, kwargs, answer


if __name__ == "__main__":
    _confine(int(sys.argv[1]))
    gc.set_threshold(50_000)  # A job makes many small objects, and keeps most of them.
    with suppress(MemoryError, BrokenPipeError, EOFError):
        _serve()
