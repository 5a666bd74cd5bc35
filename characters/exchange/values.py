"""Reads a cell as the value of a field."""

import csv
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from fractions import Fraction
from math import gcd
from typing import Any

from characters.exchange.cells import ERROR, Cell, failed, restored
from characters.exchange.coins import MOST_COINS, coin_key, likely_worth, sums_in
from characters.exchange.columns import CP, PRICE_UNITS, SpreadsheetColumn
from characters.exchange.guesses import DAMAGE_WORDS, likely_meaning
from characters.exchange.questions import NOTHING, Question, Questions
from characters.exchange.workbook import DATE, NO_RESULT
from rules.equipment import DAMAGE_KINDS, Weapon
from rules.game import Game
from rules.kinds import NAME, Amount, Choice, Flag, Kind, Money, Points, Text, is_blank
from rules.names import closest, loose_key, name_key, word_key
from rules.numbers import Number, plain
from rules.parts import Ref, Refs, defaults_of, kinds_of
from rules.spelling import Doubtful, Refused, Spelling, bounded, quoted, split_unit, unit_factor

MOST_WORDS = 100  # that are asked about. Any more are errors.
MOST_OFFERED = 200  # names in a menu. Past that, the name is typed.

_MONTH = "jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz]"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}([ T].*)?|(\d\d?[-./ ]*({_MONTH})|({_MONTH})\w*[-./ ]+\d).*",
    re.IGNORECASE,
)
_QUOTED_FORMULA = re.compile(r'="([^"]*)"')
_SPECIAL = re.compile(r"(\D{1,40}?) ?(\+? ?\d[^a-zA-Z]*)")
_DICE = re.compile(r"\d*d\d+(?: ?[+−-] ?\d+)? (?=[^\W\d])", re.IGNORECASE)
_PAIR = re.compile(r"(\d{1,9}) ?/ ?(\d{1,9})(?!\d).*")
_ROUND_THOUSANDS = re.compile(r"\d\.\d\d0(?!\d)")
_MARKS = {".": "1,500 is 1500, and 1.500 is 1½", ",": "1.500 is 1500, and 1,500 is 1½"}
_NOUNS = {"abilities": "ability", "items": "gear", "traits": "trait"}
_WORTH = Amount("Worth", above_least=True)


class _Unnamed(Refused):
    """A name that the game does not have."""

    likely = ""


class _Unsettled(Refused):
    """The cell is clear, and waits for the answer to another question."""


class ValueReader:
    """Reads each different cell of a column once: lists repeat themselves a great deal."""

    def __init__(
        self,
        game: Game,
        part: type,
        spelling: Spelling,
        questions: Questions,
        costs: Iterable[Cell] = (),
    ) -> None:
        # No export ends a decimal in 0, so beside 1.500 coins, 1.255 may well be thousands too.
        self.wary_of_costs = any(_ROUND_THOUSANDS.search(str(cell)[:200]) for cell in costs)
        self.kinds = kinds_of(part)
        self.defaults = defaults_of(part)
        self.spelling, self.questions, self.rules = spelling, questions, game.rules
        self.names = {
            "abilities": list(game.ability),
            "items": [each.name for each in game.gear] if part is Weapon else [],
            "traits": list(game.trait),
        }
        self.by_key = {
            to: {key(name): name for key in (loose_key, name_key) for name in names}
            for to, names in self.names.items()
        }
        self.known: dict[tuple[SpreadsheetColumn, Cell], dict[str, Any] | Refused] = {}
        self.words: dict[tuple[str, str], str] = {}  # what each is said to mean
        self.likely: dict[tuple[str, str], str] = {}  # the name that each may be a slip for
        self.coins: set[str] = set()

    def read(self, column: SpreadsheetColumn, cell: Cell) -> dict[str, Any] | Refused:
        """The fields that this cell gives, or why it gives none."""
        key = column, cell
        if key not in self.known:
            try:
                self.known[key] = self._fields(column, _cleaned(cell))
            except Refused as refusal:
                self.known[key] = Refused(str(refusal))
        return self.known[key]

    def _fields(self, column: SpreadsheetColumn, cell: str | Number) -> dict[str, Any]:
        field, kind = column.field, self.kinds[column.field]
        if isinstance(kind, Text):
            return {field: kind.read(cell)}
        if isinstance(kind, Refs):
            return {field: self._several(column, kind, _text(cell))}
        if field == "special_against" and (match := _SPECIAL.fullmatch(str(cell))):
            # The game's own shorthand, "Cut +1", holds the bonus too.
            bonus = self._value(SpreadsheetColumn("special_bonus", ""), match[2])
            return {field: self._understood(column, match[1]), "special_bonus": bonus}
        if field == "damage_kind" and (dice := _DICE.match(str(cell))):
            cell = str(cell)[dice.end() :]
        return {field: self._understood(column, cell)}

    def _several(self, column: SpreadsheetColumn, kind: Refs, text: str) -> tuple[str, ...]:
        try:
            words = next(csv.reader([" ".join(text.split())], skipinitialspace=True))
        except csv.Error:
            raise Refused("This is far too long.") from None
        if kind.most and len(words) > kind.most:
            raise Refused(f"List at most {kind.most}.")
        names = (self._understood(column, word.strip()) for word in words)
        return tuple(dict.fromkeys(filter(None, names)))

    def _understood(self, column: SpreadsheetColumn, cell: str | Number) -> Any:
        """The value of a cell, or else of what it is said to mean."""
        try:
            return self._value(column, cell)
        except (Doubtful, _Unsettled):
            raise
        except Refused as refusal:
            if is_blank(cell) or not (meaning := self._meaning(column, _text(cell), refusal)):
                raise
        return self._value(column, meaning)

    def _meaning(self, column: SpreadsheetColumn, word: str, refusal: Refused) -> str:
        about = column.field, name_key(word)
        if about not in self.words and len(self.words) < MOST_WORDS:
            self.words[about] = self.questions.ask(about, self._question(column, word, refusal))
        return self.words.get(about, "")

    def _question(self, column: SpreadsheetColumn, word: str, refusal: Refused) -> Question:
        field, kind, guess = column.field, self.kinds[column.field], ""
        if isinstance(refusal, _Unnamed):
            # Close enough to mention is not close enough to assume: "Heavy" is not "Hardy".
            alike = SequenceMatcher(None, name_key(word), name_key(refusal.likely)).ratio()
            guess = refusal.likely if alike >= 0.8 else NOTHING
        elif self.questions.reading.guessing:
            with suppress(Refused):
                self._value(column, likely := likely_meaning(field, kind, word))
                guess = likely
        unit = column.unit if isinstance(kind, Amount) else ""
        return Question("word", quoted(word), kind.label, self._meanings(kind), unit, guess=guess)

    def _meanings(self, kind: Kind) -> dict[str, str]:
        if isinstance(kind, Flag):
            return {"yes": "Yes", "no": "No"}
        if isinstance(kind, Choice):
            return {**kind.options, NOTHING: "Leave out"}
        if isinstance(kind, Ref) and len(self.names[kind.to]) <= MOST_OFFERED:
            return {NOTHING: "Leave out"} | {name: name for name in sorted(self.names[kind.to])}
        return {}

    def _value(self, column: SpreadsheetColumn, cell: str | Number) -> Any:
        kind = self.kinds[column.field]
        if isinstance(kind, Ref):
            return self._named(cell, kind.to)
        if isinstance(cell, str):
            # Both are ways to tell a spreadsheet that 1/2 is text.
            formula = _QUOTED_FORMULA.fullmatch(cell)
            cell = formula[1] if formula else cell.lstrip("'")
        if is_blank(cell) and column.field in self.defaults:
            return self.defaults[column.field]
        if isinstance(kind, Choice) and kind.options == DAMAGE_KINDS and isinstance(cell, str):
            cell = re.sub(r"\w+", lambda word: DAMAGE_WORDS.get(word[0].lower(), word[0]), cell)
        if not isinstance(kind, Amount):
            return kind.read(cell, self.spelling)
        if isinstance(cell, str):
            _check_is_number(column.field, cell, self.questions.reading.guessing)
        if isinstance(kind, Points):
            return self._points(kind, cell, column.unit)
        if isinstance(kind, Money):
            return self._cost(kind, cell, column.unit)
        if not isinstance(cell, str) and column.unit and kind.unit:
            cell *= unit_factor(column.unit, kind.unit)
        return self._number(kind, cell, column.unit)

    def _number(self, kind: Amount, cell: str | Number, unit: str = "") -> Number:
        is_money = isinstance(kind, Money)
        spelling = replace(self.spelling, wary=is_money and self.wary_of_costs)
        try:
            return kind.parse(cell, spelling, unit)
        except Doubtful:
            guess = ("." if "," in str(cell) else ",") if is_money else ""
            question = Question("layout", "Numbers", f"Such as {cell}", _MARKS, guess=guess)
            if not (mark := self.questions.ask("mark", question)):
                raise
            return kind.parse(cell, Spelling({mark}, dotted_thousands=mark == ","), unit)
        finally:
            self.spelling.doubted = spelling.doubted
            self.spelling.dotted_thousands = spelling.dotted_thousands

    def _points(self, kind: Points, cell: str | Number, unit: str) -> Number:
        """A price is in points, unless its cell or its heading says CP."""
        if isinstance(cell, str):
            amount, written_unit = split_unit(cell)
            if word_key(written_unit) in PRICE_UNITS:
                cell, unit = amount, written_unit
        number = self._number(kind, cell)
        return bounded(self.rules.points(number)) if word_key(unit) == word_key(CP) else number

    def _cost(self, kind: Money, cell: str | Number, unit: str) -> Number:
        sums: Mapping[str, str | Number] = sums_in(cell) or {coin_key(unit): cell}
        numbers = {coin: self._number(kind, number) for coin, number in sums.items()}
        worths = {coin: self._worth(coin) for coin in numbers}
        if lacking := [coin for coin, worth in worths.items() if not worth]:
            raise _Unsettled(f"Say what one {quoted(lacking[0])} is worth.")
        return bounded(sum(number * worths[coin] for coin, number in numbers.items()))

    def _worth(self, coin: str) -> Number:
        """In the game's own coins, or 0 if that is yet to be said."""
        if coin not in self.coins and len(self.coins) >= MOST_COINS:
            raise _Unsettled(f"The list is over the limit of {MOST_COINS} kinds of coin.")
        self.coins.add(coin)
        currency = self.rules.currency
        if coin and coin == coin_key(currency):
            return 1
        if coin:
            guess = likely_worth(coin, currency, is_first=self.coins <= {"", coin})
            question = Question("coin", f"1 {coin}", unit=currency, guess=guess)
        else:
            question = Question("coin", "1", "With no coin named", unit=currency, plain="1")
        if not (worth := self.questions.ask(coin, question)):
            return 0
        try:
            return _WORTH.parse(worth, Spelling(wary=True))
        except Refused as refusal:
            raise _Unsettled(f"The worth of {quoted(coin or 1)}: {refusal}") from None

    def _named(self, cell: str | Number, to: str) -> str | None:
        name = NAME.read(cell) if cell != "" else ""
        found = self.by_key[to].get(name_key(name)) or self.by_key[to].get(loose_key(name))
        if found or is_blank(name):
            return found
        if (to, name) not in self.likely and len(self.likely) < MOST_WORDS:
            self.likely[to, name] = closest(name, self.names[to])
        likely = self.likely.get((to, name), "")
        advice = f'; did you mean "{likely}"?' if likely else "."
        refusal = _Unnamed(f"This game has no {_NOUNS[to]} {quoted(name)}{advice}")
        refusal.likely = likely
        raise refusal


def _text(cell: str | Number) -> str:
    return plain(cell) if isinstance(cell, int | Fraction) else cell


def _cleaned(cell: Cell) -> str | Number:
    if isinstance(cell, Refused):
        raise cell
    if not isinstance(cell, str):
        return cell
    if ERROR.fullmatch(cell.strip()):
        raise failed(cell.strip())
    return restored(cell.strip())


def _check_is_number(field: str, text: str, can_ask: bool) -> None:
    """Refuses what only looks like one."""
    if _DATE.fullmatch(text[:60]):
        raise Refused(DATE.replace("This", quoted(text), 1))
    if text.startswith("="):
        raise Refused(NO_RESULT.replace("This", quoted(text), 1))
    if not (pair := _PAIR.fullmatch(text)):
        return
    # Nobody writes a third of a metre as 20/60, and few write a half as 2/4.
    common = gcd(int(pair[1]), int(pair[2]))
    if field == "reach" and common >= 5:
        raise Refused(f"{quoted(text)} looks like a short and a long range. Give one.")
    if can_ask and (common > 1 or pair[2] == "1"):
        raise Refused(f"{quoted(text)} looks like two values. Give one.")
