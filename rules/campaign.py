"""What a game has in play besides its characters."""

from dataclasses import dataclass
from typing import Annotated

from rules.character import COINS, INVENTORY, Inventory
from rules.kinds import Flag
from rules.numbers import Number
from rules.parts import Named, Part, Refs

MOST_STASHES = 200
MOST_NOTES = 500


@dataclass(frozen=True, kw_only=True)
class Stash(Named):
    inventory: Annotated[Inventory, INVENTORY] = ()
    coins: Annotated[Number, COINS] = 0
    shown: Annotated[bool, Flag("Shown to the players", "They can take from it.")] = False
    party: Annotated[bool, Flag("The party's own", "Any player can edit it.")] = False


@dataclass(frozen=True, kw_only=True)
class Note(Named):
    """Its name is its title, and its description its text."""

    shared: Annotated[bool, Flag("Shared", "Everyone in the game can read it.")] = False


@dataclass(frozen=True, kw_only=True)
class Private(Part):
    """The entries that belong to one person, and are not in the game's own lists."""

    abilities: Annotated[tuple[str, ...], Refs("Abilities", to="abilities")] = ()
    templates: Annotated[tuple[str, ...], Refs("Templates", to="templates")] = ()
    occupations: Annotated[tuple[str, ...], Refs("Occupations", to="occupations")] = ()
    items: Annotated[tuple[str, ...], Refs("Items", to="items")] = ()

    @property
    def names(self) -> set[tuple[str, str]]:
        """Each as a shelf and a name."""
        return {(shelf, name) for shelf, names in vars(self).items() for name in names}
