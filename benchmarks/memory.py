"""The server's resident memory over 10,000 edits."""

import subprocess
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any

from benchmarks.measuring import Row
from benchmarks.players import Player, Typist
from benchmarks.samples import table
from benchmarks.server import serving
from tests.hosting.clients import Client

CHARACTERS = 20
HALF = 5000
MOST_GROWTH = 1.02


class RemotePlayer(Player):
    client: Client

    def post(self, path: str, data: dict[str, Any]) -> str:
        return str(self.client.post(path, data).text)


def megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) * 1024 / 1e6


def measure() -> Iterator[Row]:
    usual = table(characters=CHARACTERS)
    player = RemotePlayer(usual.owner)
    with serving() as server, Client(server.port, player.cookies) as player.client:
        yield Row("Server memory after start", f"{megabytes(server.pid):.1f} MB")
        typists = [Typist(player, each, usual.levels[0]) for each in usual.game.characters.all()]
        sizes = []
        for _ in range(2):
            for typist in islice(cycle(typists), HALF):
                typist.edit()
            sizes.append(megabytes(server.pid))
    midway, end = sizes
    yield Row(
        "Server memory after 10,000 edits",
        f"{end:.1f} MB",
        f"after 5,000: {midway:.1f} MB",
        f"{end / midway:.2f}",
        f"at most {MOST_GROWTH} times",
        end / midway <= MOST_GROWTH,
    )
