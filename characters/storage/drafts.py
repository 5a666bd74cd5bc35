"""A stored thing in hand. Code outside `storage` and `live` uses drafts, and never documents."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from itertools import count
from typing import Any, Generic, NamedTuple, Self, TypeVar, cast

from django.db.models import Q

from characters.display.presentation import Presentation
from characters.models import Character, Entry, Game, Stash, Tracked
from characters.storage import tables
from characters.storage.cache import StampedCache, weight
from characters.storage.catalogue import Catalogue, catalogue_for
from characters.storage.documents import Doc, add_row, by_number, next_row, put
from characters.storage.frozen import Frozen, freeze, refreeze, thaw, thaw_field, thaw_rows
from characters.storage.mentions import limb_key, limb_name
from rules import campaign, character, game
from rules.belongings import Pack
from rules.character import Picture
from rules.load import Holding, holdings_of
from rules.parts import Part, Row, Rows, stored_kinds_of
from rules.riding import Company, Rider
from rules.sheet import Sheet, as_rider, make_sheet, mounted
from rules.spelling import Refused

P = TypeVar("P", bound=Part)
UNNAMED = "Someone"


class Draft(Generic[P]):
    """One version of a subject. Each change gives a new draft, and only `record` saves one."""

    def __init__(self, subject: Tracked, doc: Doc, catalogue: Catalogue) -> None:
        self.subject, self.doc, self.catalogue = subject, doc, catalogue
        self.frozen_fields: Frozen = {}

    @cached_property
    def frozen(self) -> P:
        """The input for `rules`, whose rows keep their numbers."""
        return cast(P, freeze(self.subject.part, self.doc, self.catalogue.name_of))

    @property
    def size(self) -> int:
        """About how many bytes it takes once it is worked out, without its catalogue."""
        return 2 * weight(self.doc) + self.catalogue.size_of_a_sheet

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
        draft = type(self)(self.subject, doc, self.catalogue)
        draft.frozen_fields = dict(self.frozen_fields)
        return draft

    def with_values(self, values: Mapping[str, Any]) -> Self:
        """Sets paths, such as "trashed" or "inventory.1004.state". None removes a row."""
        doc = self.doc
        for path, value in values.items():
            doc = put(self.subject, doc, path, value)
        return self.with_doc(doc)

    def with_row(self, row: Row) -> Self:
        """Replaces the row that has this one's number. Any other row is added, with a new one.

        It cannot put a row in a container, which takes `becoming`.
        """
        kinds = self.subject.kinds().items()
        name = next(name for name, kind in kinds if isinstance(kind, Rows) and kind.of is type(row))
        stored = thaw(row, self.catalogue.id_of)
        if str(row.number) in self.doc[name]:
            return self.with_values({f"{name}.{row.number}": stored})
        return self.with_doc(add_row(self.subject, self.doc, name, stored))

    def becoming(self, wanted: P) -> Self:
        """The draft whose `frozen` is `wanted`, which is made from this one's by `replace`."""
        draft = self
        for name, kind in stored_kinds_of(type(wanted)).items():
            if (value := getattr(wanted, name)) is getattr(self.frozen, name):
                continue
            if isinstance(kind, Rows):
                draft = draft.with_values({name: draft._rows(name, value, self)})
            else:
                draft = draft.with_values({name: thaw_field(wanted, name, self.catalogue.id_of)})
        return draft

    def _rows(self, name: str, rows: tuple[Row, ...], origin: Self) -> Doc:
        held, fresh = self.doc[name], count(next_row(self.subject, self.doc))
        numbers = [int(row.number) if str(row.number) in held else next(fresh) for row in rows]  # type: ignore[arg-type]
        thawed = thaw_rows(rows, numbers, self.catalogue.id_of)
        same = {id(row) for row in getattr(origin.frozen, name)}
        thawed |= {str(row.number): held[str(row.number)] for row in rows if id(row) in same}
        return by_number(thawed)


H = TypeVar("H", character.Character, campaign.Stash)


class HolderDraft(Draft[H]):
    """A character or a stash: what has an inventory and coins."""

    subject: Character | Stash

    @cached_property
    def item_ids(self) -> list[int]:
        ids = (row["item"] for row in self.doc["inventory"].values())
        return [pk for pk in dict.fromkeys(ids) if pk]

    @property
    def in_play(self) -> bool:
        """Whether it is a character that has begun play."""
        return bool(self.doc.get("in_play"))

    @property
    def needed_item_ids(self) -> list[int]:
        return self.item_ids

    @cached_property
    def game(self) -> game.Game:
        """With the items that it refers to, however indirectly."""
        ids = self.needed_item_ids
        if self.frozen_fields.get("game", [None])[0] != ids:
            self.frozen_fields["game"] = ids, self.catalogue.game_with(ids)
        return cast(game.Game, self.frozen_fields["game"][1])

    @cached_property
    def holdings(self) -> tuple[Holding, ...]:
        return holdings_of(self.game, self.frozen.inventory, None)

    def place_of(self, number: object) -> int:
        """Where the row is in the inventory. Its number may be as it was posted."""
        for place, row in enumerate(self.frozen.inventory):
            if str(row.number) == str(number):
                return place
        raise Refused("That is no longer here: someone has just taken it, or removed it.")

    def pack(self) -> Pack:
        return Pack(self.game, self.frozen.inventory)

    def holding(self, **values: Any) -> Self:
        """With another `inventory`, or other `coins`."""
        return self.becoming(replace(self.frozen, **values))

    @property
    def shown(self) -> bool:
        return bool(self.doc["shown"])

    @property
    def trashed(self) -> bool:
        return bool(self.doc["trashed"])


AnyHolder = HolderDraft[Any]


class CharacterDraft(HolderDraft[character.Character]):
    subject: Character

    @property
    def needed_item_ids(self) -> list[int]:
        """With those in the kits of the occupations that it holds, has held or plans."""
        planned = (goal["occupation"] for goal in self.doc["plan"].values())
        occupations = map(
            int, (*self.doc["occupations"], *self.doc["kits"], *filter(None, planned))
        )
        return [*self.item_ids, *self.catalogue.kit_ids(occupations)]

    @cached_property
    def alone(self) -> character.Character:
        """Without its riders or mount."""
        self.catalogue.fetch_items(self.item_ids)  # In one query, and not one for each name.
        limbs = {limb_name(key, self.catalogue): lost for key, lost in self.doc["lost"].items()}
        limbs.pop("", None)
        mount = self.doc["rides"]
        own = str(self.subject.pk) if mount or self.subject.ridden else None
        traits = self.catalogue.names["traits"]
        spent = {pk: n for pk, n in self.doc["uses_spent"].items() if int(pk) in traits}
        doc = self.doc | {"lost": limbs, "uses_spent": spent}
        links = {"id": own, "rides": mount and str(mount)}
        return refreeze(
            character.Character, doc, self.catalogue.name_of, self.frozen_fields, **links
        )

    @cached_property
    def saddle(self) -> "Saddle | None":
        return _saddle(self.doc["rides"] or self.subject.pk) if self.alone.id else None

    @cached_property
    def frozen(self) -> character.Character:
        if self.saddle is None:
            return self.alone
        game, mount, riders = self.saddle
        if self.subject.by_link:  # It shares this sheet, and not the names of others.
            mount = replace(mount, name="A mount")
            riders = tuple(each._replace(name=UNNAMED) for each in riders)
        company = Company(mount=partial(mounted, game, mount, riders))
        return replace(self.alone, company=company if self.alone.rides else Company(riders))

    @cached_property
    def holdings(self) -> tuple[Holding, ...]:
        return self.sheet.holdings

    def limb_path(self, name: str) -> str:
        """Where the number lost of a natural weapon is kept."""
        key = self._lost_keys.get(name) or limb_key(self.doc, name, self.catalogue)
        return f"lost.{key or name}"

    @cached_property
    def _lost_keys(self) -> dict[str, str]:
        return {limb_name(key, self.catalogue): key for key in reversed(self.doc["lost"])}

    @cached_property
    def sheet(self) -> Sheet:
        return make_sheet(self.game, self.frozen)

    @cached_property
    def presentation(self) -> Presentation:
        return Presentation(self.sheet)

    @property
    def size(self) -> int:
        attacks = len(self.doc["inventory"])  # at most, and each has its working
        return super().size + 30_000 + 2000 * attacks + 1000 * len(self.doc["occupations"])

    def using(self, catalogue: Catalogue) -> Self:
        """The same choices, made of another version of the catalogue."""
        return type(self)(self.subject, self.doc, catalogue)


AnyDraft = Draft[Any]
D = TypeVar("D", bound=AnyDraft)


def make_draft(subject: Tracked, doc: Doc, catalogue: Catalogue) -> Any:
    if isinstance(subject, Character):
        return CharacterDraft(subject, doc, catalogue)
    return (HolderDraft if isinstance(subject, Stash) else Draft)(subject, doc, catalogue)


def draft_of(subject: Tracked) -> AnyDraft:
    """The subject as it is stored."""
    return cast(AnyDraft, make_draft(subject, tables.read(subject), catalogue_for(subject)))


def holder_draft(holder: Character | Stash) -> AnyHolder:
    return cast(AnyHolder, draft_of(holder))


def blank_draft(entry: Entry, catalogue: Catalogue) -> AnyDraft:
    """An entry that is not stored yet. All but its lists and picture is still to be given."""
    pictures = {name: None for name, kind in entry.kinds().items() if isinstance(kind, Picture)}
    return Draft(entry, {name: {} for name in entry.row_sets} | pictures, catalogue)


NO_ROWS = Q(pk__in=[])  # for a row set that `load` need not read


def load(characters: Iterable[Character], **only: Q) -> list[CharacterDraft]:
    """Reads many characters at once. Select their `game` and `owner` with them."""
    characters = list(characters)
    pairs = zip(characters, tables.read_all(characters, **only), strict=True)
    drafts = [CharacterDraft(each, doc, catalogue_for(each)) for each, doc in pairs]
    items = defaultdict[Catalogue, set[int]](set)
    for draft in drafts:
        items[draft.catalogue].update(draft.item_ids)
    for catalogue, ids in items.items():
        catalogue.fetch_items(ids)
    return drafts


def stamp_of(subject: Tracked) -> str:
    """Differs whenever its draft would: with the subject, its game's catalogue or its owner's."""
    game, owner = getattr(subject, "game", subject), getattr(subject, "owner", None)
    private = f"{owner.pk} {owner.stamp}" if owner else ""
    return f"{subject.stamp} {game.stamp} {private}"


class Saddle(NamedTuple):
    game: game.Game
    mount: character.Character
    riders: tuple[Rider, ...]


_SADDLES: StampedCache[Saddle] = StampedCache(
    lambda saddle: 1000 * (50 + len(saddle.mount.inventory) + len(saddle.riders))
)


def _saddle(mount_id: int) -> Saddle:
    """A mount and its riders as they are stored. Each may be made of another catalogue."""
    characters = Character.objects.select_related("game", "owner").defer("snapshot", "alterations")
    mount = characters.get(pk=mount_id)
    stamp = stamp_of(mount)
    if saddle := _SADDLES.get(mount_id, stamp):
        return saddle
    own, *others = load([mount, *characters.filter(rides=mount).order_by("pk")])
    riders = tuple(as_rider(each.game, each.alone) for each in others)
    # A mount that the players know does not give away the name of a rider whom they do not.
    known = characters.filter(pk__in=[mount_id, *(each.id for each in riders)]).known_to_players()
    if str(mount_id) in (ids := {str(pk) for pk in known.values_list("pk", flat=True)}):
        riders = tuple(each if each.id in ids else each._replace(name=UNNAMED) for each in riders)
    return _SADDLES.put(mount_id, stamp, Saddle(own.game, own.alone, riders), own.catalogue)
