"""Runs the benchmarks on data of their own, and prints them as Markdown."""

import argparse
import os
import platform
import sqlite3
import tempfile
from importlib import import_module

import django

SECTIONS = {
    "Speed": ("pages", "browser", "visits", "encounters", "heavy", "load", "memory", "tables"),
    "Growth": ("growth", "updates"),
}
JOBS = [job for jobs in SECTIONS.values() for job in jobs]
VERDICTS = {True: "yes", False: "**no**", None: ""}


def print_section(title: str, jobs: list[str]) -> None:
    print(f"\n### {title}\n")
    print("| Work | Measured | Beside | Ratio | Target | Met |")
    print("|---|---|---|---|---|---|")
    for job in jobs:
        for *cells, met in import_module(f"benchmarks.{job}").measure():
            print("|", " | ".join([*cells, VERDICTS[met]]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("jobs", nargs="*", help=f"any of {', '.join(JOBS)} (default: all)")
    wanted = parser.parse_args().jobs or JOBS
    if unknown := {*wanted} - {*JOBS}:
        parser.error(f"there is no job named {' or '.join(sorted(unknown))}")

    for name in [name for name in os.environ if name.startswith(("MANO_", "DATABASE_URL"))]:
        del os.environ[name]
    with tempfile.TemporaryDirectory(prefix="mano-bench-", ignore_cleanup_errors=True) as folder:
        os.environ.update(MANO_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="benchmarks.settings")
        django.setup()
        import_module("characters.hosting.database").prepare()
        print(
            f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
            f"Python {platform.python_version()}, Django {django.__version__}, "
            f"SQLite {sqlite3.sqlite_version}."
        )
        for title, jobs in SECTIONS.items():
            if chosen := [job for job in jobs if job in wanted]:
                print_section(title, chosen)


main()
