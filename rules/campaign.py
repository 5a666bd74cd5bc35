"""What a game has in play besides its characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.character import COINS, INVENTORY, Inventory
from rules.kinds import Choice, Flag, Id, Level, Text
from rules.numbers import Number
from rules.parts import Named, Part, Ref, Refs, Rows

MOST_STASHES = 200
MOST_NOTES = 500
MOST_COMBATANTS = 100
MOST_CARRIED_OVER = 1000  # combatants of an encounter that an upgrade or a file makes
PARTY, FOES = "party", "foes"
SIDES = {PARTY: "The party", FOES: "Foes"}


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
class Entrant(Part):
    """A character in an encounter, or a copy of one, or an untrained member of a template."""

    character: Annotated[str | None, Id("Character", "The id of a character.", null=True)] = None
    template: Annotated[str | None, Ref("Template", to="templates", null=True)] = None
    name: Annotated[str, Text("Name", "A copy's own. Empty for the character itself.")] = ""
    side: Annotated[str, Choice("Side", options=SIDES)] = FOES
    hidden: Annotated[bool, Flag("Hidden from the players")] = False
    lasting: Annotated[Number, Level("Lasting damage", "A copy's own.")] = 0
    stun: Annotated[Number, Level("Stun", "A copy's own.")] = 0

    def clashes(self) -> Iterator[tuple[str, str]]:
        if (self.character is None) == (self.template is None):
            yield "character", 'Give either "character" or "template".'


@dataclass(frozen=True, kw_only=True)
class Encounter(Named):
    approval: Annotated[
        bool, Flag("Players’ hits wait for my approval", "One press lets each one land.")
    ] = False
    combatants: Annotated[
        tuple[Entrant, ...], Rows("Combatants", of=Entrant, most=MOST_CARRIED_OVER, file_only=True)
    ] = ()


@dataclass(frozen=True, kw_only=True)
class Private(Part):
    """The entries that belong to one person, and are not in the game's own lists."""

    abilities: Annotated[tuple[str, ...], Refs("Abilities", to="abilities")] = ()
    traits: Annotated[tuple[str, ...], Refs("Traits", to="traits")] = ()
    templates: Annotated[tuple[str, ...], Refs("Templates", to="templates")] = ()
    occupations: Annotated[tuple[str, ...], Refs("Occupations", to="occupations")] = ()
    items: Annotated[tuple[str, ...], Refs("Items", to="items")] = ()

    @property
    def names(self) -> set[tuple[str, str]]:
        """Each as a shelf and a name."""
        return {(shelf, name) for shelf, names in vars(self).items() for name in names}
