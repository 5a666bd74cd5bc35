"""Gives many stored things new values at once, each with its history, ahead of the write lock."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat

from characters.models import Change, Entry, Item, Tracked
from characters.storage import tables
from characters.storage.batch import Batch
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc, by_number, next_row
from characters.storage.frozen import IdOf, thaw
from characters.storage.portraits import Pictured, portrait_after
from characters.storage.record import Edit, advance
from rules.parts import Part, Rows

AT_A_TIME = 500  # ids in one query


class Rewrite(NamedTuple):
    subject: Tracked
    before: Doc
    after: Doc


def stored_docs(model: type[Tracked], ids: Iterable[int]) -> list[tuple[Tracked, Doc]]:
    subjects = list(model._default_manager.in_bulk(list(ids)).values())
    return list(zip(subjects, tables.read_all(subjects), strict=True))


def rewrites(
    batch: Batch, model: type[Tracked], new: Mapping[int, Part], id_of: IdOf
) -> list[Rewrite]:
    """For giving these ids these values. A new picture joins the batch."""
    found = []
    for subject, before in stored_docs(model, new):
        after = before | renumbered(subject, thaw(new[subject.pk], id_of), before)
        if isinstance(subject, Pictured):
            after["portrait"] = portrait_after(batch, subject, new[subject.pk])  # type: ignore[type-var]
        found.append(Rewrite(subject, before, after))
    return found


def rewrite(batch: Batch, wanted: Iterable[Rewrite], catalogue: Catalogue, edit: Edit) -> bool:
    """Says whether any differed. The catalogue has all that they name, before and after."""
    subjects, changes = defaultdict[Any, list[Tracked]](list), list[Change]()
    renamed = list[Entry]()
    for subject, before, after in wanted:
        if before != after:
            changes += advance(subject, before, after, catalogue, edit)[1]
            batch.call(partial(tables.write_rows, subject, before, after))
            subjects[type(subject)].append(subject)
            if isinstance(subject, Entry) and before["name"] != after["name"]:
                renamed.append(subject)
    batch.call(partial(free_names, renamed))
    for model, some in subjects.items():
        # Only what a document holds: a share link, say, may be made in the meantime.
        batch.update(model, some, {*tables.columns(model, dict.fromkeys(model.kinds())), *_KEPT_UP})
    batch.insert(Change, changes, with_ids=False)
    return bool(changes)


_KEPT_UP = ("key", "sort_key", "next_row", "revision", "updated", "stamp")


def free_names(entries: Iterable[Entry]) -> None:
    """Until they are saved again. Two may be trading names, and each row is checked as it goes."""
    ids = defaultdict[Any, list[int]](list)
    for each in entries:
        ids[Item if isinstance(each, Item) else type(each)].append(each.pk)
    no_name = Concat(Value(" "), Cast("pk", CharField()))  # No name starts with a space.
    for model, some in ids.items():
        for start in range(0, len(some), AT_A_TIME):
            model.objects.filter(pk__in=some[start : start + AT_A_TIME]).update(key=no_name)


def renumbered(subject: Tracked, after: Doc, before: Doc) -> Doc:
    """A row keeps the number of its namesake, or of the one that differs only in its name.

    Others get numbers that no old edit can name.
    """
    fresh = map(str, count(next_row(subject, before)))
    for name in subject.row_sets:
        kind = subject.kinds()[name]
        assert isinstance(kind, Rows)
        rows, spare = list(after[name].values()), dict(before[name])
        numbers = [_take(spare, row, lambda each: each.get(kind.unique, each)) for row in rows]  # noqa: B023
        numbered = {
            number or _take(spare, row, lambda each: each | {"name": ""}) or next(fresh): row
            for number, row in zip(numbers, rows, strict=True)
        }
        after = after | {name: by_number(numbered)}
    return after


def _take(spare: Doc, row: Doc, mark: Any) -> str | None:
    number = next((key for key, each in spare.items() if mark(each) == mark(row)), None)
    spare.pop(number or "", None)
    return number
