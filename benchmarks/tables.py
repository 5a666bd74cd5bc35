"""How many tables of five can fight at once, on SQLite and on PostgreSQL."""

import os
import random
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import cycle
from statistics import quantiles
from time import perf_counter, sleep

from django.conf import settings

from benchmarks.encounters import Master
from benchmarks.measuring import Row
from benchmarks.players import RemotePlayer, seen_in
from benchmarks.server import MANO, serving
from characters.models import Character, Membership, User
from characters.models.history import new_stamp
from tests.hosting.clients import Client
from tests.hosting.fixtures import scratch_database

MOST_TABLES, STEP = 60, 2
SECONDS, ATTACK_EVERY = 15, 5
SLOWEST = 0.25  # seconds, for 19 requests in 20


class Group:
    """A game master and four players, each with the encounter open."""

    def __init__(self) -> None:
        user = User.objects.create_user(new_stamp())
        self.master, self.tabs = Master(user), [RemotePlayer(user, 0)]
        self.master.player = self.tabs[0]
        for each in self.master.party:
            player = User.objects.create_user(new_stamp())
            Membership.objects.create(game=each.game, user=player)
            Character.objects.filter(pk=each.pk).update(owner=player, stamp=new_stamp())
            self.tabs.append(RemotePlayer(player, 0))

    def play(self, tab: RemotePlayer, seen: str, began: float, beat: int) -> list[float]:
        """Each wait counts from when its request was due, so falling behind shows."""
        waits, master = [], self.master
        for second in range(SECONDS):
            sleep(max(0, began + second - perf_counter()))
            if tab is master.player and second % ATTACK_EVERY == beat:
                master.seen = seen
                master.attack()
                seen = master.seen
            elif (reply := tab.client.get(master.url, {"seen": seen})).status_code != 204:
                seen = seen_in(reply.text)
            waits.append(perf_counter() - began - second)
        return waits


def _slow_wait(groups: list[Group], ports: list[int]) -> float:
    """A table's tabs are spread over the processes, as without sticky sessions."""
    tabs, chance = [(each, tab) for each in groups for tab in each.tabs], random.Random(1)
    with ExitStack() as stack, ThreadPoolExecutor(len(tabs)) as threads:
        for (_, tab), port in zip(tabs, cycle(ports)):
            tab.client = stack.enter_context(Client(port, tab.client.cookies))
        stamps = [seen_in(tab.get(group.master.url, seen="")) for group, tab in tabs]
        now = perf_counter() + 1
        playing = [
            threads.submit(
                group.play, tab, seen, now + chance.random(), chance.randrange(ATTACK_EVERY)
            )
            for (group, tab), seen in zip(tabs, stamps, strict=True)
        ]
        return quantiles([wait for each in playing for wait in each.result()], n=20)[-1]


def _capacity(groups: list[Group], processes: int, **variables: str) -> int:
    with ExitStack() as stack:
        ports = [stack.enter_context(serving(**variables)).port for _ in range(processes)]
        for size in range(STEP, len(groups) + 1, STEP):
            # A second try, lest one hiccup of the machine end the climb.
            if all(_slow_wait(groups[:size], ports) > SLOWEST for _ in range(2)):
                return size - STEP
    return len(groups)


def measure() -> Iterator[Row]:
    groups, work = [Group() for _ in range(MOST_TABLES)], "Tables of five in a fight"
    yield Row(f"{work}, on SQLite", str(_capacity(groups, 1)))
    if not (server := os.environ["BENCH_POSTGRES"]):
        yield Row(f"{work}, on PostgreSQL", "not run without --postgres")
        return
    backup = settings.DATA_DIR / "tables.sqlite3"
    subprocess.run([*MANO, "backup", backup], check=True, stdout=subprocess.DEVNULL)
    with scratch_database(url=server) as url:
        there = os.environ | {"DATABASE_URL": url}
        subprocess.run([*MANO, "restore", backup], check=True, stdout=subprocess.DEVNULL, env=there)
        one, two = (_capacity(groups, each, DATABASE_URL=url) for each in (1, 2))
    yield Row(f"{work}, on PostgreSQL", str(one))
    yield Row("The same, with two processes", str(two), f"one: {one}", f"{two / one:.2f}")
