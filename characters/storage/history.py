"""Changes as they are read: a run of typing is one entry."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q

from characters.models import Change, Character, User
from rules.names import capital
from rules.numbers import signed
from rules.ruleset import Ruleset
from rules.steps import rise

LONG = 60  # text beyond this is shown on request
OUTLAST_A_FIGHT = ("lasting", "in_play")  # The rest is in its log.
REACH = 500  # how many of the latest changes by others are looked through
TRADES = ("buy", "sell")  # the presses whose note says all that they did


class Sentence(NamedTuple):
    label: str
    was: str
    now: str

    @property
    def long(self) -> bool:
        return max(len(self.was), len(self.now)) > LONG and bool(self.was and self.now)

    def __str__(self) -> str:
        if self.was and self.now:
            label = capital(self.label)
            return f"{label} edited" if self.long else f"{label} {self.was} → {self.now}"
        if self.was or self.now:
            return f"{'Added' if self.now else 'Removed'} {self.label}"
        return self.label


class HistoryEntry(NamedTuple):
    lines: list[Sentence]
    cost: str
    note: str
    act: str
    author: User | None
    at: datetime
    revision: int
    restorable: bool  # False if it changed no field, as when a player joined
    run: str

    def __str__(self) -> str:
        more = f"; and {len(self.lines) - 3} more" if len(self.lines) > 3 else ""
        return "; ".join(map(str, self.lines[:3])) + more + (f", {self.cost}" if self.cost else "")


def _entry(run: list[Change], rules: Ruleset | None, backwards: bool = False) -> HistoryEntry:
    spans: dict[str, tuple[Change, Change]] = {}
    if run[-1].act == Change.Act.UPDATE and not run[-1].field:  # Its own line heads the rest.
        spans[""] = run[-1], run[-1]
    for change in run:
        spans[change.field] = spans.get(change.field, (change,))[0], change
    lines = [
        Sentence(last.label, *(first.whole_was, last.whole_now)[:: -1 if backwards else 1])
        for first, last in spans.values()
        if first.old != last.new or not first.field
    ]
    last, cost = run[-1], 0
    if rules and run[0].cp_before is not None and last.cp_after is not None:
        totals = (run[0].cp_before, last.cp_after)
        cost = rules.cp(rise(*totals[::-1] if backwards else totals))  # type: ignore[assignment]
    priced = f"{signed(cost)} CP" if cost else ""
    note = last.note
    if last.press in TRADES and note:
        undone = last.act == Change.Act.UNDO and not backwards
        lines, note = [Sentence(f"Took back: {note}" if undone else note, "", "")], ""
    about = note, last.act, last.author, last.at, last.revision
    return HistoryEntry(lines, priced, *about, restorable=any(spans), run=last.run)


def entries(newest_first: Iterable[Change], rules: Ruleset) -> Iterator[HistoryEntry]:
    """A run that ended where it began is left out."""
    for _, run in groupby(newest_first, key=lambda change: (change.run, change.author_id)):
        if (entry := _entry(list(run)[::-1], rules)).lines:
            yield entry


def by_others(character: Character, rules: Ruleset) -> tuple[list[HistoryEntry], int]:
    """What its owner has yet to dismiss, the oldest first, and the id of the last change."""
    later = (
        character.changes.filter(pk__gt=character.last_dismissed, author__isnull=False)
        .exclude(author=character.owner_id)
        .exclude(field__startswith="play.")
        .exclude(field="tags")  # They only file a character.
        .exclude(act=Change.Act.TRANSFER)  # Each has a notice, with a way to hand it back.
        .filter(~Q(act=Change.Act.FIGHT) | Q(field__in=OUTLAST_A_FIGHT))
    )
    changes = list(later.select_related("author").order_by("-pk")[:REACH])
    stands = set(standing(reversed(changes)))
    told = [each for each in changes if each in stands or each.act == Change.Act.EVENT]
    return list(entries(told, rules))[::-1], changes[0].pk if changes else 0


def summary(run: list[Change], rules: Ruleset | None, backwards: bool = False) -> str:
    """With its price, if the rules are given."""
    return str(_entry(run, rules, backwards))


def standing(oldest_first: Iterable[Change]) -> list[Change]:
    """The changes to fields, less those that were undone and runs that ended where they began."""
    spans: dict[tuple[str, str], list[Change]] = {}
    for change in oldest_first:
        if change.field and not spans.pop((change.target, change.field), None):
            spans.setdefault((change.run, change.field), []).append(change)
    moved = (span for span in spans.values() if any(a.new != b.old for a, b in _looped(span)))
    return sorted((change for span in moved for change in span), key=lambda change: change.pk)


def _looped(span: list[Change]) -> Iterator[tuple[Change, Change]]:
    """Each change with the next, and the last with the first."""
    return zip(span, [*span[1:], span[0]], strict=True)
