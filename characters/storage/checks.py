"""What a change must satisfy beyond each field's own range. Every write passes through here."""

from typing import Any

from characters.models import (
    Ability,
    Character,
    Entry,
    Game,
    Item,
    Note,
    TemplateAbility,
    Tracked,
    Trait,
)
from characters.models.template import Template
from characters.storage.book import check_note
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc, put
from characters.storage.drafts import D, HolderDraft
from characters.storage.mentions import mentions_by_id
from characters.storage.references import Key, entry_on, newly_named, refuse_deleted
from rules.abilities import modifier_refusal
from rules.character import WIELDED
from rules.containers import settled
from rules.names import name_key
from rules.parts import Rows
from rules.riding import MOST_RIDERS
from rules.ruleset import Ruleset
from rules.spelling import Refused
from rules.traits import MOST_HELD


class Clash(Refused):
    """A refusal that knows its field."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def checked(stored: D, wanted: D, *, going_back: bool = False) -> D:
    """The draft to store, or a `Clash`. For something new, `stored` is a blank draft."""
    subject, catalogue, before, after = stored.subject, stored.catalogue, stored.doc, wanted.doc
    changed = {name for name in after if name not in before or before[name] != after[name]}
    _check_references(subject, newly_named(subject, before, after, changed), catalogue)
    for name in changed:
        if isinstance(kind := subject.kinds()[name], Rows):
            _check_rows(name, kind, after[name])
    if "traits" in changed and len(after["traits"]) > MOST_HELD:
        raise Clash("traits", f"Nothing can have more than {MOST_HELD} traits.")
    if isinstance(subject, Trait):
        _check_effects(after["effects"])
    if isinstance(subject, Entry) and "name" in changed:
        _check_name(subject, after["name"])
    if isinstance(subject, Ability):
        _check_ability(subject, after, changed, catalogue)
    elif isinstance(subject, Template) and "abilities" in changed:
        for row in after["abilities"].values():
            ability = catalogue.entry("abilities", row["ability"])
            if refusal := modifier_refusal(ability.disability, row["modifier"]):
                raise Clash("abilities", refusal)
    elif isinstance(subject, Game):
        for _, message in Ruleset(**after["rules"]).clashes():
            raise Clash("rules", message)
    elif isinstance(subject, Note):
        check_note(subject, wanted.frozen, trashed=after["trashed"])
    elif isinstance(subject, Character):
        if "inventory" in changed:
            after = _one_in_each_slot(subject, before, after, going_back)
        if changed & {"template", "lost", "waivers"}:
            after = mentions_by_id(after, catalogue)
        if "rides" in changed and after["rides"]:
            _check_mount(subject, after["rides"])
        wanted = wanted if after is wanted.doc else wanted.with_doc(after)
    if isinstance(wanted, HolderDraft) and "inventory" in changed:
        rows = wanted.frozen.inventory
        kept = settled(rows, [held.item for held in wanted.holdings])
        return wanted if kept is rows else wanted.holding(inventory=kept)
    return wanted


def _check_effects(rows: Doc) -> None:
    if any((row["to"] is None) == (row["ability"] is None) for row in rows.values()):
        raise Clash("effects", "An effect changes one attribute or one ability.")


def _check_references(subject: Tracked, named: set[Key], catalogue: Catalogue) -> None:
    """An old version may name an entry that has since been deleted, or that stayed private."""
    catalogue.fetch_items(pk for shelf, pk in named if shelf == "items")
    outside = {(shelf, pk) for shelf, pk in named if pk not in catalogue.stored[shelf]}
    refuse_deleted(outside)
    if outside and isinstance(subject, Entry):
        shelf, pk = min(outside)
        entry = entry_on(shelf, pk)
        assert entry
        words = f"That needs the {entry.noun} “{entry}”, which is private to its designer."
        raise Clash(shelf, words)


def _check_mount(rider: Character, pk: int) -> None:
    mount = Character.objects.filter(game=rider.game_id, trashed=False, pk=pk).first()
    if mount is None or mount == rider:
        raise Clash("rides", "That mount is no longer here.")
    if mount.rides_id:
        raise Clash("rides", f"{mount} is riding, and cannot carry a rider.")
    if rider.ridden:
        raise Clash("rides", f"{rider} carries a rider, and cannot ride.")
    if mount.riders.count() >= MOST_RIDERS:
        raise Clash("rides", f"A mount carries at most {MOST_RIDERS} riders.")


def _check_rows(name: str, kind: Rows, rows: Doc) -> None:
    if len(rows) > kind.most:
        raise Clash(name, f"{kind.label} can have at most {kind.most:,} rows.")
    if kind.unique and len({name_key(str(row[kind.unique])) for row in rows.values()}) < len(rows):
        raise Clash(name, f"That {kind.unique} is already among the {kind.label.lower()}.")


def _check_name(entry: Entry, name: str) -> None:
    model: Any = Item if isinstance(entry, Item) else type(entry)
    twins = model.objects.filter(game_id=entry.game_id, owner_id=entry.owner_id, key=name_key(name))
    if twin := twins.exclude(pk=entry.pk).first():
        where = f" It is {twin.away}, and can be brought back." if twin.retired else ""
        raise Clash("name", f"There is already a “{twin.name}” among the {entry.shelf}.{where}")


def _check_ability(ability: Ability, doc: Doc, changed: set[str], catalogue: Catalogue) -> None:
    if "role" in changed and doc["role"]:
        for pk, other in catalogue.entries("abilities").items():
            if other.role == doc["role"] and pk != ability.pk:
                raise Clash("role", f"{other.name} already has this role. Clear it there first.")
    if "disability" in changed and ability.pk:
        for row in TemplateAbility.objects.filter(ability=ability).select_related("template"):
            if refusal := modifier_refusal(doc["disability"], row.modifier):
                holder = (
                    row.template.name if row.template.owner_id is None else "a private template"
                )
                raise Clash("disability", f"{refusal} Change it in {holder} first.")


def _one_in_each_slot(character: Character, before: Doc, after: Doc, going_back: bool) -> Doc:
    """Wielding a weapon puts away the one that had its slot, which an undo never does."""
    for slot in WIELDED:
        holders = [key for key, row in after["inventory"].items() if row["state"] == slot]
        holders.sort(key=lambda key: before["inventory"].get(key, {}).get("state") != slot)
        for key in holders[1:] if going_back else holders[:-1]:
            after = put(character, after, f"inventory.{key}.state", "carried")
    return after
