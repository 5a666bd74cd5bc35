"""How two versions of an entry or a ruleset differ, in words."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.character import Picture
from rules.kinds import Kind, Points
from rules.parts import Part, Refs, Rows, defaults_of, kinds_of
from rules.ruleset import Ruleset

NONE = "none"
Names = tuple[str, ...]


class Difference(NamedTuple):
    label: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.label} {self.old} → {self.new}"


def is_lacking(part: Part, name: str) -> bool:
    """Whether it has such a field, and nobody has filled it in."""
    blank = defaults_of(type(part))
    return name in blank and getattr(part, name) == blank[name]


def same(kind: Kind, one: Any, other: Any) -> bool:
    """The order of a list is no difference."""
    return bool(one == other or _unordered(kind, one) == _unordered(kind, other))


def _unordered(kind: Kind, value: Any) -> Any:
    if isinstance(kind, Rows):
        columns = kinds_of(kind.of).items()
        return Counter(tuple(_unordered(k, getattr(row, n)) for n, k in columns) for row in value)
    return frozenset(value) if isinstance(kind, Refs) else value


def differences(old: Part, new: Part, rules: Ruleset, ignoring: Names = ()) -> list[Difference]:
    """Prices are in CP, as `rules` counts them."""
    found: list[Difference] = []
    for name, kind in kinds_of(type(old)).items():
        before, after = getattr(old, name), getattr(new, name)
        if name in ignoring or same(kind, before, after):
            continue
        if isinstance(kind, Rows):
            found += _of_rows(kind, before, after, rules)
        elif isinstance(kind, Picture):
            was, now = ("this one", "another") if before and after else ("a picture", "a picture")
            found.append(Difference(kind.label, was if before else NONE, now if after else NONE))
        else:
            was, now = words(kind, before, rules), words(kind, after, rules)
            if was == now:  # rounded alike
                was, now = kind.typed(before), kind.typed(after)
            found.append(Difference(kind.label, was, now))
    return found


def _of_rows(
    kind: Rows, old: tuple[Part, ...], new: tuple[Part, ...], rules: Ruleset
) -> Iterator[Difference]:
    before, after = ({kind.title_of(row): row for row in rows} for rows in (old, new))
    had, has = (Counter(map(kind.title_of, rows)) for rows in (old, new))  # Like effects add up.
    only_old = "; ".join((had - has).elements())
    only_new = "; ".join((has - had).elements())
    if old and only_new and not only_old:  # "None" would say that the whole list was empty.
        yield Difference(kind.label, f"without {only_new}", f"with {only_new}")
    elif new and only_old and not only_new:
        yield Difference(kind.label, f"with {only_old}", f"without {only_old}")
    elif only_old or only_new:
        yield Difference(kind.label, only_old or NONE, only_new or NONE)
    for title in filter(after.__contains__, before):
        for label, was, now in differences(before[title], after[title], rules):
            yield Difference(f"{title}: {label.lower()}", was, now)


def words(kind: Kind, value: Any, rules: Ruleset) -> str:
    if value is None or value in ("", ()):
        return NONE
    if isinstance(kind, Points):
        return rules.show_cp(value)
    return ", ".join(value) if isinstance(kind, Refs) else kind.fine_words(value)
