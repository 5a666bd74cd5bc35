"""Whether a file that was written could be read back."""

from rules.game import Game
from rules.gamefile import packing
from rules.gamefile.text import BadFile, check_size
from rules.parts import Rows, kinds_of


def beyond_limits(game: Game, data: bytes) -> list[str]:
    """Why it could not. Its lists can be too long once private entries have joined them."""
    reasons = [
        f"It has {len(getattr(game, name)):,} {name}, and the limit is {kind.most:,}."
        for name, kind in kinds_of(Game).items()
        if isinstance(kind, Rows) and len(getattr(game, name)) > kind.most
    ]
    try:
        check_size(data, pictures=True)
        if follows := packing.ADDRESS.search(data):
            packing.enclosed_in(follows[0].decode())
    except BadFile as bad:
        reasons += bad.errors
    return reasons
