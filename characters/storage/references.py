"""The entries that a stored value names, and the same value naming others.

`rules.references` does this for frozen inputs, by name. Both follow the declared kinds.
"""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from characters.models import LISTS, Character, Entry, Tracked
from characters.storage.documents import Doc
from characters.storage.mentions import followed_limbs
from characters.storage.play import PLAY_SHELVES, followed_play
from rules.character import ABOUT, INVENTORY, Mention
from rules.kinds import Kind
from rules.parts import Nested, Ref, Refs, Rows, Tally, stored_kinds_of
from rules.spelling import Refused

Key = tuple[str, int]  # an entry's shelf and id
Follow = Callable[[str, int], int]
Walk = Callable[[Any, Follow], Any]  # a value, with each reference passed through a `Follow`

# Fields whose kinds do not tell what they name: their shelves, and how to walk them.
_UNDECLARED: dict[tuple[type, str], tuple[set[str], Walk]] = {
    (Character, "lost"): ({"templates"}, followed_limbs),
    (Character, "play"): (PLAY_SHELVES, followed_play),
}


def shelves_of(kind: Kind) -> set[str]:
    """Those that a value of this kind may name."""
    if isinstance(kind, Mention):
        return {shelf for shelves in ABOUT.values() for shelf in shelves}
    if isinstance(kind, Rows | Nested):
        return {shelf for each in stored_kinds_of(kind.of).values() for shelf in shelves_of(each)}
    if isinstance(kind, Tally):
        return shelves_of(kind.key)
    return {kind.to} if isinstance(kind, Ref) else set()


def followed(kind: Kind, value: Any, follow: Follow) -> Any:
    """Where two references come to one entry, it is named once, with the greater amount."""
    if not value:
        return value
    if isinstance(kind, Mention):
        return value if isinstance(value, str) else (value[0], follow(*value))
    if isinstance(kind, Rows):
        rows = {key: _followed_part(kind.of, row, follow) for key, row in value.items()}
        # Goods are never lost, so their rows stay.
        return rows if kind == INVENTORY else _without_twins(kind, value, rows)
    if isinstance(kind, Nested):
        return _followed_part(kind.of, value, follow)
    if isinstance(kind, Tally) and isinstance(kind.key, Ref):
        tally: Doc = {}
        for key, amount in value.items():
            key = str(follow(kind.key.to, int(key)))
            tally[key] = max(amount, tally.get(key, amount))
        return tally
    if isinstance(kind, Refs):
        return tuple(dict.fromkeys(follow(kind.to, pk) for pk in value))
    return follow(kind.to, value) if isinstance(kind, Ref) else value


def _followed_part(part: type, stored: Doc, follow: Follow) -> Doc:
    kinds = stored_kinds_of(part).items()
    return stored | {n: followed(kind, stored[n], follow) for n, kind in kinds if n in stored}


def _without_twins(kind: Rows, before: Doc, after: Doc) -> Doc:
    """Less each row that has become another's double."""

    def are_twins(key: str, other: str) -> bool:
        if kind.unique:
            return bool(after[key][kind.unique] == after[other][kind.unique])
        return bool(after[key] == after[other] == before[other])

    kept = dict(after)
    for key, row in after.items():
        if row == before[key]:
            continue
        if twin := next((other for other in kept if other != key and are_twins(key, other)), None):
            # Of a template's two rows for one ability, the higher modifier stays.
            is_higher = row.get("modifier", 0) > after[twin].get("modifier", 0)
            del kept[twin if is_higher else key]
    return kept


def walk_of(model: type[Tracked], name: str) -> tuple[set[str], Walk]:
    """The shelves that a field of a document may name, and how to walk it."""
    kind = model.kinds()[name]
    return _UNDECLARED.get((model, name)) or (shelves_of(kind), partial(followed, kind))


def followed_fields(model: type[Tracked], fields: Doc, follow: Follow) -> Doc:
    """For a document, or some of its fields."""
    return {name: walk_of(model, name)[1](value, follow) for name, value in fields.items()}


def named_by(walk: Walk, value: Any) -> set[Key]:
    found = set[Key]()

    def note(shelf: str, pk: int) -> int:
        found.add((shelf, pk))
        return pk

    walk(value, note)
    return found


def newly_named(subject: Tracked, before: Doc, after: Doc, changed: Collection[str]) -> set[Key]:
    """Every edit asks, so only the rows that differ are looked at."""

    def named(doc: Doc, other: Doc) -> set[Key]:
        fields = {name: doc[name] for name in changed if name in doc}
        for name, value in fields.items():
            if isinstance(value, dict) and name in other:
                fields[name] = {k: row for k, row in value.items() if row != other[name].get(k)}
        return named_by(partial(followed_fields, type(subject)), fields)

    return named(after, before) - named(before, after)


def entry_on(shelf: str, pk: int) -> Entry | None:
    """As its own model: an item is a weapon, armor or gear."""
    for model in LISTS.values():
        if model.shelf == shelf and (entry := model.objects.filter(pk=pk).first()):
            return entry
    return None


def refuse_deleted(named: set[Key]) -> None:
    for shelf in {shelf for shelf, _ in named}:
        ids = {pk for its, pk in named if its == shelf}
        models = (model for model in LISTS.values() if model.shelf == shelf)
        if sum(model.objects.filter(pk__in=ids).count() for model in models) < len(ids):
            raise Refused(f"That needs one of the {shelf} that has since been deleted, or merged.")


def followed_goods(goods: Doc | None, follow: Follow) -> Doc | None:
    """A combatant's inventory and coins."""
    return goods and goods | {"inventory": followed(INVENTORY, goods["inventory"], follow)}


def followed_combatant(columns: Doc, follow: Follow) -> Doc:
    goods, play = followed_goods(columns["goods"], follow), followed_play(columns["play"], follow)
    return columns | {"goods": goods, "play": play}


def followed_step(before: Doc, follow: Follow) -> Doc:
    """What undoes a step of an encounter."""
    rows = {key: followed_combatant(row, follow) for key, row in before["rows"].items()}
    return before | {"rows": rows}
