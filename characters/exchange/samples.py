"""The starter file's containers, ammunition and mount, for a game that was made without them."""

from dataclasses import replace
from typing import Any

from characters.exchange.export import list_text
from characters.operations.starter import starter_file
from characters.operations.subset import needed_by
from characters.storage.catalogue import Catalogue
from rules.equipment import Gear, Item, Weapon
from rules.game import Game
from rules.names import namesakes


def sample_list(catalogue: Catalogue, listed_in: str) -> bytes | None:
    """A list to import, if the game lacks any. It changes nothing that the game has set."""
    samples = starter_file()
    ids = catalogue.ids("items")
    found = namesakes(samples.item, ids)
    game = catalogue.game_with(ids[name] for name in found.values())
    ours = {name: game.item[namesake] for name, namesake in found.items()}
    rows: Any = tuple(filter(None, (_lacking(each, ours) for each in getattr(samples, listed_in))))
    return list_text(replace(game, **{listed_in: rows}), listed_in).encode() if rows else None


def _lacking(sample: Item, ours: dict[str, Item]) -> Item | None:
    own = ours.get(sample.name)
    if isinstance(sample, Weapon) and isinstance(own, Weapon) and not own.ammunition:
        shot = ours.get(sample.ammunition or "")
        return replace(own, ammunition=shot.name) if isinstance(shot, Gear) else None
    if not isinstance(sample, Gear):
        return None
    if own is None:
        shot_from = (
            weapon for weapon in starter_file().weapons if weapon.ammunition == sample.name
        )
        return sample if sample.holds or any(shot_from) else None
    if isinstance(own, Gear) and sample.holds and own.holds is None:
        return replace(own, holds=sample.holds)
    return None


def sample_mount() -> Game:
    samples = starter_file()
    return needed_by(samples, next(each for each in samples.characters if each.npc))
