"""One player's edits on the real server, while others give it heavy work."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from itertools import count, cycle, islice
from statistics import median
from threading import Event
from time import sleep

from django.db import connection
from django.urls import reverse

from benchmarks.measuring import Row, ratio_row, timed
from benchmarks.players import RemotePlayer, Typist
from benchmarks.samples import game_with, rename, table
from benchmarks.server import serving
from characters.exchange.export import write_list
from characters.operations.starter import starter_file
from characters.storage.copier import add_game
from rules.character import Character
from rules.gamefile.writer import write_game

CLIENTS, MANY = 8, 20_000
EDITS, PAUSE = 150, 0.05


def _weapons(rows: int) -> bytes:
    return write_list(replace(game_with(3 * rows), armor=(), gear=()), "weapons", "csv")


class Other:
    """Another game master, with a party of six."""

    def __init__(self, port: int, listed: bytes) -> None:
        at, self.listed, self.seeds = table(characters=6), listed, count()
        self.game, self.client = at.game, RemotePlayer(at.owner, port).client
        self.arena = add_game(starter_file(), at.owner)
        self.knight = f"c{self.arena.characters.earliest('pk').pk}"

    def print(self) -> None:
        rename(self.game)
        pdf = self.client.get(reverse("printing:party_pdf", args=[self.game.pk]))
        assert pdf.headers["Content-Type"] == "application/pdf"

    def duel(self) -> None:
        pair = {"one": self.knight, "two": self.knight, "seed": next(self.seeds)}
        assert "±" in self.client.get(reverse("odds:duel", args=[self.arena.pk]), pair).text

    def preview(self) -> None:
        url = reverse("exchange:import_list", args=[self.game.pk, "weapons"])
        assert 'name="stamp"' in self.client.upload(url, self.listed).text


def _edits(edit: Callable[[], object]) -> Iterator[float]:
    while True:
        sleep(PAUSE)
        yield timed(edit)()


def _repeat(work: Callable[[], None], stop: Event) -> None:
    while not stop.is_set():
        work()
    connection.close()


def _among_others(port: int, edit: Callable[[], object]) -> Iterator[Row]:
    listed, kinds = _weapons(5000), ("print", "duel", "preview")
    others = [Other(port, listed) for _ in range(CLIENTS)]
    for doing in (kinds, *zip(kinds, strict=True)):
        idle, stop = median(islice(_edits(edit), EDITS)), Event()
        with ThreadPoolExecutor(CLIENTS) as threads:
            jobs = map(getattr, others, cycle(doing))
            repeating = [threads.submit(_repeat, each, stop) for each in jobs]
            try:
                busy = median(islice(_edits(edit), EDITS))
            finally:
                stop.set()
            for each in repeating:
                each.result()
        work = f"The median edit while eight clients {', '.join(doing)}"
        yield ratio_row(work, busy, "idle", idle, most=5)


def _longest_wait(work: str, edit: Callable[[], object], store: Callable[[], object]) -> Row:
    def stored() -> None:
        assert getattr(store(), "status_code", None) == 302

    with ThreadPoolExecutor(1) as threads:
        storing: Future[float] = threads.submit(timed(stored))
        waits, edits = [], _edits(edit)
        while not storing.done():
            waits.append(next(edits))
    return ratio_row(f"The longest edit while {work}", max(waits), "that", storing.result(), 0.25)


def _imports(port: int, edit: Callable[[], object]) -> Iterator[Row]:
    owner = table().owner
    game = add_game(replace(game_with(3), weapons=()), owner)
    client = RemotePlayer(owner, port).client
    url = reverse("exchange:import_list", args=[game.pk, "weapons"])
    shown = client.upload(url, _weapons(MANY))
    yield _longest_wait("20,000 weapons are imported", edit, lambda: client.confirm(url, shown))

    copy = {"name": "A copy", "preset": "basic", "source": game.pk}
    yield _longest_wait("that game is copied", edit, lambda: client.post("/games/new/", copy))

    crowd = tuple(Character(name=f"Wren {n}", template="Human") for n in range(MANY))
    url = reverse("exchange:upload")
    shown = client.upload(url, write_game(replace(starter_file(), characters=crowd)).encode())
    work = "20,000 characters are imported"
    yield _longest_wait(work, edit, lambda: client.confirm(url, shown, do="new"))


def measure() -> Iterator[Row]:
    usual = table()
    with serving() as server:
        player = RemotePlayer(usual.owner, server.port)
        edit = Typist(player, usual.character, usual.levels[0]).edit
        yield from _among_others(server.port, edit)
        yield from _imports(server.port, edit)
