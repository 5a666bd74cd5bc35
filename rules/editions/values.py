"""The three versions of each value: the edition last taken, the new one, and the game's own."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from rules.differences import is_lacking, same
from rules.editions.lines import THEIRS, Line, Offer
from rules.parts import Part, Rows, kinds_of, once_per_class
from rules.ruleset import PRESETS, Ruleset

P = TypeVar("P", bound=Part)
Answers = Mapping[str, str]
# None of these changes a sheet.
OPTIONAL = ("description", "portrait", "emblem", "cost", "kit", "coins", "author")
_SET_BY_PRESETS = {option for options in PRESETS.values() for option in options}


@once_per_class
def _usual_values(part: type) -> dict[str, tuple[str, ...]]:
    """A text is one value with the way that it is read."""
    values: dict[str, tuple[str, ...]] = {name: (name,) for name in kinds_of(part)}
    if values.pop("as_typed", None):
        values["description"] += ("as_typed",)
    return values


def _values_of(one: Part, other: Part) -> dict[str, tuple[str, ...]]:
    """The fields of each value. An option that both leave to their presets goes with the preset."""
    values = _usual_values(type(one))
    if not (isinstance(one, Ruleset) and isinstance(other, Ruleset)):
        return values
    left = _SET_BY_PRESETS - one.house_rules.keys() - other.house_rules.keys()
    values = {value: fields for value, fields in values.items() if value not in left}
    return values | {"preset": ("preset", *left)}


def differing(one: Part, other: Part) -> list[str]:
    if one == other:
        return []
    kinds = kinds_of(type(one))
    return [
        value
        for value, fields in _values_of(one, other).items()
        if not all(same(kinds[each], getattr(one, each), getattr(other, each)) for each in fields)
    ]


def with_values(part: P, source: Part, values: Collection[str]) -> P:
    if not values:
        return part
    fields = _values_of(part, source)
    names = (name for value in values for name in fields.get(value, ()))
    return replace(part, **{name: getattr(source, name) for name in names})


def filled_in(theirs: P, ours: Part) -> P:
    """For two that meet for the first time: a description or picture it lacks is no difference."""
    kinds = kinds_of(type(theirs))
    lacking = [name for name in OPTIONAL if is_lacking(theirs, name)]
    rows = {
        name: _rows_filled_in(kind, getattr(theirs, name), getattr(ours, name))
        for name, kind in kinds.items()
        if isinstance(kind, Rows) and kind.unique
    }
    return with_values(replace(theirs, **rows), ours, lacking)


def _rows_filled_in(
    kind: Rows, theirs: tuple[Part, ...], ours: tuple[Part, ...]
) -> tuple[Part, ...]:
    own = {getattr(row, kind.unique): row for row in ours}
    return tuple(filled_in(row, own.get(getattr(row, kind.unique), row)) for row in theirs)


def _fault_in(part: Part) -> str:
    return next((words for _, words in part.clashes()), "")


@dataclass
class Pair(Generic[P]):
    """The game's version of something, if it has one, and the author's."""

    line: Line
    ours: P | None
    theirs: P

    @property
    def result(self) -> P:
        if self.ours is None:
            return self.theirs
        return with_values(self.ours, self.theirs, self.taken)

    @property
    def taken(self) -> list[str]:
        return [each.field for each in self.line.offers if each.taken]

    def brings(self, value: str) -> bool:
        """Whether the game will have the author's, and had not before."""
        return self.ours is None or value in self.taken

    def compare(
        self,
        last: P | None,
        answers: Answers,
        usual: str,
        unchosen: Collection[str] = (),
        asked: Collection[str] = (),
    ) -> None:
        """With no `last`, nobody can tell who changed a value, so every difference is a clash.

        The `unchosen` are known not to be the game's doing, like a name that an update made up.
        The `asked` are a clash even if only the author changed them.
        """
        assert self.ours
        if not (unlike := differing(self.ours, self.theirs)):
            return
        by_author = differing(last, self.theirs) if last else unlike
        by_game = differing(last, self.ours) if last else unlike
        for value in unlike:
            if value in by_author:
                key = f"{self.line.place}#{value}"
                clash = value in asked or (value in by_game and value not in unchosen)
                answer = answers.get(key) or answers.get(self.line.place) or usual
                self.line.offers.append(Offer(key, value, clash, not clash or answer == THEIRS))
        if _fault_in(self.result):
            self._keep_sound(self.ours)

    def _keep_sound(self, ours: P) -> None:
        """Each side's values are sound together, but a mixture of them may not be."""
        sound, waiting = list[str](), self.taken

        def fault_with(value: str) -> str:
            return _fault_in(with_values(ours, self.theirs, [*sound, value]))

        # One value may make room for another, whichever comes first.
        while fitting := next((value for value in waiting if not fault_with(value)), None):
            sound.append(fitting)
            waiting.remove(fitting)
        for value in waiting:
            self.hinder(value, fault_with(value))

    def hinder(self, value: str, why: str) -> None:
        self.line.offers = [
            each._replace(clash=True, taken=False, hindrance=why) if each.field == value else each
            for each in self.line.offers
        ]
