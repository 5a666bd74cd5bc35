"""The server's resident memory over 10,000 edits, and over 20 large PDFs."""

from collections.abc import Iterator
from itertools import cycle, islice

from django.urls import reverse

from benchmarks.measuring import Row
from benchmarks.players import RemotePlayer, Typist
from benchmarks.samples import rename, table
from benchmarks.server import serving

CHARACTERS = 20
HALF = 5000


def _row(work: str, size: float, beside: str, base: float, most: float) -> Row:
    figures = f"{size:.1f} MB", f"{beside}: {base:.1f} MB", f"{size / base:.2f}"
    return Row(work, *figures, f"at most {most} times", size / base <= most)


def _editing() -> Iterator[Row]:
    usual = table(characters=CHARACTERS)
    with serving() as server:
        yield Row("Server memory after start", f"{server.megabytes():.1f} MB")
        player, sizes = RemotePlayer(usual.owner, server.port), []
        typists = [Typist(player, each, usual.levels[0]) for each in usual.game.characters.all()]
        for _ in range(2):
            for typist in islice(cycle(typists), HALF):
                typist.edit()
            sizes.append(server.megabytes())
    yield _row("Server memory after 10,000 edits", sizes[1], "after 5,000", sizes[0], 1.02)


def _printing() -> Row:
    party = table(characters=60)
    with serving() as server:
        player = RemotePlayer(party.owner, server.port)
        player.get(party.game.get_absolute_url())
        before = server.megabytes()
        for _ in range(20):
            rename(party.game)
            pdf = player.client.get(reverse("printing:party_pdf", args=[party.game.pk]))
            assert pdf.headers["Content-Type"] == "application/pdf"
        after = server.megabytes()
    return _row("Server memory after 20 parties of 60 are printed", after, "before", before, 1.3)


def measure() -> Iterator[Row]:
    yield from _editing()
    yield _printing()
