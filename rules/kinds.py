"""The kinds of value that a game holds, each with its range.

Every input declares its fields with these. The game file, spreadsheets, live forms and the
admin all read values through them, so they accept and refuse the same things.
"""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from datetime import UTC, datetime
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar
from unicodedata import normalize

from rules.names import NAME_LENGTH, listed, name_key, word_key
from rules.numbers import MINUS, Number, plain, show, show_fine, show_in, signed
from rules.spelling import (
    UNITS,
    Refused,
    Spelling,
    bounded,
    file_number,
    leading_unit,
    quoted,
    read_measure,
    read_number,
    tidy,
)

if TYPE_CHECKING:
    from rules.ruleset import Ruleset

TEXT_LENGTH = 10_000
BLANKS = {"", "none", "null", "-", "--", "n/a"}
NUMBER_SCHEMA = {"type": ["number", "string"]}

# First a terminal's colour codes, which would otherwise leave "[32m" behind.
_CONTROLS = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_LINE_BREAKS = re.compile("\r\n|[\r\x0b\x0c]")
_COMMAS = re.compile("[,，、،]")
_TRUTHS = dict.fromkeys(("true", "yes", "y", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "n", "off", "0", ""), False
)


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and len(raw) < 20 and tidy(raw) in BLANKS)


@dataclass(frozen=True)
class Kind:
    label: str
    help: str = ""
    _: KW_ONLY
    null: bool = False
    file_only: bool = False  # a site keeps it in some other way, or works it out

    def read(self, raw: Any, spelling: Spelling | None = None) -> Any:
        """The value that `raw` (typed text, or parsed JSON) stands for."""
        if self.null and is_blank(raw):
            return None
        return self.parse(raw, spelling or Spelling())

    def parse(self, raw: Any, spelling: Spelling) -> Any:
        raise NotImplementedError

    def objection(self, value: Any, rules: "Ruleset") -> str | None:
        """Why this game rules out a value that another game might allow."""
        return None

    def write(self, value: Any) -> Any:
        """The value as JSON."""
        return value

    def typed(self, value: Any) -> str:
        """The value as text that reads back exactly."""
        return str(value)

    def words(self, value: Any) -> str:
        """The value for a reader."""
        return self.typed(value)

    def fine_words(self, value: Any) -> str:
        """The same without rounding for the eye, which could hide a change."""
        return self.words(value)

    def schema(self) -> dict[str, Any]:
        return {"type": "string"}


@dataclass(frozen=True)
class Amount(Kind):
    """A mass, length, share or number of points: it may always be a fraction."""

    _: KW_ONLY
    least: Number | None = 0
    most: Number | None = None
    unit: str = ""
    above_least: bool = False
    sign: bool = False

    noun: ClassVar[str] = "a number"

    def allowed(self) -> str:
        least, most = show(self.least), show(self.most)
        if self.least is None:
            return self.noun
        if self.above_least:
            return f"{self.noun} above {least}" + (f", up to {most}" if self.most else "")
        if self.most is None:
            return f"{self.noun}, {least} or more"
        return f"{self.noun} from {least} to {most}"

    def parse(self, raw: Any, spelling: Spelling, unit: str = "") -> Number:
        if isinstance(raw, bool) or not isinstance(raw, str | int | Fraction) or is_blank(raw):
            raise Refused(f"Enter {self.allowed()}.")
        if not isinstance(raw, str):
            return self.within(bounded(raw))
        if self.unit in UNITS:
            return self.within(read_measure(raw, self.unit, spelling, unit))
        return self.within(read_number(raw, spelling))

    def within(self, number: Number) -> Number:
        low = self.least is not None and (
            number <= self.least if self.above_least else number < self.least
        )
        if low or (self.most is not None and number > self.most):
            raise Refused(f"Enter {self.allowed()}, not {show(number)}.")
        return number

    def write(self, value: Number) -> Any:
        return file_number(value)

    def typed(self, value: Number) -> str:
        text = show(value, decimals=bool(self.unit))
        return plain(value).replace("-", MINUS) if "≈" in text else text

    def words(self, value: Number) -> str:
        return signed(value) if self.sign else show_in(value, self.unit)

    def fine_words(self, value: Number) -> str:
        return signed(value) if self.sign else show_fine(value, self.unit)

    def schema(self) -> dict[str, Any]:
        low = "exclusiveMinimum" if self.above_least else "minimum"
        limits = {low: self.least, "maximum": self.most}
        return NUMBER_SCHEMA | {k: file_number(v) for k, v in limits.items() if v is not None}


class Level(Amount):
    """Whole, unless the game allows fractions."""

    def objection(self, value: Number, rules: "Ruleset") -> str | None:
        if value.denominator != 1 and not rules.fractions:
            return f"This game allows only whole numbers here, not {show(value)}."
        return None


class Sharpness(Level):
    def objection(self, value: Number, rules: "Ruleset") -> str | None:
        if rules.max_sharpness is not None and value > rules.max_sharpness:
            return f"This game allows 0 to {show(rules.max_sharpness)} or None, not {show(value)}."
        return super().objection(value, rules)


class Count(Amount):
    noun = "a whole number"

    def within(self, number: Number) -> Number:
        if number.denominator != 1:
            raise Refused(f"Enter {self.allowed()}, not {show(number)}.")
        return super().within(number)


class Money(Amount):
    """Coins, which come in thousands far more often than in thousandths."""


class Points(Amount):
    """Stored in points; pages show it in CP."""


@dataclass(frozen=True)
class Span(Kind):
    """A least and a most, typed as "40 to 100 kg"."""

    _: KW_ONLY
    unit: str

    def parse(self, raw: Any, spelling: Spelling) -> tuple[Number, Number]:
        units = "", ""
        if isinstance(raw, str):
            raw = re.split(r"(?<=\S) ?(?:to(?!n)|(?<!\de)-|\.\.\.?) ?", tidy(raw[:400]))
            raw = raw * 2 if len(raw) == 1 else raw
            units = leading_unit(raw[0]), leading_unit(raw[-1])
        if not isinstance(raw, list | tuple) or len(raw) != 2:
            raise Refused(f"Give a least and a most, like 1 to 2 {self.unit}.")
        end = Amount(self.label, unit=self.unit)
        least, most = (end.parse(each, spelling, units[1]) for each in raw)
        if units[0] and not units[1]:
            # The 2 of "50 cm to 2" can only be metres, but the 6 of "5 ft to 6" may be feet.
            alike = end.parse(raw[1], spelling, units[0])
            if most != alike and least <= min(most, alike):
                raise Refused(f"Give the most a unit too, like {raw[1]} {units[0]}.")
            most = max(most, alike)
        if least > most:
            low, high = show_in(least, self.unit, [most]), show_in(most, self.unit, [least])
            raise Refused(f"The least, {low}, is above the most, {high}.")
        return least, most

    def write(self, value: tuple[Number, Number]) -> Any:
        return [file_number(end) for end in value]

    def typed(self, value: tuple[Number, Number]) -> str:
        return f"{plain(value[0])} to {plain(value[1])} {self.unit}"

    def words(self, value: tuple[Number, Number], beside: tuple[Number, ...] = ()) -> str:
        return self._joined(*(show_in(end, self.unit, (*value, *beside)) for end in value))

    def fine_words(self, value: tuple[Number, Number]) -> str:
        return self._joined(*(show_fine(end, self.unit) for end in value))

    @staticmethod
    def _joined(least: str, most: str) -> str:
        number, unit = least.rsplit(" ", 1)
        return f"{number if most.endswith(f' {unit}') else least} to {most}"

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": NUMBER_SCHEMA, "minItems": 2, "maxItems": 2}


@dataclass(frozen=True)
class Amounts(Kind):
    """A short list of numbers, typed as "1, 2, 4", or one special `word`."""

    _: KW_ONLY
    each: Amount
    word: str = ""

    def parse(self, raw: Any, spelling: Spelling) -> tuple[Number, ...] | str:
        if isinstance(raw, str):
            if self.word and word_key(raw) == self.word:
                return self.word
            raw = [part for part in re.split(r";|,\s|,$", raw) if part.strip()]
            if len(raw) == 1 and "," in raw[0]:
                raise Refused("Put a space after each comma, like 1, 2, 4.")
        if not isinstance(raw, list | tuple) or not 1 <= len(raw) <= 50:
            raise Refused("List from 1 to 50 numbers, or leave this out.")
        return tuple(dict.fromkeys(self.each.parse(part, spelling) for part in raw))

    def objection(self, value: Any, rules: "Ruleset") -> str | None:
        numbers = () if isinstance(value, str) else value
        return next(filter(None, (self.each.objection(each, rules) for each in numbers)), None)

    def write(self, value: Any) -> Any:
        return value if isinstance(value, str) else [file_number(each) for each in value]

    def typed(self, value: Any) -> str:
        return value if isinstance(value, str) else ", ".join(map(self.each.typed, value))

    def schema(self) -> dict[str, Any]:
        numbers = {"type": "array", "items": self.each.schema(), "minItems": 1}
        return {"anyOf": [numbers, {"const": self.word}]} if self.word else numbers


@dataclass(frozen=True)
class Text(Kind):
    _: KW_ONLY
    required: bool = False
    long: bool = False
    most: int | None = None  # characters, where the usual limit is too few

    @property
    def length(self) -> int:
        return self.most or (TEXT_LENGTH if self.long else NAME_LENGTH)

    def parse(self, raw: Any, spelling: Spelling) -> str:
        if isinstance(raw, int | Fraction) and not isinstance(raw, bool):
            raw = plain(raw)
        if raw is not None and not isinstance(raw, str):
            raise Refused("Enter text.")
        text = _CONTROLS.sub("", _LINE_BREAKS.sub("\n", raw or ""))
        text = text.strip() if self.long else " ".join(text.split())
        if self.required and not text:
            raise Refused("This cannot be empty.")
        if len(text) > self.length:
            raise Refused(f"Use at most {self.length:,} characters; this has {len(text):,}.")
        return text

    def schema(self) -> dict[str, Any]:
        return {"type": "string", "minLength": int(self.required), "maxLength": self.length}


class Id(Text):
    """What one thing in a file is called by another. Any text will do, even "none"."""

    def read(self, raw: Any, spelling: Spelling | None = None) -> str | None:
        return self.parse(raw, spelling or Spelling()) or None


class Key(Id):
    """What something is called from file to file, however each editor saved its accents."""

    def parse(self, raw: Any, spelling: Spelling) -> str:
        return super().parse(normalize("NFC", raw) if isinstance(raw, str) else raw, spelling)


class Moment(Kind):
    """A date and time as ISO 8601 writes it. With no zone it is UTC."""

    def parse(self, raw: Any, spelling: Spelling) -> datetime:
        try:
            moment = datetime.fromisoformat(NAME.parse(raw, spelling))
            return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
        except (ValueError, OverflowError):
            raise Refused(f"Give a time like 2026-05-31T19:30Z, not {quoted(raw)}.") from None

    def write(self, value: datetime) -> str:
        return value.isoformat(timespec="seconds")


@dataclass(frozen=True)
class Tags(Kind):
    """A few short texts, typed as "goblins, Act 2". Two that differ only in case are one."""

    _: KW_ONLY
    most: int = 20
    length: int = 40

    def parse(self, raw: Any, spelling: Spelling) -> tuple[str, ...]:
        texts = raw if isinstance(raw, list | tuple) else [raw]
        tags: dict[str, str] = {}
        for text in texts:
            # A comma parts two tags in a file too, or they could not be typed back.
            for part in _COMMAS.split(DESCRIPTION.parse(text, spelling)):
                if len(tag := " ".join(part.split())) > self.length:
                    raise Refused(
                        f"A tag has at most {self.length} characters; {quoted(tag)} has "
                        f"{len(tag):,}. Put commas between tags."
                    )
                if tag:
                    tags.setdefault(name_key(tag), tag)
                if len(tags) > self.most:
                    raise Refused(f"Use at most {self.most} tags.")
        return tuple(tags.values())

    def write(self, value: Any) -> Any:
        return list(value)

    def typed(self, value: Any) -> str:
        return ", ".join(value)

    def words(self, value: Any) -> str:
        return f"“{self.typed(value)}”" if value else "none"

    def schema(self) -> dict[str, Any]:
        tag = {"type": "string", "maxLength": self.length}
        return {"type": "array", "items": tag, "maxItems": self.most}


class Flag(Kind):
    def parse(self, raw: Any, spelling: Spelling) -> bool:
        truth = _TRUTHS.get(str(raw).strip().lower()) if isinstance(raw, str | int) else None
        if truth is None:
            raise Refused(f"Use true or false, not {quoted('null' if raw is None else raw)}.")
        return truth

    def typed(self, value: bool) -> str:
        return "yes" if value else "no"

    def schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


@dataclass(frozen=True)
class Choice(Kind):
    _: KW_ONLY
    options: Mapping[str, str]

    def parse(self, raw: Any, spelling: Spelling) -> Any:
        wanted = word_key(raw[:NAME_LENGTH]) if isinstance(raw, str) else None
        for option, label in self.options.items():
            if raw == option or wanted in (word_key(option), word_key(label)):
                return option
        raise Refused(f"Choose {listed(self.options, 'or')}, not {quoted(raw)}.")

    def words(self, value: Any) -> str:
        return self.options[value]

    def schema(self) -> dict[str, Any]:
        return {"enum": list(self.options)}


@dataclass(frozen=True)
class Choices(Choice):
    """Some of the options, which may be given by their first letters ("Cut", "B/I")."""

    _: KW_ONLY
    most: int

    def parse(self, raw: Any, spelling: Spelling) -> tuple[str, ...]:
        if is_blank(raw):
            return ()
        if isinstance(raw, str):
            raw = [word for word in re.findall(r"[^\s,;/+&|]+", raw[:200]) if word != "and"]
        if not isinstance(raw, list | tuple):
            raise Refused(f"List some of {listed(self.options)}.")
        chosen = set()
        for word in raw:
            start = word_key(str(word)) or "?"
            options = [option for option in self.options if option.startswith(start)]
            chosen.add(options[0] if options else super().parse(word, spelling))
        if len(chosen) > self.most:
            raise Refused(f"Choose at most {self.most}.")
        return tuple(option for option in self.options if option in chosen)

    def write(self, value: Any) -> Any:
        return list(value)

    def typed(self, value: Any) -> str:
        return ", ".join(value)

    def words(self, value: Any) -> str:
        return listed(value) or "nothing"

    def schema(self) -> dict[str, Any]:
        return {"type": "array", "items": super().schema(), "maxItems": self.most}


NAME = Text("Name", required=True)
DESCRIPTION = Text("Description", long=True)
