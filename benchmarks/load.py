"""One player's edits on the real server, while others give it heavy work."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count, cycle, islice
from statistics import median
from threading import Event
from time import sleep

from django.db import connection
from django.urls import reverse

from benchmarks.hogs import HOGS
from benchmarks.measuring import Measurement, Work, ratio, timed
from benchmarks.players import RemotePlayer, Typist, cookies_of
from benchmarks.samples import game_with, new_user, sample_game, weapons_csv
from benchmarks.server import MemoryWatch, serving
from characters.operations.starter import starter_file
from characters.storage.copier import add_game
from rules.game import MOST_ROWS

CLIENTS = 8
PREVIEWED = 5000  # rows
EDITS = 100
PAUSE = 0.05  # seconds between edits
LONGEST_WAIT = 30  # quiet edits
MOST_MEGABYTES, CAP = 400, 2000


class BusyMaster:
    """Another game master, with a party of six."""

    def __init__(self, port: int, listed: bytes) -> None:
        self.sample = sample_game(characters=6)
        self.client = RemotePlayer(self.sample.player.cookies, port).client
        self.listed = listed
        self.arena = add_game(starter_file(), self.sample.master)
        self.knight = f"c{self.arena.characters.earliest('pk').pk}"
        self.seeds = count()

    def print(self) -> None:
        self.sample.rename()
        pdf = self.client.get(reverse("printing:party_pdf", args=[self.sample.game.pk]))
        assert pdf.headers["Content-Type"] == "application/pdf"

    def duel(self) -> None:
        pair = {"one": self.knight, "two": self.knight, "seed": next(self.seeds)}
        assert "±" in self.client.get(reverse("odds:duel", args=[self.arena.pk]), pair).text

    def preview(self) -> None:
        url = reverse("exchange:import_list", args=[self.sample.game.pk, "weapons"])
        assert 'name="stamp"' in self.client.upload(url, self.listed).text


def _edits(edit: Work) -> Iterator[float]:
    while True:
        sleep(PAUSE)
        yield timed(edit)()


def _repeat(work: Callable[[BusyMaster], None], master: BusyMaster, stop: Event) -> None:
    while not stop.is_set():
        work(master)
    connection.close()


def _among_others(port: int, edit: Work) -> Measurement:
    listed = weapons_csv(PREVIEWED)
    masters = [BusyMaster(port, listed) for _ in range(CLIENTS)]
    jobs = cycle([BusyMaster.print, BusyMaster.duel, BusyMaster.preview])
    idle = median(islice(_edits(edit), EDITS))
    stop = Event()
    with ThreadPoolExecutor(CLIENTS) as threads:
        repeating = [threads.submit(_repeat, next(jobs), master, stop) for master in masters]
        try:
            busy = median(islice(_edits(edit), EDITS))
        finally:
            stop.set()
        for each in repeating:
            each.result()
    return ratio("An edit while eight others print, duel and preview", busy, "idle", idle, most=5)


def _longest_edit_during(work: Work, edit: Work) -> tuple[float, float]:
    """And how long the work took."""
    edits = _edits(edit)
    with ThreadPoolExecutor(1) as threads:
        working = threads.submit(timed(work))
        waits = [next(edits)]
        while not working.done():
            waits.append(next(edits))
    return max(waits), working.result()


def _during_an_import(port: int, edit: Work) -> Measurement:
    master = new_user()
    game = add_game(replace(game_with(3), weapons=()), master)
    client = RemotePlayer(cookies_of(master), port).client
    url = reverse("exchange:import_list", args=[game.pk, "weapons"])
    preview = client.upload(url, weapons_csv(MOST_ROWS))

    def confirm() -> None:
        assert client.confirm(url, preview).status_code == 302

    longest, took = _longest_edit_during(confirm, edit)
    work = f"The longest edit while {MOST_ROWS:,} weapons are imported"
    return ratio(work, longest, "the import", took, most=0.25)


def _beside_hogs(port: int, edit: Work) -> Iterator[Measurement]:
    for doing, prepare in HOGS.items():
        work = prepare(port)
        quiet = median(islice(_edits(edit), EDITS // 5))
        longest, _ = _longest_edit_during(work, edit)
        words = f"The longest edit while another {doing}"
        yield ratio(words, longest, "a quiet edit", quiet, most=LONGEST_WAIT)


def measure() -> Iterator[Measurement]:
    usual = sample_game()

    def edit_on(port: int) -> Work:
        return Typist(RemotePlayer(usual.player.cookies, port), usual.character, usual.level).edit

    with serving() as server:
        edit = edit_on(server.port)
        yield _among_others(server.port, edit)
        yield _during_an_import(server.port, edit)
    with serving() as server, MemoryWatch(server, CAP) as memory:
        yield from _beside_hogs(server.port, edit_on(server.port))
    yield Measurement(
        "The server’s greatest memory through all that one person does",
        f"{memory.peak:.0f} MB",
        target=f"under {MOST_MEGABYTES} MB",
        met=memory.peak < MOST_MEGABYTES,
    )
