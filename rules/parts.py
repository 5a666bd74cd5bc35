"""How inputs are put together: fields, references by name, and lists of smaller parts."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, MISSING, dataclass, field, fields
from functools import cache, cached_property
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, get_type_hints

from rules.kinds import DESCRIPTION, NAME, Amounts, Flag, Key, Kind, Level, Sharpness

if TYPE_CHECKING:
    from rules.ruleset import Ruleset

T = TypeVar("T")


@dataclass(frozen=True)
class Ref(Kind):
    """The name of something in one of the game's lists."""

    _: KW_ONLY
    to: str
    gear_only: bool = False


@dataclass(frozen=True)
class Refs(Ref):
    required: bool = False
    most: int | None = None


@dataclass(frozen=True)
class Rows(Kind):
    _: KW_ONLY
    of: type["Part"]
    most: int
    unique: str = ""

    def title_of(self, row: "Part") -> str:
        return str(getattr(row, self.unique) if self.unique else row)


@dataclass(frozen=True)
class Nested(Kind):
    _: KW_ONLY
    of: type["Part"]


@dataclass(frozen=True)
class Tally(Kind):
    """A number for each of some names."""

    _: KW_ONLY
    key: Kind
    each: Kind


@dataclass(frozen=True, kw_only=True)
class Part:
    def __getstate__(self) -> dict[str, Any]:
        """Without what is cached, which another thread may be adding to as this is pickled."""
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def clashes(self) -> Iterator[tuple[str, str]]:
        """(field, message) for values that are fine alone but not together."""
        yield from ()

    def objections(self, rules: "Ruleset") -> Iterator[str]:
        """What this game rules out in here, in words."""
        for label, kind, value in self._doubtful:
            if objection := kind.objection(value, rules):
                yield f"{label}: {objection}"

    @cached_property
    def _doubtful(self) -> list[tuple[str, Kind, Any]]:
        # Kept, since an item is asked on every edit of everyone who carries it.
        found: list[tuple[str, Kind, Any]] = []
        for name, kind in _level_fields(type(self)):
            value = getattr(self, name)
            if value is None:
                continue
            if isinstance(kind, Rows | Nested):
                for part in value if isinstance(kind, Rows) else [value]:
                    title = getattr(part, "name", "") or getattr(part, "ability", "") or kind.label
                    found += [(f"{title} {label.lower()}", k, v) for label, k, v in part._doubtful]
            elif isinstance(kind, Tally):
                found += [(key, kind.each, n) for key, n in value.items() if n.denominator != 1]
            elif isinstance(kind, Sharpness | Amounts) or value.denominator != 1:
                found.append((kind.label, kind, value))
        return found


@dataclass(frozen=True, kw_only=True)
class Row(Part):
    """One of a character's, template's or occupation's rows, such as an inventory entry.

    A stored row has a `number`, which is its identity for good. The number is no part of its
    value: files leave it out, and it makes no two rows differ.
    """

    number: int | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, kw_only=True)
class Named(Part):
    name: Annotated[str, NAME]
    description: Annotated[str, DESCRIPTION] = ""


@dataclass(frozen=True, kw_only=True)
class Keyed(Named):
    """An entry or a note. Like a row's number, its key is no part of its value."""

    key: Annotated[str | None, Key("Key", "Stays the same from edition to edition.", null=True)] = (
        field(default=None, compare=False, repr=False)
    )


@dataclass(frozen=True, kw_only=True)
class Entry(Keyed):
    """Something in a game's catalogue."""

    retired: Annotated[bool, Flag("Retired", "Kept for those who have it; offered to nobody.")] = (
        False
    )


def once_per_class(work: Callable[[type], T]) -> Callable[[type], T]:
    """`functools.cache`, typed so that mypy takes a dataclass's class for hashable."""
    return cache(work)


@once_per_class
def file_kinds_of(part: type) -> dict[str, Kind]:
    """The kind of each field that a file may give."""
    hints = get_type_hints(part, include_extras=True)
    names = (each.name for each in fields(part) if hasattr(hints[each.name], "__metadata__"))
    return {name: hints[name].__metadata__[0] for name in names}


@once_per_class
def kinds_of(part: type) -> dict[str, Kind]:
    """The kind of each field that is part of the value, which a key or a row's number is not."""
    return {each.name: file_kinds_of(part)[each.name] for each in fields(part) if each.compare}


@once_per_class
def stored_kinds_of(part: type) -> dict[str, Kind]:
    return {name: kind for name, kind in kinds_of(part).items() if not kind.file_only}


@once_per_class
def defaults_of(part: type) -> dict[str, Any]:
    """The default of each field that has one."""
    return {
        each.name: each.default if each.default_factory is MISSING else each.default_factory()
        for each in fields(part)
        if each.name in file_kinds_of(part)
        and (each.default is not MISSING or each.default_factory is not MISSING)
    }


@once_per_class
def _level_fields(part: type) -> list[tuple[str, Kind]]:
    def holds_levels(kind: Kind) -> bool:
        if isinstance(kind, Rows | Nested):
            return bool(_level_fields(kind.of))
        return isinstance(getattr(kind, "each", kind), Level)

    return [(name, kind) for name, kind in kinds_of(part).items() if holds_levels(kind)]
