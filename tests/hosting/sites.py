"""A real installation: its own data, its commands in subprocesses, its server on loopback."""

import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg

ROOT = Path(__file__).resolve().parents[2]
# Python's last collection of garbage is a fifth of a short command's time.
QUICK_EXIT = "import atexit, gc; atexit.register(gc.freeze); "
MANO = [sys.executable, "-c", QUICK_EXIT + "from config.command import mano; mano()"]
READY = "Press Ctrl+C"
# The first is set for the browser tests, and fails the deployment checks. The second slows starts.
NOT_INHERITED = ("DJANGO_ALLOW_ASYNC_UNSAFE", "PYTHONDONTWRITEBYTECODE")


class Site:
    def __init__(self, folder, command=MANO, **variables):
        self.folder = folder
        self.data = folder / "data"
        self.command = command
        self.variables = {"MANO_DATA_DIR": str(self.data), "PYTHONUTF8": "1", **variables}
        if command is MANO:
            self.variables["PYTHONPATH"] = str(ROOT)
        folder.mkdir(exist_ok=True)

    def spawn(self, *arguments, output=subprocess.PIPE, **variables):
        inherited = {name: text for name, text in os.environ.items() if name not in NOT_INHERITED}
        return subprocess.Popen(
            [*self.command, *map(str, arguments)],
            env=inherited | self.variables | variables,
            cwd=self.folder,
            stdout=output,
            stderr=output,
            encoding="utf-8",
        )

    def run(self, *arguments, **variables):
        with self.spawn(*arguments, **variables) as process:
            try:
                out, err = process.communicate(timeout=300)
            finally:
                process.kill()
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def output(self, *arguments, **variables):
        done = self.run(*arguments, **variables)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def refusal(self, *arguments, **variables):
        done = self.run(*arguments, **variables)
        assert (done.returncode, done.stdout) == (1, ""), done.stderr
        assert "Traceback" not in done.stderr
        return done.stderr

    def python(self, code):
        return self.output("shell", "--verbosity=0", "--command", code)

    def game_names(self):
        """Read from the database itself, which spares starting a process."""
        if url := self.variables.get("DATABASE_URL"):
            database = psycopg.connect(url)
        else:
            database = sqlite3.connect(self.data / "mano.sqlite3")
        with closing(database):
            return [name for (name,) in database.execute("SELECT name FROM characters_game")]

    @contextmanager
    def serving(self, *arguments, port=0, **variables):
        log = self.folder / f"console-{time.monotonic_ns()}.txt"
        options = [*arguments, "--no-browser", f"--port={port}"]
        with log.open("w") as output, self.spawn(*options, output=output, **variables) as process:
            try:
                yield Server(process, log)
            finally:
                process.terminate()


class Server:
    def __init__(self, process, log):
        self.process, self.log = process, log
        deadline = time.monotonic() + 600  # scripts/start may have to install first.
        while READY not in self.console:
            assert process.poll() is None, self.console
            assert time.monotonic() < deadline, self.console
            time.sleep(0.02)
        self.port = int(re.search(r"(?:127\.0\.0\.1|0\.0\.0\.0):(\d+)", self.console)[1])

    @property
    def console(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def admin_link(self):
        found = re.search(r"/first-admin/\S+", self.console)
        return found and found[0]
