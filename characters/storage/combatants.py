"""The rows of an encounter's combatants, to and from the participants of its fight."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from characters.models import Combatant, Encounter, Game, Weapon
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.storage.documents import completed
from characters.storage.drafts import CharacterDraft, stamp_of
from characters.storage.play import (
    ON_THE_CHARACTER,
    USES,
    combatant,
    item_ids,
    lasting_state,
    read_play,
    written_play,
)
from characters.storage.recent import DRAFTS, drafts_of
from rules import character, equipment
from rules.fight import state
from rules.fight.encounter.table import OpenAnswer, Participant
from rules.fight.loadout import Taken
from rules.sheet import Sheet, untrained

_STANDING = ("die", "done", "delayed", "target", "struck", "ward", "opponent", "offers")


class CopyDraft(CharacterDraft):
    """A character's build, with belongings of its own, and neither rider nor mount."""

    @cached_property
    def frozen(self) -> character.Character:
        return replace(self.alone, id=None, rides=None, lasting=0, stun=0, uses_spent={})


def goods_of(draft: CharacterDraft) -> dict[str, Any]:
    return {name: draft.doc[name] for name in ("inventory", "coins")}


def with_goods(draft: CharacterDraft, goods: dict[str, Any] | None) -> CharacterDraft:
    """A copy, with what it had when it went in. Until then it follows the character."""
    key = (draft.subject.pk, repr(goods))
    stamp = stamp_of(draft.subject)
    if kept := DRAFTS.get(key, stamp):
        return kept
    goods = goods or goods_of(draft)
    # A change of owner gives private items new ids.
    known = {None, *draft.catalogue.fetch_items(filter(None, _items(goods)))}
    rows = {
        number: completed(character.InventoryEntry, row)
        for number, row in goods["inventory"].items()
        if row["item"] in known
    }
    doc = draft.doc | goods | {"inventory": rows}
    return DRAFTS.put(key, stamp, CopyDraft(draft.subject, doc, draft.catalogue), draft.catalogue)


def _items(goods: dict[str, Any]) -> list[int | None]:
    return [row["item"] for row in goods["inventory"].values()]


class Cast:
    """The builds of some combatants of one game."""

    def __init__(self, game: Game, rows: Sequence[Combatant]) -> None:
        self.game, self.drafts = game, dict[str, CharacterDraft]()
        self._weapon_ids: dict[equipment.Weapon, int] = {}
        self.add(rows)

    def add(self, rows: Sequence[Combatant]) -> None:
        for row in rows:
            row.build.game = self.game
        drafts = drafts_of(row.character for row in rows if row.character)
        for row in rows:
            if draft := drafts.get(row.character_id or 0):
                self.drafts[row.key] = with_goods(draft, row.goods) if row.is_copy else draft

    def _catalogue(self, row: Combatant) -> Catalogue:
        if row.template:
            return catalogue_of(self.game, row.template.owner)
        return self.drafts[row.key].catalogue

    def _sheet(self, row: Combatant) -> Sheet:
        if not row.template:
            return self.drafts[row.key].sheet
        catalogue = self._catalogue(row)
        if (key := (untrained, row.template.pk)) not in catalogue.memo:
            template = catalogue.entry("templates", row.template.pk)
            catalogue.memo[key] = untrained(catalogue.game, template)
        sheet: Sheet = catalogue.memo[key]
        return sheet

    def _ids(self, key: str, taken: Iterable[Taken]) -> dict[str, int]:
        return {each.name: self._id_of(each) for each in taken} | item_ids(self.drafts.get(key))

    def _id_of(self, taken: Taken) -> int:
        weapon = taken.weapon
        owners = (d for d in self.drafts.values() if d.game.item.get(weapon.name) == weapon)
        return self._weapon_ids.get(weapon) or item_ids(next(owners))[weapon.name]

    def _weapons(self, ids: Sequence[int]) -> tuple[Taken, ...]:
        """Those taken from others, which may be private to another owner."""
        found = {}
        for each in Weapon.objects.filter(pk__in=ids).select_related("owner") if ids else ():
            catalogue = catalogue_of(self.game, each.owner)
            weapon = catalogue.entry("items", each.pk)
            found[each.pk] = Taken.out_of(catalogue.game, weapon)
            self._weapon_ids[weapon] = each.pk
        return tuple(found[pk] for pk in ids if pk in found)

    def playing(self, row: Combatant) -> state.Combatant:
        draft = self.drafts.get(row.key)
        if draft and not (row.is_copy or row.engaged):
            return combatant(draft)
        taken = self._weapons(row.play.get("taken", ()))
        own = lasting_state(draft) if draft and not row.is_copy else {}
        spent = self._uses_read(row) | dict(own.get(USES, ()))
        stored = row.play | own | {"taken": taken, USES: tuple(sorted(spent.items()))}
        return state.Combatant(self._sheet(row), read_play(stored, self._ids(row.key, taken)))

    def _uses_read(self, row: Combatant) -> dict[str, int]:
        """Without those of a trait that has gone."""
        names = self._catalogue(row).names["traits"]
        spent = {}
        for key, number in row.play.get(USES, ()):
            if name := key if isinstance(key, str) else names.get(key):
                spent[name] = number
        return spent

    def _uses_written(self, row: Combatant, play: state.Play) -> tuple[tuple[int | str, int], ...]:
        """A copy's, by id. Another owner's trait, on a weapon that was taken, has only its name."""
        ids = self._catalogue(row).ids("traits") if play.uses_spent else {}
        here = (pair for pair in play.uses_spent if row.is_copy or pair[0] not in ids)
        return tuple((ids.get(name, name), number) for name, number in here)

    def losses(self, row: Combatant) -> state.Play:
        """What it has shot and what was taken from it, even once it has left or the fight ended."""
        counts = {name: row.play.get(name, ()) for name in ("used", "seized")}
        return read_play(counts, self._ids(row.key, ()))

    def participant(self, row: Combatant) -> Participant:
        name = row.name or self.drafts[row.key].subject.name
        offers = tuple(OpenAnswer(*each) for each in row.standing.get("offers", ()))
        standing = row.standing | {"offers": offers}
        return Participant(row.key, name, self.playing(row), row.side, row.hidden, **standing)

    def write(self, row: Combatant, one: Participant) -> None:
        """Brings the row up to date, without saving it."""
        play = one.who.play
        stored = written_play(play, self._ids(row.key, play.taken))
        stored |= {"taken": tuple(map(self._id_of, play.taken))} if play.taken else {}
        own = () if row.is_copy else ON_THE_CHARACTER
        row.play = {name: value for name, value in stored.items() if name not in own}
        if spent := self._uses_written(row, play):
            row.play[USES] = spent
        row.standing = {name: value for name in _STANDING if (value := getattr(one, name))}
        row.side, row.hidden, row.name = one.side, one.hidden, row.name and one.name
        draft, rows = self.drafts.get(row.key), one.who.built.character.inventory
        if row.is_copy and draft and rows != draft.frozen.inventory:
            row.goods = goods_of(draft.holding(inventory=rows))


def in_fights(drafts: Iterable[CharacterDraft]) -> dict[int, Combatant]:
    """By a character's id, its row in the running encounter that it is in."""
    engaged = Combatant.objects.filter(character__in=[d.subject.pk for d in drafts], engaged=True)
    return {row.character_id or 0: row for row in engaged}


def as_played(draft: CharacterDraft, row: Combatant | None) -> state.Combatant:
    if row is None:
        return combatant(draft)
    cast = Cast(draft.subject.game, [])
    cast.drafts[row.key] = draft
    return cast.playing(row)


def rows_of(encounter: Encounter, keys: Collection[str]) -> list[Combatant]:
    """In the order of the keys."""
    rows = encounter.combatants.filter(key__in=keys)
    rows = rows.select_related("character__owner", "template__owner")
    by_key = {row.key: row for row in rows.defer("character__snapshot", "character__alterations")}
    return [by_key[key] for key in keys if key in by_key]
