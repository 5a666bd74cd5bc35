"""Our best reading of what the documented rules do not cover. A preview marks each as a guess."""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches

from characters.exchange.cells import Cell
from characters.exchange.coins import is_known_coin, sums_in
from characters.exchange.columns import (
    NOTE,
    WITH_UNIT,
    SpreadsheetColumn,
    base_unit,
    column_headed,
    fields_of,
    unit_refusal,
)
from characters.exchange.questions import NOTHING
from rules.equipment import ITEM_TYPES
from rules.kinds import Amount, Flag, Kind
from rules.names import word_key
from rules.parts import kinds_of, once_per_class
from rules.spelling import UNITS, split_unit, tidy


def _by_word(**meanings: str) -> dict[str, str]:
    return {word: meaning for meaning, words in meanings.items() for word in words.split()}


# What other games call the kinds of damage. These are documented, so they are no guess.
DAMAGE_WORDS = _by_word(
    blunt="blunt bludgeoning bludgeon crushing crush cr bashing impact",
    cutting="cutting slashing slash cut",
    impaling="impaling piercing pierce stabbing stab impale imp",
)
_DAMAGE = DAMAGE_WORDS | _by_word(blunt="b", cutting="s edged", impaling="p pi")
_WORDS = {
    "damage_kind": _DAMAGE,
    "special_against": _DAMAGE,
    "kind": _by_word(
        melee="melee close hand",
        thrown="thrown throwing throw",
        bow="bow bows crossbow crossbows ranged missile",
        gun="gun guns firearm firearms pistol handgun rifle shotgun smg",
    ),
}
_HEADINGS = _by_word(
    description="notes note comments remarks details desc effect",
    reach="range length shortrange normalrange",
    cost="price value worth",
    ability="skill",
    kind="type category",
    cover="coverage",
    absorption="dr ap protection soak rating",
    holds="capacity",
    shots="clip magazine mag",
    attack="accuracy acc tohit",
)
_FOR_DESCRIPTION = "damage dmg armor armour ac special traits properties qualities tags keywords"
_NO_NUMBER = re.compile(r"na|nil|neg\.?|negligible|varies|variable|special|free|included|\W+")
# The 5 lb of "5 lb. (full)", the 20 of "20/60" and the 1.5 of "1.5-2".
_FIRST_MEASURE = re.compile(r"\(?([$€£]?\d[\d.,]*(?: ?[a-z]{1,8}\b\.?)?) ?[-/(*†+)].*")


def likely_meaning(field: str, kind: Kind, word: str) -> str:
    text = tidy(word[:200])
    if isinstance(kind, Flag):
        return "yes" if text in ("x", "✓", "✔") else ""
    if not isinstance(kind, Amount):
        known = _WORDS.get(field, {})
        return next((known[each] for each in re.findall(r"\w+", text) if each in known), "")
    if _NO_NUMBER.fullmatch(text):
        return NOTHING
    if not (first := _FIRST_MEASURE.fullmatch(text)):
        return ""
    # The unit of "20/60 ft" belongs to both numbers.
    shared = re.fullmatch(r"[\d.,]+ ?[-/] ?[\d.,/ ]+([a-z.'’ ]+)", text)
    return f"{first[1]} {shared[1]}" if shared else first[1]


@once_per_class
def _likely_fields(part: type) -> dict[str, str]:
    ours = {word: field for word, field in _HEADINGS.items() if field in kinds_of(part)}
    return ours | fields_of(part)


def is_heading(cell: Cell) -> bool:
    """Whether it could head a column in any kind of list."""
    return any(column_headed(cell, part, _likely_fields(part)) for part in ITEM_TYPES.values())


def by_heading(heading: str, part: type) -> SpreadsheetColumn | None:
    """What a heading probably means, by its sense or as a slip of the keys."""
    fields = _likely_fields(part)
    column = column_headed(heading, part, fields) or _misspelt(heading, part, fields)
    is_unreadable = column and column.unit and column.field != "cost" and unit_refusal(column, part)
    return None if is_unreadable else column


def _misspelt(heading: str, part: type, fields: dict[str, str]) -> SpreadsheetColumn | None:
    """A unit is never taken for part of the slip: "weightlb" and "wieght (lb)" are in pounds."""
    key = word_key(heading)
    readings = [(word, key.removeprefix(word)) for word in fields if key.startswith(word)]
    if match := WITH_UNIT.fullmatch(heading):
        readings.append((word_key(match[1]), match[2] or match[3] or ""))
    readings.append((key, ""))
    for stem, unit in readings:
        for word in get_close_matches(stem, fields, n=1, cutoff=0.81):
            column = SpreadsheetColumn(fields[word], heading, unit)
            if unit and not unit_refusal(column, part):
                return column
            has_unit = column.field == "points" or base_unit(column.field, part)
            # What follows a whole word may be a unit that we do not know, unless it is a plural.
            if not unit and not (has_unit and len(key) > len(word) + key.endswith("s")):
                return column
    return None


def unit_in(cell: Cell, base: str) -> str:
    """The unit that a cell names, if it is one of this measure."""
    unit = split_unit(str(cell))[1].rstrip(".")
    return next((each for each in (unit.removesuffix("s"), unit) if each in UNITS[base]), "")


def _names(field: str) -> Callable[[Cell], object]:
    return lambda cell: len(str(cell)) < 30 and likely_meaning(field, Kind(""), str(cell))


_TELLTALES: dict[str, Callable[[Cell], object]] = {
    "kind": _names("kind"),
    "damage_kind": _names("damage_kind"),
    "cost": lambda cell: any(map(is_known_coin, sums_in(cell))),
    "mass": lambda cell: unit_in(cell, "kg"),
    "reach": lambda cell: unit_in(cell, "m"),
}


def likely_columns(
    heading: str, cells: Sequence[Cell], rows: int, part: type
) -> Iterator[SpreadsheetColumn]:
    """Ways to read a column that no rule covers, the likeliest first. `rows` gave its cells."""
    column, kinds = by_heading(heading, part), kinds_of(part)
    # A "Type" or a "Category" may be of anything.
    if column and column.field != "kind":
        yield column
    for field, tells in _TELLTALES.items():
        count = sum(bool(tells(cell)) for cell in cells)
        if field in kinds and count >= max(0.75 * len(cells), 0.5 * rows):
            yield SpreadsheetColumn(field, heading)
    if column and any(map(_TELLTALES["kind"], cells)):
        yield column
    has_figures = all(str(cell).strip()[:1].isdigit() for cell in cells)
    first = re.split(r"[\W_]", heading.lower())[0]
    field = _HEADINGS.get(first, "")
    if has_figures and is_known_coin(heading):
        yield SpreadsheetColumn("cost", heading, heading)
    if has_figures and field in kinds and not base_unit(field, part) and field != "kind":
        yield SpreadsheetColumn(field, heading)
    if first in _FOR_DESCRIPTION.split() or field == "description":
        yield SpreadsheetColumn(NOTE, heading)


def is_about_damage(cell: Cell) -> bool:
    """Whether it starts as our "Special" would. Other games keep any sort of rule there."""
    first = re.match(r"[^\W\d]+", str(cell).strip().lower())
    return bool(first and any(word.startswith(first[0]) for word in DAMAGE_WORDS))
