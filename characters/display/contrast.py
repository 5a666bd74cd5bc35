"""Two profiles as the rows of one table, parted into what differs and what is alike."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from characters.display.facts import BY_NAME, BY_THE_TURN, FIRST_ATTACK, Fact, Facts, Profile
from characters.display.presentation import ATTACK_COLUMNS
from rules.folding import alphabetical
from rules.gaps import same_turns, show_gap
from rules.numbers import show_in
from rules.ruleset import Ruleset

CHIEF = ATTACK_COLUMNS["attack"], ATTACK_COLUMNS["damage"]
MOST_ROWS = 200  # of a section


class Pair(NamedTuple):
    """A row of the table. A side that lacks the thing is None."""

    key: str
    label: str
    one: Fact | None
    two: Fact | None
    alike: bool


class Section(NamedTuple):
    title: str
    rows: list[Pair]
    left_out: int


class Contrast:
    def __init__(self, profiles: tuple[Profile, Profile], rules: tuple[Ruleset, Ruleset]) -> None:
        self.rules = rules
        one, two = profiles
        self.rows = {title: list(self._section(title, one[title], two[title])) for title in one}

    def sections(self, *, alike: bool) -> list[Section]:
        return [
            Section(title, kept[:MOST_ROWS], len(kept[MOST_ROWS:]))
            for title, rows in self.rows.items()
            if (kept := [row for row in rows if row.alike == alike])
        ]

    def count(self, *, alike: bool) -> int:
        return sum(row.alike == alike for rows in self.rows.values() for row in rows)

    def row(self, key: str) -> Pair | None:
        return next((row for rows in self.rows.values() for row in rows if row.key == key), None)

    def _section(self, title: str, ours: Facts, theirs: Facts) -> Iterator[Pair]:
        facts = theirs | ours
        keys = _merged(list(ours), list(theirs))
        if title in BY_NAME:
            keys.sort(key=lambda key: alphabetical(facts[key].label))
        for key in keys:
            one, two = ours.get(key), theirs.get(key)
            if title == FIRST_ATTACK:
                yield from self._first_attack(title, one, two)
            elif _says_something(one, two):
                line = self._attack if facts[key].parts else self._row
                yield line(f"{title}:{key}", facts[key].label, one, two)

    def _parts(self, key: str, one: Fact | None, two: Fact | None) -> Iterator[Pair]:
        pairs = zip_longest(one.parts if one else (), two.parts if two else ())
        for n, (ours, theirs) in enumerate(pairs):
            if _says_something(ours, theirs):
                yield self._row(f"{key}:{n}", (ours or theirs).label, ours, theirs)

    def _first_attack(self, key: str, one: Fact | None, two: Fact | None) -> Iterator[Pair]:
        """Figure by figure, though they may be of different weapons."""
        yield self._row(key, "Weapon", _bare(one), _bare(two))
        yield from self._parts(key, one, two)

    def _attack(self, key: str, name: str, one: Fact | None, two: Fact | None) -> Pair:
        """In one line: its chief figures, and where both have it, any others that differ."""
        both = bool(one and two)
        parts = [
            row
            for row in self._parts(key, one, two)
            if row.label in CHIEF or (both and not row.alike)
        ]
        alike = bool(one and two and one.note == two.note) and all(row.alike for row in parts)
        one = one and one._replace(text="", parts=tuple(row.one for row in parts if row.one))
        two = two and two._replace(text="", parts=tuple(row.two for row in parts if row.two))
        return Pair(key, name, one, two, alike)

    def _row(self, key: str, label: str, one: Fact | None, two: Fact | None) -> Pair:
        if one is None or two is None:
            return Pair(key, label, one, two, alike=False)
        if one.number is None or two.number is None:
            return Pair(key, label, one, two, (one.text, one.note) == (two.text, two.note))
        if one.scale != two.scale or (one.scale == BY_THE_TURN and not same_turns(*self.rules)):
            return Pair(key, label, one, two, (one.text, one.scale) == (two.text, two.scale))
        if one.number == two.number:
            return Pair(key, label, one, two, one.note == two.note)
        gap = show_gap(one.number, two.number, two.unit, self.rules[1])
        if one.text == two.text and two.unit != "points":  # rounded alike
            first, second = one.number, two.number
            one = one._replace(text=show_in(first, one.unit, [second]))
            two = two._replace(text=show_in(second, two.unit, [first]))
        return Pair(key, label, one, two._replace(gap=gap), alike=False)


def _says_something(*facts: Fact | None) -> bool:
    return any(fact and not fact.quiet for fact in facts)


def _merged(ours: list[str], theirs: list[str]) -> list[str]:
    """Each key that only the second has comes after the one that it follows there."""
    known, after, last = set(ours), dict[str | None, list[str]](), None
    for key in theirs:
        if key in known:
            last = key
        else:
            after.setdefault(last, []).append(key)
    return after.get(None, []) + [each for key in ours for each in (key, *after.get(key, ()))]


def _bare(attack: Fact | None) -> Fact | None:
    return attack and attack._replace(parts=())
