"""What a new game can start from: a sample setting, next to nothing, or another game."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from characters.display.prose import brief
from characters.models import Anyone, Game
from characters.operations.starter import load_starter, sample_files, starter_file
from characters.storage.book import setting_of
from rules import game as frozen
from rules.references import SHELVES
from rules.ruleset import Ruleset


class Source(NamedTuple):
    key: str
    name: str
    line: str
    setting: Callable[[], frozen.Game]
    origin: str = "Created"
    rules: Ruleset = Ruleset()


def samples() -> list[Source]:
    """The starter game as site staff keep it, the other files beside its own, and a clean slate."""
    starter = load_starter()
    blank = frozen.Game(name="")
    return [
        _of_game(starter)._replace(
            # Its description is of the site's own game, and not of a copy.
            setting=lambda: replace(setting_of(starter), description=""),
        ),
        *(_of_file(name, file) for name, file in sample_files().items()),
        Source(
            "abilities",
            "A world of your own",
            "Only the usual abilities, such as Running and Strength. You design the rest.",
            lambda: replace(blank, abilities=starter_file().abilities),
        ),
        Source("", "Nothing", "An empty game, without even abilities.", lambda: blank),
    ]


def own_games(user: Anyone) -> list[Source]:
    games = Game.objects.visible_to(user).filter(starter=False)
    return [_of_game(each) for each in games.order_by("archived", "sort_key")]


def _of_game(game: Game) -> Source:
    line, setting = _first_sentence(game), partial(setting_of, game)
    return Source(str(game.pk), game.name, line, setting, f"Copied from {game}", game.ruleset)


def _of_file(name: str, file: frozen.Game) -> Source:
    """Its secret chapters and its game master's characters come too, to run an evening from."""
    notes = tuple(each for each in file.notes if each.chapter)
    cast = tuple(each for each in file.characters if each.npc)
    setting = partial(replace, file, notes=notes, characters=cast, stashes=(), encounters=())
    line, origin = _first_sentence(file), f"Copied from {file.name}"
    return Source(f"sample-{name}", file.name, line, setting, origin, file.rules)


def _first_sentence(setting: Game | frozen.Game) -> str:
    return re.split(r"(?<=[.!?]) ", brief(setting), maxsplit=1)[0]


def under_preset(setting: frozen.Game, preset: str) -> frozen.Game:
    """It keeps its house rules, and fractions if its entries have any."""
    rules = Ruleset.of(**setting.rules.house_rules | {"preset": preset})
    entries = (entry for name in SHELVES for entry in getattr(setting, name))
    whole = replace(rules, fractions=False, max_sharpness=None)
    if setting.rules.fractions and any(any(each.objections(whole)) for each in entries):
        rules = replace(rules, fractions=True)
    return replace(setting, rules=rules)
