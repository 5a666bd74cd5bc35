"""Going back must neither double nor lose what has changed hands, or was used in a fight.

Rows split and join, so goods are followed by what they are, and not by their row. All that is
written in counts as one kind of goods.

A deal is a run that moves at least two of coins, goods and kits, or that takes back one that did.
"""

from collections import defaultdict
from collections.abc import Iterable

from django.db.models import Q

from characters.models import Change, Tracked
from characters.storage.documents import Doc, by_number, get
from characters.storage.history import TRADES, standing
from rules.steps import net_rise

Act = Change.Act
COINS = "coins"
KITS = "kits"
DEALT = Q(field=COINS) | Q(field__startswith="inventory.") | Q(field__startswith=f"{KITS}.")
# In place of a button's act, on what takes a deal back. Several deals may net to one kind of thing.
DEAL = "deal"
FINAL = (Act.TRANSFER, Act.FIGHT)  # Goods that left in these ways are somewhere else now.


def _row(change: Change) -> str:
    name, _, rest = change.field.partition(".")
    return rest.partition(".")[0] if name == "inventory" else ""


def is_whole_row(change: Change) -> bool:
    return change.field == f"inventory.{_row(change)}"


def _counts(change: Change) -> bool:
    """Whether it changes how much of something there is."""
    return change.field in (COINS, f"inventory.{_row(change)}.quantity") or is_whole_row(change)


def is_dealt(change: Change) -> bool:
    """Whether it is of a kind that a deal binds together."""
    return _counts(change) or change.field.startswith(f"{KITS}.")


def in_deals(changes: Iterable[Change]) -> list[Change]:
    """What the deals among them did to coins, goods and kits."""
    runs = defaultdict[str, list[Change]](list)
    for change in filter(is_dealt, changes):
        runs[change.run].append(change)
    return [change for run in runs.values() if _is_deal(run) for change in run]


def _is_deal(run: list[Change]) -> bool:
    if run[0].act == Act.EDIT:
        return len({change.field.partition(".")[0] for change in run}) > 1
    return run[0].press in (DEAL, *TRADES)


def _rows(doc: Doc, among: list[Change]) -> Doc:
    """By number. `among` has the rows that `doc` no longer does."""
    recorded = {_row(each): each.old or each.new for each in among if is_whole_row(each)}
    return {**doc.get("inventory", {}), **recorded}


def _by_goods(
    doc: Doc, changes: Iterable[Change], among: list[Change]
) -> dict[object, list[Change]]:
    """By an item's id, or COINS."""
    items = {key: row["item"] for key, row in _rows(doc, among).items()}
    found = defaultdict[object, list[Change]](list)
    for change in changes:
        if change.field == COINS or _row(change):
            found[items.get(_row(change), COINS)].append(change)
    return found


def in_the_way(subject: Tracked, doc: Doc, run: list[Change]) -> dict[str, Change]:
    """The paths of a run that must stay as they are, each with the later change that is why."""
    if not any(map(_counts, run)):
        return {}
    since = subject.changes.filter(DEALT, pk__gt=run[0].pk).select_related("author").order_by("pk")
    own = set(run)
    later = [change for change in since if change not in own]
    rivals = _by_goods(doc, standing(later), run + later)
    dealt = set(in_deals(run + later))
    blocked = dict[str, Change]()
    for goods, changes in _by_goods(doc, run, run + later).items():
        if found := _obstacles(subject, doc, changes, rivals[goods], dealt):
            blocked |= {change.field: found[-1] for change in changes}
    return blocked


def _obstacles(
    subject: Tracked, doc: Doc, own: list[Change], later: list[Change], dealt: set[Change]
) -> list[Change]:
    """Each list is about one kind of goods."""
    if not (counted := [change for change in own if _counts(change)]):
        return []
    # A restore may have taken the run back already. A later change of its author's that still
    # stands could not be undone, and may rest on it. Nothing rests on a deal's coins, which go
    # back exactly or not at all.
    first = counted[0]
    rested_on = first.field != COINS or first not in dealt
    superseding = [
        change
        for change in later
        if _counts(change) and change.act != Act.TRANSFER
        if change.act in (Act.RESTORE, Act.REDO)
        or (rested_on and change.author_id == first.author_id)
    ]
    if len({change.field for change in counted}) > 1 or is_whole_row(first):
        rows = set(map(_row, counted))
        return [change for change in later if _row(change) in rows] or superseding
    left = (get(subject, doc, first.field) or 0) + net_rise((c.new, c.old) for c in counted)
    gone = left < (0 if first.field == COINS else 1) or get(subject, doc, first.field) is None
    final = [change for change in later if change.act in FINAL or change in dealt]
    return final if gone and final else superseding


def changed_hands(since: list[Change]) -> list[Change]:
    """The changes by which goods came from somewhere else, or went there."""
    return [change for change in since if change.act in FINAL and _row(change)]


def kinds_in(changes: list[Change], latest: Doc, since: list[Change]) -> set[object]:
    """The goods that some of the changes in `since` are about."""
    return set(_by_goods(latest, filter(_row, changes), since))


def kept_in_place(
    latest: Doc, restored: Doc, staying: list[Change], since: list[Change]
) -> tuple[Doc, list[Doc]]:
    """A restored document in which the items of the `staying` changes are as they are now.

    Also gives a row of each of those items.
    """
    moved = _by_goods(latest, filter(_row, staying), since)
    if not moved:
        return restored, []
    rows = {key: row for key, row in restored["inventory"].items() if row["item"] not in moved}
    rows |= {key: row for key, row in latest["inventory"].items() if row["item"] in moved}
    known = _rows(latest, since)
    examples = [known[_row(changes[-1])] for changes in moved.values()]
    return restored | {"inventory": by_number(rows)}, examples
