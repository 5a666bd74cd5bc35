"""A stored thing in hand. Code outside `storage` and `live` uses drafts, and never documents."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, Generic, Self, TypeVar, cast

from characters.display.presentation import Presentation
from characters.models import Character, Entry, Game, Tracked
from characters.storage import tables
from characters.storage.catalogue import Catalogue, catalogue_for
from characters.storage.documents import Doc, add_row, put
from characters.storage.frozen import freeze, thaw, thaw_field
from characters.storage.pins import limb_key, limb_name
from rules import character
from rules.character import Picture
from rules.parts import Part, Row, Rows, kinds_of
from rules.sheet import Sheet, make_sheet

P = TypeVar("P", bound=Part)


class Draft(Generic[P]):
    """One version of a subject. Each change gives a new draft, and only `record` saves one."""

    def __init__(self, subject: Tracked, doc: Doc, catalogue: Catalogue) -> None:
        self.subject, self.doc, self.catalogue = subject, doc, catalogue

    @cached_property
    def frozen(self) -> P:
        """The input for `rules`, whose rows keep their numbers."""
        return cast(P, freeze(self.subject.part, self.doc, self.catalogue.name_of))

    @property
    def resolves(self) -> bool:
        """False if it refers to an entry outside the catalogue, as an old version may."""
        try:
            return self.frozen is not None
        except KeyError:
            return False

    @property
    def portrait_id(self) -> int | None:
        return cast(int | None, self.doc["portrait"])

    def values(self) -> Mapping[str, Any]:
        """Every field as a form has it, with ids for references, and rows by number."""
        return self.doc

    def within(self, catalogue: Catalogue) -> Catalogue:
        """A catalogue as it would be if this draft of an entry or a game were saved."""
        assert isinstance(self.subject, Entry | Game)
        return catalogue.having(self.subject, self.doc)

    def with_doc(self, doc: Doc) -> Self:
        return type(self)(self.subject, doc, self.catalogue)

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """Sets paths, such as "trashed" or "inventory.1004.state". None removes a row."""
        doc = self.doc
        for path, value in values.items():
            doc = put(self.subject, doc, path, value)
        return self.with_doc(doc)

    def with_row(self, row: Row) -> Self:
        """Replaces the row that has this one's number. Any other row is added, with a new one."""
        kinds = self.subject.kinds().items()
        name = next(name for name, kind in kinds if isinstance(kind, Rows) and kind.of is type(row))
        stored = thaw(row, self.catalogue.id_of)
        if str(row.number) in self.doc[name]:
            return self.with_values({f"{name}.{row.number}": stored})
        return self.with_doc(add_row(self.subject, self.doc, name, stored))

    def becoming(self, wanted: P) -> Self:
        """The draft whose `frozen` is `wanted`, which is made from this one's by `replace`."""
        draft = self
        for name, kind in kinds_of(type(wanted)).items():
            if (value := getattr(wanted, name)) is getattr(self.frozen, name):
                continue
            if isinstance(kind, Rows):
                gone = self.doc[name].keys() - {str(row.number) for row in value}
                for row in value:
                    if not any(row is kept for kept in getattr(self.frozen, name)):
                        draft = draft.with_row(row)
                draft = draft.with_values({f"{name}.{key}": None for key in gone})
            else:
                draft = draft.with_values({name: thaw_field(wanted, name, self.catalogue.id_of)})
        return draft


class CharacterDraft(Draft[character.Character]):
    subject: Character

    @property
    def shown(self) -> bool:
        return bool(self.doc["shown"])

    @property
    def trashed(self) -> bool:
        return bool(self.doc["trashed"])

    @cached_property
    def item_ids(self) -> list[int]:
        return list(dict.fromkeys(row["item"] for row in self.doc["inventory"].values()))

    @cached_property
    def frozen(self) -> character.Character:
        self.catalogue.fetch_items(self.item_ids)  # In one query, and not one for each name.
        limbs = {limb_name(key, self.catalogue): lost for key, lost in self.doc["lost"].items()}
        limbs.pop("", None)
        return freeze(character.Character, self.doc | {"lost": limbs}, self.catalogue.name_of)

    def limb_path(self, name: str) -> str:
        """Where the number lost of a natural weapon is kept."""
        kept = (key for key in self.doc["lost"] if limb_name(key, self.catalogue) == name)
        return f"lost.{next(kept, None) or limb_key(self.doc, name, self.catalogue) or name}"

    @cached_property
    def sheet(self) -> Sheet:
        return make_sheet(self.catalogue.game_with(self.item_ids), self.frozen)

    @cached_property
    def presentation(self) -> Presentation:
        return Presentation(self.sheet)

    def using(self, catalogue: Catalogue) -> Self:
        """The same choices, made of another version of the catalogue."""
        return type(self)(self.subject, self.doc, catalogue)


AnyDraft = Draft[Any]
D = TypeVar("D", bound=AnyDraft)


def make_draft(subject: Tracked, doc: Doc, catalogue: Catalogue) -> Any:
    return (CharacterDraft if isinstance(subject, Character) else Draft)(subject, doc, catalogue)


def draft_of(subject: Tracked) -> AnyDraft:
    """The subject as it is stored."""
    return cast(AnyDraft, make_draft(subject, tables.read(subject), catalogue_for(subject)))


def blank_draft(entry: Entry, catalogue: Catalogue) -> AnyDraft:
    """An entry that is not stored yet. All but its lists and picture is still to be given."""
    pictures = {name: None for name, kind in entry.kinds().items() if isinstance(kind, Picture)}
    return Draft(entry, {name: {} for name in entry.row_sets} | pictures, catalogue)


def load(characters: Iterable[Character]) -> list[CharacterDraft]:
    """Reads many characters at once. Select their `game` and `owner` with them."""
    characters = list(characters)
    pairs = zip(characters, tables.read_all(characters), strict=True)
    drafts = [CharacterDraft(each, doc, catalogue_for(each)) for each, doc in pairs]
    items = defaultdict[Catalogue, set[int]](set)
    for draft in drafts:
        items[draft.catalogue].update(draft.item_ids)
    for catalogue, ids in items.items():
        catalogue.fetch_items(ids)
    return drafts
