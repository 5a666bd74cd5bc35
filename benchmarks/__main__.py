"""Runs the benchmarks on data of their own, and prints a Markdown table."""

import argparse
import os
import platform
import sqlite3
import tempfile
from importlib import import_module

import django

JOBS = (
    "edits", "pages", "catalogues", "imports", "printing", "odds", "encounters", "browser",
    "load", "memory", "tables",
)  # fmt: skip


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"any of {', '.join(JOBS)} (default: all)")
    parser.add_argument(
        "--postgres", metavar="URL", default="", help="a server where `tables` may make a database"
    )
    options = parser.parse_args()
    jobs = options.jobs or JOBS
    if unknown := {*jobs} - {*JOBS}:
        parser.error(f"there is no job named {' or '.join(sorted(unknown))}")

    for name in [name for name in os.environ if name.startswith(("MANO_", "DATABASE_URL"))]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="mano-bench-", ignore_cleanup_errors=True) as folder:
        os.environ.update(MANO_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="benchmarks.settings")
        os.environ.update(BENCH_POSTGRES=options.postgres)
        django.setup()
        import_module("characters.hosting.database").prepare()
        print(
            f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
            f"Python {platform.python_version()}, Django {django.__version__}, "
            f"SQLite {sqlite3.sqlite_version}\n"
        )
        print("| Work | Measured | Beside | Ratio | Target | Met |\n" + "|---" * 6 + "|")
        for job in jobs:
            for *cells, met in import_module(f"benchmarks.{job}").measure():
                verdict = {True: "yes", False: "**no**", None: ""}[met]
                print("|", " | ".join([*cells, verdict]), "|", flush=True)


main()
