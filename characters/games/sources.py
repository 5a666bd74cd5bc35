"""What a new game can start from: a published setting, next to nothing, or another game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from characters.display.prose import first_sentence
from characters.models import Anyone, Edition, Game
from characters.operations.publishing import on_offer
from characters.operations.starter import starter_file
from characters.storage.book import setting_of
from characters.storage.editions import unpacked
from characters.storage.followed import as_followed, followed_by
from rules import game as frozen
from rules.abilities import Ability
from rules.references import SHELVES
from rules.ruleset import Ruleset

PACK = "pack"


class Source(NamedTuple):
    key: str
    name: str
    line: str
    setting: Callable[[], frozen.Game]
    origin: str = "Created"
    rules: Ruleset = Ruleset()
    edition: Edition | None = None


def settings() -> list[Source]:
    """The site's list, and the clean slates, which follow nothing."""
    blank = frozen.Game(name="")
    return [
        *map(of_edition, on_offer()),
        Source(
            "abilities",
            "A world of your own",
            "Only the usual abilities, such as Running and Strength. You design the rest.",
            lambda: replace(blank, abilities=starter_file().abilities),
        ),
        Source(
            PACK,
            "A pack",
            "Weapons or gear to publish, for others to add to their games. It has only the "
            "abilities that weapons use.",
            lambda: replace(blank, abilities=_weapon_abilities()),
        ),
        Source("", "Nothing", "An empty game, without even abilities.", lambda: blank),
    ]


def _weapon_abilities() -> tuple[Ability, ...]:
    """Any more would be added to each game that follows it, and a description would clash."""
    starter = starter_file()
    used = {each.ability for each in starter.weapons}
    return tuple(replace(each, description="") for each in starter.abilities if each.name in used)


def of_edition(edition: Edition) -> Source:
    publication, line = edition.publication, edition.line
    key = f"sample-{publication.sample}" if publication.sample else publication.identity
    if (game := publication.game) and game.starter:  # Its editions have no description.
        key, line = str(game.pk), first_sentence(game)
    setting, origin = partial(_following, edition), f"Started from {edition}"
    return Source(key, edition.name, line, setting, origin, Ruleset.of(**edition.rules), edition)


def _following(edition: Edition) -> frozen.Game:
    """It holds the edition as it was, so that another name or preset is the game's own change."""
    file = unpacked(edition)
    return replace(file, setting=None, follows=(as_followed(file),))


def own_games(user: Anyone) -> list[Source]:
    games = Game.objects.visible_to(user).filter(starter=False)
    return [_of_game(each, user) for each in games.order_by("archived", "sort_key")]


def _of_game(game: Game, user: Anyone) -> Source:
    line, setting = first_sentence(game), partial(_copy, game, user)
    return Source(str(game.pk), game.name, line, setting, f"Copied from {game}", game.ruleset)


def _copy(game: Game, user: Anyone) -> frozen.Game:
    """A player's follows nothing: an edition may hold what the game keeps secret, and is a link."""
    copy, book = setting_of(game), game.notes.chapters().filter(shared=True)
    return replace(copy, follows=followed_by(game, copy, book)) if game.is_run_by(user) else copy


def under_preset(setting: frozen.Game, preset: str) -> frozen.Game:
    """It keeps its house rules, and fractions if its entries have any."""
    rules = Ruleset.of(**setting.rules.house_rules | {"preset": preset})
    entries = (entry for name in SHELVES for entry in getattr(setting, name))
    whole = replace(rules, fractions=False, max_sharpness=None)
    if setting.rules.fractions and any(any(each.objections(whole)) for each in entries):
        rules = replace(rules, fractions=True)
    return replace(setting, rules=rules)
