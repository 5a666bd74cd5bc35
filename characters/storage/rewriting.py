"""Gives many stored things new values at once, each with its history, ahead of the write lock."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import count
from typing import NamedTuple

from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat

from characters.models import Change, Entry, Item, Tracked
from characters.storage import tables
from characters.storage.batch import Batch, in_queries
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc, by_number, next_row
from characters.storage.frozen import IdOf, thaw
from characters.storage.portraits import Pictured, portrait_after
from characters.storage.record import Edit, advance
from rules.campaign import Cover
from rules.equipment import NaturalWeapon
from rules.names import name_key
from rules.parts import Part, Rows
from rules.template import Template

_KEPT_UP = ("key", "sort_key", "next_row", "revision", "updated", "stamp")  # by `advance`


class Rewrite(NamedTuple):
    subject: Tracked
    before: Doc
    after: Doc


def stored_docs(model: type[Tracked], ids: Iterable[int]) -> Iterator[tuple[Tracked, Doc]]:
    for some in in_queries(list(ids)):
        subjects = list(model._default_manager.filter(pk__in=some).order_by("pk"))
        yield from zip(subjects, tables.read_all(subjects), strict=True)


def rewritten(batch: Batch, subject: Tracked, before: Doc, new: Part, id_of: IdOf) -> Rewrite:
    """For giving it these values. A new picture joins the batch."""
    after = before | renumbered(subject, thaw(new, id_of), before)
    if isinstance(subject, Pictured) and isinstance(new, Template | Cover):
        after["portrait"] = portrait_after(batch, subject, new)
    return Rewrite(subject, before, after)


def rewrites(
    batch: Batch, model: type[Tracked], new: Mapping[int, Part], id_of: IdOf
) -> list[Rewrite]:
    """The same for many, by their ids."""
    stored = stored_docs(model, new)
    return [rewritten(batch, subject, doc, new[subject.pk], id_of) for subject, doc in stored]


def rewrite(batch: Batch, wanted: Iterable[Rewrite], catalogue: Catalogue, edit: Edit) -> bool:
    """Says whether any differed. The catalogue has all that they name, before and after."""
    by_model, history = defaultdict[type[Tracked], list[Rewrite]](list), list[Change]()
    changed, renamed = [each for each in wanted if each.before != each.after], []
    _fetch_ammunition(changed, catalogue)
    for each in changed:
        subject, before, after = each
        history += advance(subject, before, after, catalogue, edit)[1]
        by_model[type(subject)].append(each)
        if isinstance(subject, Entry) and before["name"] != after["name"]:
            renamed.append(subject)
    batch.call(partial(free_names, renamed))
    for model, some in by_model.items():
        tables.replace_rows(batch, model, some)
        # Only what a document holds: a share link, say, may be made in the meantime.
        columns = {*tables.columns(model, model.kinds()), *_KEPT_UP}
        batch.update(model, [each.subject for each in some], columns)
    batch.insert(Change, history, with_ids=False)
    return bool(history)


def _fetch_ammunition(changed: list[Rewrite], catalogue: Catalogue) -> None:
    """The history names it, and would otherwise ask for one piece at a time."""
    pairs = ((each.before.get("ammunition"), each.after.get("ammunition")) for each in changed)
    ids = {pk for old, new in pairs if old != new for pk in (old, new) if pk}
    for some in in_queries(list(ids)):
        catalogue.fetch_items(some)


def free_names(entries: Iterable[Entry]) -> None:
    """Until they are saved again. Two may be trading names, and each row is checked as it goes."""
    ids = defaultdict[type[Entry], list[int]](list)
    for each in entries:
        ids[Item if isinstance(each, Item) else type(each)].append(each.pk)
    no_name = Concat(Value(" "), Cast("pk", CharField()))  # No name starts with a space.
    for model, all_ids in ids.items():
        for some in in_queries(all_ids):
            model.objects.filter(pk__in=some).update(key=no_name)


def renumbered(subject: Tracked, after: Doc, before: Doc) -> Doc:
    """A row keeps the number of its namesake, or of the one that differs only in its name.

    Failing both, hands are still hands. Others get numbers that no old edit can name.
    Rows are read in the order of their numbers, so one that would be out of turn gets a new one
    too, unless it is a limb: a character knows those that it has lost by their numbers.
    """
    if not subject.row_sets:
        return after
    fresh, numbered = map(str, count(next_row(subject, before))), {}
    for name in subject.row_sets:
        kind, rows = subject.kinds()[name], after[name]
        assert isinstance(kind, Rows)
        marks = partial(_title, kind), _but_for_its_name, _as_hands
        kept = _kept_numbers(rows, before[name], marks)
        if kind.of is not NaturalWeapon:
            kept = dict(_while_in_order(rows, kept))
        numbered[name] = by_number({kept.get(key) or next(fresh): rows[key] for key in rows})
    return after | numbered


def _while_in_order(rows: Doc, kept: dict[str, str]) -> Iterator[tuple[str, str]]:
    last = -1
    for key in rows:
        if key not in kept or int(kept[key]) < last:
            return
        last = int(kept[key])
        yield key, kept[key]


def _title(kind: Rows, row: Doc) -> object:
    return name_key(str(row[kind.unique])) if kind.unique else row


def _but_for_its_name(row: Doc) -> object:
    return row | {"name": ""}


def _as_hands(row: Doc) -> object:
    return row if row.get("dexterity") is None else row["quantity"]


def _kept_numbers(new: Doc, old: Doc, marks: Iterable[Callable[[Doc], object]]) -> dict[str, str]:
    """An old row's number for each new row that has the same mark, trying the marks in turn."""
    kept, spare = dict[str, str](), dict(old)
    for mark in marks:
        spare_marks = {number: mark(row) for number, row in spare.items()}
        for key in [key for key in new if key not in kept]:
            wanted = mark(new[key])
            if number := next((n for n, each in spare_marks.items() if each == wanted), None):
                kept[key] = number
                del spare[number], spare_marks[number]
    return kept
