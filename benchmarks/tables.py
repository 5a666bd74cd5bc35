"""How many tables of five can fight at once on one server, beside an earlier commit."""

import json
import random
import shutil
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import perf_counter, sleep
from typing import Any

from django.conf import settings

from benchmarks.measuring import Measurement
from benchmarks.players import Attacker, OpenTab, RemotePlayer
from benchmarks.server import manage, serving

BASELINE = "35f2283"
MOST_TABLES = 96  # Their 480 tabs are nearly all the connections that a server takes.
SEATS = 5
SECONDS = 10
ATTACK_EVERY = 5  # seconds
LATE = 0.25  # seconds after a request was due
MOST_LATE = 1 / 20

# This runs in the baseline, and uses its benchmark. Today's server upgrades a copy of the data.
MAKE_TABLES = """
import json
from characters.hosting.database import prepare
prepare()
from benchmarks.tables import Group
for _ in range({tables}):
    group = Group()
    cookies = [tab.client.cookies for tab in group.tabs]
    print(json.dumps(dict(url=group.master.url, target=group.master.order["target"], tabs=cookies)))
"""


class LoadTrial:
    """Some tables play for a few seconds. Each tab sends one request a second."""

    def __init__(self, tabs: list[OpenTab]) -> None:
        self.tabs = tabs
        self.late: list[OpenTab] = []

    @property
    def failed(self) -> bool:
        return len(self.late) > MOST_LATE * SECONDS * len(self.tabs)

    def passes(self) -> bool:
        for tab in self.tabs:
            tab.poll()  # The last trial may have left it behind.
        chance = random.Random(1)
        start = perf_counter() + 0.5
        with ThreadPoolExecutor(len(self.tabs)) as threads:
            playing = [
                threads.submit(self._play, tab, start + chance.random(), number // SEATS)
                for number, tab in enumerate(self.tabs)
            ]
            for each in playing:
                each.result()
        return not self.failed

    def _play(self, tab: OpenTab, start: float, table: int) -> None:
        for second in range(SECONDS):
            due = start + second
            sleep(max(0, due - perf_counter()))
            if self.failed:
                return
            if isinstance(tab, Attacker) and (second + table) % ATTACK_EVERY == 0:
                tab.attack()
            else:
                tab.poll()
            if perf_counter() - due > LATE:
                self.late.append(tab)


class CapacitySearch:
    """Halves the range between a number of tables that a server held and one that it did not."""

    def __init__(self, port: int, tables: list[dict[str, Any]]) -> None:
        self.port = port
        self.tables = tables
        self.players: list[RemotePlayer] = []
        self.tabs: list[OpenTab] = []
        self.held = 0
        self.too_many = len(tables) + 1

    @property
    def is_over(self) -> bool:
        return self.too_many - self.held <= max(1, self.held // 16)

    @property
    def result(self) -> str:
        return f"{self.held} or more" if self.held == len(self.tables) else str(self.held)

    def narrow(self) -> None:
        size = (self.held + self.too_many) // 2
        if self._holds(size):
            self.held = size
        else:
            self.too_many = size

    def _holds(self, size: int) -> bool:
        for table in self.tables[len(self.tabs) // SEATS : size]:
            self._open_tabs(table)
        tabs = self.tabs[: size * SEATS]
        # A second try, lest one hiccup of the machine decide.
        held = LoadTrial(tabs).passes() or LoadTrial(tabs).passes()
        for player in self.players:
            player.client.connection.close()  # Or the server might, just as it is next used.
        return held

    def _open_tabs(self, table: dict[str, Any]) -> None:
        master, *party = (RemotePlayer(cookies, self.port) for cookies in table["tabs"])
        self.players += [master, *party]
        self.tabs.append(Attacker(master, table["url"], table["target"]))
        self.tabs += [OpenTab(player, table["url"]) for player in party]


def _unpack_baseline(folder: Path) -> None:
    archive = folder.with_suffix(".zip")
    git = ["git", "archive", f"--output={archive}", BASELINE]
    if subprocess.run(git, cwd=settings.BASE_DIR).returncode:
        raise SystemExit(f"The job `tables` needs a clone whose history has {BASELINE}.")
    shutil.unpack_archive(archive, folder)


def _make_tables(baseline: Path, data: Path) -> list[dict[str, Any]]:
    code = MAKE_TABLES.format(tables=MOST_TABLES)
    with manage(baseline, data, "shell", "--verbosity=0", "--command", code) as process:
        printed, _ = process.communicate()
    assert process.returncode == 0
    return [json.loads(line) for line in printed.splitlines()]


def measure() -> Iterator[Measurement]:
    baseline = settings.DATA_DIR / "baseline"
    old_data = settings.DATA_DIR / "old"
    new_data = settings.DATA_DIR / "new"
    _unpack_baseline(baseline)
    tables = _make_tables(baseline, old_data)
    shutil.copytree(old_data, new_data)

    with serving(baseline, old_data) as old_server, serving(data=new_data) as new_server:
        old = CapacitySearch(old_server.port, tables)
        new = CapacitySearch(new_server.port, tables)
        # They take turns, so that a drift in the machine's speed hits both.
        while searching := [each for each in (old, new) if not each.is_over]:
            for each in searching:
                each.narrow()
    if not old.held:
        raise SystemExit(f"{BASELINE} held no table at all. Is the machine busy?")
    times = new.held / old.held
    yield Measurement(
        "Tables of five in a fight, on one server",
        new.result,
        f"{BASELINE}: {old.result}",
        f"{times:.2f}",
        "at least 2",
        times >= 2,
    )
