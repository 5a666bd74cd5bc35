"""What a file holds, in words."""

from rules.game import Game
from rules.names import listed

_NOUNS = {
    "abilities": ("ability", "abilities"),
    "traits": ("trait", "traits"),
    "templates": ("template", "templates"),
    "occupations": ("occupation", "occupations"),
    "weapons": ("weapon", "weapons"),
    "armor": ("piece of armor", "pieces of armor"),
    "gear": ("piece of gear", "pieces of gear"),
    "characters": ("character", "characters"),
    "stashes": ("stash", "stashes"),
    "encounters": ("encounter", "encounters"),
    "notes": ("note", "notes"),
}


def contents(game: Game) -> str:
    counts = ((len(getattr(game, name)), nouns) for name, nouns in _NOUNS.items())
    return listed(f"{n:,} {nouns[n > 1]}" for n, nouns in counts if n) or "only its rules"
