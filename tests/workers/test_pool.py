import os
import shutil
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from types import SimpleNamespace

import pytest

from characters.workers import pool
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile
from rules.spelling import Refused


@pytest.fixture(autouse=True)
def _fresh_workers():
    pool.dismiss()
    yield
    pool.dismiss()


def test_a_job_runs_in_another_process_which_is_used_again(monkeypatch):
    monkeypatch.setattr(pool, "RETIRES_AFTER_JOB", 600)
    assert pool.run(os.getpid) == pool.run(os.getpid) != os.getpid()


@pytest.mark.parametrize("limit", ["RETIRES_AFTER_JOB", "RETIRES_AFTER_ALL"])
def test_a_worker_that_has_worked_hard_gives_its_memory_back(monkeypatch, limit):
    monkeypatch.setattr(pool, limit, 0)
    assert pool.run(os.getpid) != pool.run(os.getpid)


def test_so_does_one_that_made_a_large_file_however_quickly(monkeypatch):
    monkeypatch.setattr(pool, "RETIRES_AFTER_JOB", 600)
    first = pool.run(os.getpid)
    pool.run(bytes, 2**20)
    assert pool.run(os.getpid) != first


def test_a_death_fails_only_its_own_job():
    with ThreadPoolExecutor() as threads:
        other = threads.submit(pool.run, time.sleep, 0.5)
        with pytest.raises(pool.Overrun, match="Nothing was changed"):
            pool.run(os._exit, 1)
        assert other.result() is None
    assert pool.run(abs, -3) == 3


def test_a_worker_that_died_while_idle_fails_nothing(monkeypatch):
    monkeypatch.setattr(pool, "RETIRES_AFTER_JOB", 600)
    os.kill(pool.run(os.getpid), signal.SIGTERM)
    pool._idle[-1].process.wait()
    assert pool.run(abs, -3) == 3


def test_a_job_that_takes_too_long_is_stopped(monkeypatch):
    monkeypatch.setattr(pool, "MOST_SECONDS", 0.2)
    with pytest.raises(pool.Overrun, match=r"took over 0\.2 seconds"):
        pool.run(time.sleep, 600)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap.")
def test_a_job_that_takes_too_much_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(pool, "MOST_MEGABYTES", 100)
    with pytest.raises(pool.Overrun, match="too much memory"):
        pool.run(bytearray, 200 * 2**20)


def test_a_refusal_comes_back_whole():
    file = b'{"format": "mano-a-mano", "version": 1, "name": 3, "gear": 4}'
    with pytest.raises(BadFile) as here:
        read_game(file)
    with pytest.raises(BadFile) as there:
        pool.run(read_game, file)
    assert there.value.errors == here.value.errors


def test_a_fault_comes_back_with_its_traceback():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        pool.run(divmod, 1, 0)


def test_what_a_job_prints_does_not_garble_its_answer():
    assert pool.run(print, "noise") is None


def test_starting_does_not_count_as_work(monkeypatch, tmp_path):
    """The clock jumps an hour while the job's module is imported."""
    mark = tmp_path / "imported"
    source = f"import os\nopen({str(mark)!r}, 'w').close()\ndef pid(): return os.getpid()\n"
    (tmp_path / "slow_to_import.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    job = import_module("slow_to_import").pid
    mark.unlink()
    monkeypatch.setattr(pool, "time", SimpleNamespace(monotonic=lambda: 3600 * mark.exists()))
    assert pool.run(job) == pool.run(job)


@pytest.mark.skipif(sys.platform == "win32", reason="uWSGI does not run there.")
def test_workers_start_where_python_is_built_into_the_server(monkeypatch):
    monkeypatch.setattr(sys, "executable", shutil.which("false"))
    assert pool.run(abs, -3) == 3


def test_a_worker_that_cannot_start_is_not_blamed_on_memory(monkeypatch, caplog):
    monkeypatch.setenv("PYTHONHASHSEED", "no number")  # Python refuses to start.
    with pytest.raises(Refused, match="could not start this work"):
        pool.run(abs, -3)
    assert "No worker could be started with" in caplog.text
