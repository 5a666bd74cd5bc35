"""Whether the server's resident memory levels off."""

from collections.abc import Iterator
from itertools import cycle, islice

from benchmarks.measuring import Measurement
from benchmarks.players import RemotePlayer, Typist
from benchmarks.samples import sample_game
from benchmarks.server import serving

CHARACTERS = 20
HALF = 1000  # edits
MOST_GROWTH = 1.02


def measure() -> Iterator[Measurement]:
    usual = sample_game(characters=CHARACTERS)
    sizes = []
    with serving() as server:
        player = RemotePlayer(usual.player.cookies, server.port)
        typists = [Typist(player, each, usual.level) for each in usual.game.characters.all()]
        for _ in range(2):
            for typist in islice(cycle(typists), HALF):
                typist.edit()
            sizes.append(server.megabytes())
    midway, last = sizes
    yield Measurement(
        f"The server’s memory after {2 * HALF:,} edits",
        f"{last:.1f} MB",
        f"after {HALF:,}: {midway:.1f} MB",
        f"{last / midway:.2f}",
        f"at most {MOST_GROWTH}",
        last / midway <= MOST_GROWTH,
    )
