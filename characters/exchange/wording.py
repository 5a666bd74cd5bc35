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


def imported(file: Game) -> str:
    """What is said of a new game."""
    editions = [file] if file.setting else [each.last for each in file.follows]
    follows = listed(f"{each.name} (edition {each.imprint.edition})" for each in editions)
    words = f"Imported {file.name}: {contents(file)}."
    return f"{words} It follows {follows}." if follows else words
