"""The checkout's own virtual environment, made on first use and kept up to date."""

import hashlib
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Mano a Mano needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
FOLDER = (ROOT / ".venv").resolve()  # venv empties a link's target, and then refuses the link.
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = FOLDER / "installed.txt"
CONSTRAINTS = ROOT / "constraints.txt"


def prepare(*, tools: bool = False) -> None:
    """Install what is missing or outdated: the app's needs, and with `tools` a developer's."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {*(ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()}
    if tools:
        wanted.update(project["dependency-groups"]["dev"])
    if tools or os.environ.get("DATABASE_URL", "").startswith("postgres"):
        wanted.update(project["project"]["optional-dependencies"]["postgres"])

    # A patch release is left out, since it runs the same libraries.
    python = f"Python {sysconfig.get_python_version()} for {sysconfig.get_platform()}"
    pins = hashlib.sha256(CONSTRAINTS.read_bytes()).hexdigest()
    if python not in _stamp() or not _runs():
        _step(
            [sys.executable, "-m", "venv", "--clear", FOLDER],
            f"Python could not make an environment in {FOLDER}. Stop anything that runs from it. "
            "On Debian or Ubuntu, install python3-venv.",
        )
    if not {python, pins, *wanted} <= _stamp():
        print(f"Installing into {FOLDER}. This takes a minute.", flush=True)
        # Only the last install is vouched for, once it ends: it may replace an earlier one's work.
        STAMP.write_text(python, encoding="utf-8")
        install = ["-m", "pip", "install", "-q", "--disable-pip-version-check"]
        _step([PYTHON, *install, "-c", CONSTRAINTS, *sorted(wanted)], _why_not_installed(python))
        STAMP.write_text("\n".join([python, pins, *sorted(wanted)]), encoding="utf-8")


def _stamp() -> set[str]:
    return {*STAMP.read_text(encoding="utf-8").splitlines()} if STAMP.exists() else set()


def _runs() -> bool:
    """An environment borrows the Python that made it, which may since be upgraded or gone."""
    try:
        return not subprocess.run([PYTHON, "-c", "import pip"], capture_output=True).returncode
    except OSError:
        return False


def _why_not_installed(python: str) -> str:
    if sysconfig.get_platform() in ("win-arm64", "win32"):
        return (
            f"typst, which makes the PDFs, has no build for {python}. Install the 64-bit (x64) "
            "Python, which Windows 11 runs on ARM too, and run this again with that one."
        )
    return (
        "The libraries could not be installed. Check the connection, and try again. "
        f"If pip tried to compile one, it has no build for {python}, so use another Python."
    )


def _step(command: list[str | Path], failure: str) -> None:
    if subprocess.run(command).returncode:
        sys.exit(failure)


def become(*arguments: str) -> None:
    """Carry on as the environment's Python, with these arguments and then the script's own."""
    command = [str(PYTHON), *arguments, *sys.argv[1:]]
    if os.name == "posix":
        os.execv(PYTHON, command)
    # Ctrl+C reaches the child too, which must be left to finish its work.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.run(command).returncode)
