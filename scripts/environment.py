"""The checkout's own virtual environment, made on first use and kept up to date."""

import os
import subprocess
import sys
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Mano a Mano needs Python 3.11 or later, and this is {sys.version.split()[0]}.")

import tomllib

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = FOLDER / "installed.txt"


def prepare(*, tools: bool = False) -> None:
    """Install what is missing: the app's needs, and with `tools` a developer's."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = {*(ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()}
    if tools:
        wanted.update(project["dependency-groups"]["dev"])
    if tools or os.environ.get("DATABASE_URL", "").startswith("postgres"):
        wanted.update(project["project"]["optional-dependencies"]["postgres"])

    if not (PYTHON.exists() and INSTALLED.exists()):
        _step(
            [sys.executable, "-m", "venv", "--clear", FOLDER],
            "Python could not make an environment. On Debian or Ubuntu, install python3-venv.",
        )
        INSTALLED.touch()
    # Only the last install is vouched for: it may have replaced what an earlier one chose.
    if not wanted <= {*INSTALLED.read_text(encoding="utf-8").splitlines()}:
        print(f"Installing into {FOLDER}. This happens once, and takes a minute.", flush=True)
        _step(
            [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", *sorted(wanted)],
            "The libraries could not be installed. Check the connection, and try again.",
        )
        INSTALLED.write_text("\n".join(sorted(wanted)), encoding="utf-8")


def _step(command: list[str | Path], failure: str) -> None:
    if subprocess.run(command).returncode:
        sys.exit(failure)


def become(*arguments: str) -> None:
    """Carry on as the environment's Python, with these arguments and then the script's own."""
    command = [str(PYTHON), *arguments, *sys.argv[1:]]
    if os.name == "posix":
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.run(command).returncode)
    except KeyboardInterrupt:
        sys.exit()
