"""Undo, redo and restore, all worked out from the history. None erases what someone else did."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from itertools import takewhile
from typing import Any, NamedTuple

from django.db.models import Q

from characters.models import Change, Tracked, User
from characters.storage import deals, goods
from characters.storage.documents import Doc, get, put
from characters.storage.drafts import AnyDraft, D
from characters.storage.history import standing
from characters.storage.merges import MERGE, Merge, merges_in
from characters.storage.play import USES
from characters.storage.references import followed
from rules.character import COINS, INVENTORY, SPENT, Character, InventoryEntry
from rules.fight.state import Play
from rules.numbers import Number
from rules.parts import kinds_of
from rules.spelling import Refused
from rules.steps import net_rise, shifted

Act = Change.Act
REACH = 2000  # how many of an author's latest changes undo looks through

# Amounts that several people add to, by the last word of their paths.
GIVEN: dict[str, Any] = {
    "earned": kinds_of(Character)["earned"],
    USES: SPENT,
    **{name: kinds_of(Play)[name] for name in ("lasting", "stun", "unfelt")},
}
AMOUNTS: dict[str, Any] = GIVEN | {"quantity": kinds_of(InventoryEntry)["quantity"], "coins": COINS}


class Reversal(NamedTuple):
    doc: Doc
    taken: list[Change]  # what it takes back, oldest first
    left: list[Change]  # the changes of others that stood in its way
    deal: bool = False  # If so, all its coins, goods and kits go back, or nothing does.


class Action(NamedTuple):
    run: str
    changes: list[Change]
    reversal: Reversal | None  # None if the history alone cannot take it back


class Restoral(NamedTuple):
    doc: Doc
    kept: list[tuple[Change, Number]]  # what others have given or dealt since, and its sum
    passed: list[Change]  # the events since, and the changes to spared fields
    split: list[Change]  # the lines of updates that it reverses
    moved: list[str]  # the names of the goods that have come or gone, and stay as they are
    deals: list[Change]  # what the deals since did
    deals_stay: bool  # All go back or none does, since they share one purse.


def as_of(latest: D, revision: int) -> D:
    later = latest.subject.changes.filter(revision__gt=revision).only("field", "old")
    return latest.with_doc(_before(latest, later.order_by("-pk").iterator()))


def before_streak(latest: D, author: User, press: str, fields: Collection[str]) -> D:
    """Without the author's presses of one button, if nothing since has changed these fields."""
    recent = latest.subject.changes.order_by("-pk")[:REACH]
    changes = (each for each in reversed(standing(reversed(recent))) if _field(each) in fields)
    streak = takewhile(lambda each: (each.author_id, each.press) == (author.pk, press), changes)
    earlier = latest.with_doc(_before(latest, streak))
    return earlier if earlier.resolves else latest


def _before(latest: AnyDraft, newest_first: Iterable[Change]) -> Doc:
    doc = latest.doc
    for change in newest_first:
        if change.field:
            doc = put(latest.subject, doc, change.field, change.old)
    return doc


def restore(latest: D, revision: int, author: User, spared: Collection[str]) -> Restoral:
    subject = latest.subject
    later = list(subject.changes.filter(revision__gte=revision).order_by("pk"))
    since = [each for each in later if each.revision > revision]
    doc = _before(latest, reversed(since)) | {name: latest.doc[name] for name in spared}
    doc = _still_merged(latest.with_doc(doc), since).doc
    passed_on = goods.changed_hands(since)
    doc, rows = goods.kept_in_place(latest.doc, doc, passed_on, since)
    known = {None, *latest.catalogue.fetch_items(row["item"] for row in rows if row["item"])}
    moved = [latest.catalogue.frozen(InventoryEntry, r).name for r in rows if r["item"] in known]
    dealt = goods.in_deals(since)
    traded, gone = (goods.kinds_in(each, latest.doc, since) for each in (dealt, passed_on))
    deals_stay = bool(traded & gone) or any(_field(each) in spared for each in dealt)
    given = (
        each
        for each in since
        if (each.author_id != author.pk and _last_word(each.field) in GIVEN)
        or (each.act, each.field) == (Act.TRANSFER, goods.COINS)
    )
    kept = []
    for path, changes in _by_path(given).items():
        gain = net_rise((each.old or 0, each.new or 0) for each in changes)
        if path == goods.COINS and -gain > doc[path]:  # What was gained has been given away.
            doc = doc | {path: latest.doc[path]}
            moved.append(latest.catalogue.rules.currency)
            deals_stay = bool(dealt)
        elif gain:
            doc = _shift(subject, doc, path, gain)
            kept.append((changes[-1], gain))
    if deals_stay:
        doc, _ = goods.kept_in_place(latest.doc, doc, dealt, since)
        doc |= {name: latest.doc[name] for name in (goods.COINS, goods.KITS)}
        kept = [(change, gain) for change, gain in kept if change.field != goods.COINS]
    # An event has the revision of the change before it. The very first is the subject's making.
    events = [each for each in later[0 if revision else 1 :] if each.act == Act.EVENT]
    stands = standing(since)
    left = [each for each in stands if _field(each) in spared]
    split = [each for each in stands if each.act == Act.UPDATE and each not in left]
    # A game's line for an update that changed none of its rules has no revision of its own.
    with_fields = {each.run for each in later if each.field}
    events += [each for each in _standing_updates(later) if each.run not in with_fields]
    return Restoral(doc, kept, events + merges_in(since) + left, split, moved, dealt, deals_stay)


def _standing_updates(changes: list[Change]) -> list[Change]:
    """A game's own line for each update that has not been undone."""
    lines = [each for each in changes if each.act == Act.UPDATE and not each.field]
    undone = {each.target for each in lines}
    return [each for each in lines if not each.target and each.run not in undone]


def _still_merged(old: D, since: list[Change]) -> D:
    """What has been merged since is named as it is today. So are the goods in `since`."""
    for line in merges_in(since):
        merge = Merge(*line.new)
        old = merge.applied_to(old)
        for change in filter(goods.is_whole_row, since):
            for side in ("old", "new"):
                if row := getattr(change, side):
                    setattr(change, side, followed(INVENTORY, {"": row}, merge.follow)[""])
    return old


def take_back(subject: Tracked, doc: Doc, run: list[Change]) -> Reversal:
    """Reverses one author's changes, given oldest first."""
    blocked = goods.in_the_way(subject, doc, run)
    reversal = _path_by_path(subject, doc, run, blocked)
    if not goods.in_deals(run):
        return reversal
    obstacle = next(iter(blocked.values()), None) or deals.broken_by(
        subject, doc, reversal.doc, run
    )
    return Reversal(doc, [], [obstacle], deal=True) if obstacle else reversal._replace(deal=True)


def _path_by_path(
    subject: Tracked, doc: Doc, run: list[Change], blocked: dict[str, Change]
) -> Reversal:
    """An amount moves by the opposite difference. Anything else is left alone if someone else has
    changed it since. What an update changed is its setting's doing, whoever accepted it.
    """
    own = Q(author=run[0].author_id) & (~Q(press=MERGE) | Q(run=run[0].run))  # A merge stands.
    others = subject.changes.filter(pk__gt=run[0].pk).exclude(own & ~Q(act=Act.UPDATE))
    rivals = standing(others.select_related("author").order_by("pk"))
    taken = []
    left = []
    for path, changes in reversed(_by_path(run).items()):
        if path in blocked:
            left.append(blocked[path])
            continue
        in_the_way = [each for each in rivals if overlap(path, each.field)]
        if is_amount(path) and not any(each.act == Act.UPDATE for each in in_the_way):
            loss = net_rise((each.new or 0, each.old or 0) for each in changes)
            after = _shift(subject, doc, path, loss)
            mattered = bool(loss)
        else:
            free = [each for each in changes if not in_the_way or each.pk > in_the_way[-1].pk]
            after = put(subject, doc, path, free[0].old) if free else doc
            mattered = changes[0].old != changes[-1].new
        if after != doc:
            taken += changes
        elif mattered:
            left += in_the_way[-1:]
        doc = after
    return Reversal(doc, sorted(taken, key=lambda each: each.pk), left)


def last_action(
    subject: Tracked, doc: Doc, author: User, act: str, reaches: Callable[[Change], bool]
) -> Action:
    """What an undo, or a redo, is for: the author's latest run that still matters."""
    newest = subject.changes.filter(author=author).order_by("-pk")[:REACH]
    # The making of a subject is no action.
    own = [each for each in reversed(newest) if each.revision or each.act != Act.EVENT]
    runs = defaultdict[str, list[Change]](list)
    for change in own:
        runs[change.run].append(change)
    stack = _stacks(runs)[act]
    # Another game master may have undone an update that this one took.
    updates = list(subject.changes.filter(act=Act.UPDATE).order_by("pk"))
    ordinary = (each for each in own if each.act != Act.UPDATE)
    stands = {each.run for each in (*standing(ordinary), *standing(updates))}
    stands |= {each.run for each in _standing_updates(updates)}
    while stack:
        run = stack.pop()
        changes = runs[run]
        if reached := list(filter(reaches, changes)):
            reversal = take_back(subject, doc, reached)
            if reversal.taken or reversal.left:
                return Action(run, reached, reversal)
        elif run in stands or changes[0].act == Act.EVENT:
            # All the steps of a fight are passed together.
            while stack and changes[0].act == runs[stack[-1]][0].act == Act.FIGHT:
                run = stack.pop()
            return Action(run, changes, None)
    raise Refused(f"There is nothing of yours to {act}.")


def _stacks(runs: dict[str, list[Change]]) -> dict[str, list[str]]:
    """The runs that can be undone, and the undoings that can be redone."""
    stacks: dict[str, list[str]] = {Act.UNDO: [], Act.REDO: []}
    for run, (change, *_) in runs.items():
        # A gift that has a target is the undoing of another.
        act = Act.UNDO if change.act == Act.TRANSFER and change.target else change.act
        taken_from = stacks.get(act, [])
        if change.target in taken_from:
            del taken_from[taken_from.index(change.target) :]
        stacks[Act.REDO if act == Act.UNDO else Act.UNDO].append(run)
        if act not in stacks:
            stacks[Act.REDO].clear()
    return stacks


def is_amount(path: str) -> bool:
    return _last_word(path) in AMOUNTS


def _field(change: Change) -> str:
    return change.field.partition(".")[0]


def _last_word(path: str) -> str:
    if path.startswith(f"{USES}."):  # It ends in the id of a trait.
        return USES
    return "" if path.startswith("lost.") else path.rpartition(".")[2]  # A limb has any name.


def overlap(path: str, other: str) -> bool:
    """Whether they name one value, or a row and a part of it."""
    return f"{path}.".startswith(f"{other}.") or other.startswith(f"{path}.")


def _by_path(changes: Iterable[Change]) -> dict[str, list[Change]]:
    found = defaultdict(list)
    for change in changes:
        if change.field:
            found[change.field].append(change)
    return found


def _shift(subject: Tracked, doc: Doc, path: str, gain: Number) -> Doc:
    amount = shifted(AMOUNTS[_last_word(path)], get(subject, doc, path) or 0, gain)
    # A state of play holds only what differs from its default.
    sparse = path.startswith(("play.", f"{USES}."))
    return put(subject, doc, path, (amount or None) if sparse else amount)
