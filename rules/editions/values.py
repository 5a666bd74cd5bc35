"""The three versions of each value: the edition last taken, the new one, and the game's own."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.differences import is_lacking, same
from rules.editions.lines import THEIRS, Line, Offer
from rules.parts import Part, Rows, kinds_of, once_per_class

Answers = Mapping[str, str]
OPTIONAL = ("description", "portrait", "emblem", "cost", "author")  # None changes a sheet.


@once_per_class
def _values_of(part: type) -> dict[str, tuple[str, ...]]:
    """The fields of each value. A text is one value with the way that it is read."""
    values: dict[str, tuple[str, ...]] = {name: (name,) for name in kinds_of(part)}
    if values.pop("as_typed", None):
        values["description"] += ("as_typed",)
    return values


def differing(one: Part, other: Part) -> list[str]:
    if one == other:
        return []
    kinds = kinds_of(type(one))
    return [
        value
        for value, fields in _values_of(type(one)).items()
        if not all(same(kinds[each], getattr(one, each), getattr(other, each)) for each in fields)
    ]


def with_values(part: Any, source: Part, values: Collection[str]) -> Any:
    fields = (each for value in values for each in _values_of(type(part))[value])
    return replace(part, **{each: getattr(source, each) for each in fields}) if values else part


def filled_in(theirs: Any, ours: Part) -> Any:
    """For two that meet for the first time: a description or picture it lacks is no difference."""
    lacking = [name for name in OPTIONAL if is_lacking(getattr(theirs, name, "no such field"))]
    rows: Any = {
        name: _rows_filled_in(kind, getattr(theirs, name), getattr(ours, name))
        for name, kind in kinds_of(type(theirs)).items()
        if isinstance(kind, Rows) and kind.unique
    }
    return with_values(replace(theirs, **rows) if rows else theirs, ours, lacking)


def _rows_filled_in(kind: Rows, theirs: tuple[Part, ...], ours: tuple[Part, ...]) -> Any:
    own = {getattr(row, kind.unique): row for row in ours}
    return tuple(filled_in(row, own.get(getattr(row, kind.unique), row)) for row in theirs)


@dataclass
class Pair:
    """The game's version of something, if it has one, and the author's."""

    line: Line
    ours: Any
    theirs: Any

    @property
    def result(self) -> Any:
        if self.ours is None:
            return self.theirs
        return with_values(self.ours, self.theirs, self.taken)

    @property
    def taken(self) -> list[str]:
        return [each.field for each in self.line.offers if each.taken]

    def compare(
        self, last: Part | None, answers: Answers, usual: str, blank: Collection[str] = ()
    ) -> None:
        """With no `last`, nobody can tell who changed a value, so all but the `blank` clash."""
        if not (unlike := differing(self.ours, self.theirs)):
            return
        by_author = differing(last, self.theirs) if last else unlike
        by_game = differing(last, self.ours) if last else unlike
        for value in filter(by_author.__contains__, unlike):
            key, clash = f"{self.line.place}#{value}", value in by_game and value not in blank
            answer = answers.get(key) or answers.get(self.line.place) or usual
            self.line.offers.append(Offer(key, value, clash, not clash or answer == THEIRS))
        self._keep_sound()

    def _keep_sound(self) -> None:
        """Each side's values are sound together, but a mixture of them may not be."""
        for fault in [words for _, words in self.result.clashes()][:1]:
            sound = self.ours
            for value in self.taken:
                if any((trial := with_values(sound, self.theirs, [value])).clashes()):
                    self.hinder(value, fault)
                else:
                    sound = trial

    def hinder(self, value: str, why: str) -> None:
        self.line.offers = [
            each._replace(clash=True, taken=False, hindrance=why) if each.field == value else each
            for each in self.line.offers
        ]
