"""What a game has besides its catalogue and its characters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from rules.character import COINS, INVENTORY, Inventory, Picture
from rules.kinds import TEXT_LENGTH, Choice, Flag, Id, Level, Text
from rules.numbers import Number
from rules.parts import Keyed, Named, Part, Ref, Refs, Rows

MOST_STASHES = 200
MOST_NOTES = 500
MOST_CHAPTERS = 40
CHAPTER_LENGTH = 40_000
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
class Written(Named):
    """Its description is Markdown, unless that would take marks from a text older than Markdown."""

    as_typed: Annotated[bool, Flag("Shown as typed", "Its text is not read as Markdown.")] = False


@dataclass(frozen=True, kw_only=True)
class Cover(Written):
    """What a game says of itself."""

    author: Annotated[str, Text("Author", "Named on the sourcebook’s cover.")] = ""
    portrait: Annotated[str | None, Picture("Cover picture", null=True)] = None


@dataclass(frozen=True, kw_only=True)
class Note(Written, Keyed):
    """Its name is its title, and its description its text."""

    description: Annotated[str, Text("Description", long=True, most=CHAPTER_LENGTH)] = ""
    shared: Annotated[bool, Flag("Shared", "Everyone in the game can read it.")] = False
    chapter: Annotated[
        bool, Flag("Chapter", "Part of the setting and its sourcebook, while it is shared.")
    ] = False

    def clashes(self) -> Iterator[tuple[str, str]]:
        if not self.chapter and len(self.description) > TEXT_LENGTH:
            limit = f"Only a chapter can have more than {TEXT_LENGTH:,} characters"
            yield "description", f"{limit}; this has {len(self.description):,}."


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
