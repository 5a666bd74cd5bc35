"""What a list cannot say for itself. The reader asks as it goes, and the preview shows it all."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from characters.exchange.cells import Cell
from rules.gamefile.text import USUAL_ENCODING
from rules.numbers import plain

NOTHING = "-"  # the answer that leaves something out, as a cell of a list would
TOPICS = {
    "layout": "The table",
    "column": "Columns",
    "value": "One value for every new entry",
    "coin": "What each coin is worth",
    "word": "What these mean",
}


def key_of(topic: str, about: object) -> str:
    """A form's name for a question, whatever letters the list has."""
    return f"{topic}-{sha256(ascii(about).encode()).hexdigest()[:12]}"


def sample_of(cells: Iterable[Cell]) -> str:
    """A few different cells, by which to know a row or a column."""
    texts = (plain(cell) if isinstance(cell, int | Fraction) else str(cell) for cell in cells)
    few = islice(dict.fromkeys(" ".join(text[:100].split()) for text in texts), 3)
    return " · ".join(f"{text[:27]}…" if len(text) > 28 else text for text in few)


class Reading(NamedTuple):
    """What the user has said about a file."""

    encoding: str = USUAL_ENCODING  # for text that does not show its own
    answers: Mapping[str, str] = {}
    skip: bool = False  # the rows with errors
    guessing: bool = False  # Only a preview may guess, since it can show that it has.


@dataclass
class Question:
    topic: str
    label: str
    note: str = ""
    options: Mapping[str, str] = field(default_factory=dict)  # with none, the answer is typed
    unit: str = ""  # of a typed answer
    plain: str = ""  # the answer by the documented rules
    guess: str = ""
    given: str = ""

    @property
    def choices(self) -> list[tuple[str, str]]:
        """For a template, where `options.items` would be the option of that name."""
        return list(self.options.items())

    @property
    def answer(self) -> str:
        return self.given or self.guess or self.plain

    @property
    def guessed(self) -> bool:
        # A form sends back the text that it was filled in with.
        untouched = not self.given or (not self.options and self.given == self.guess)
        return bool(self.guess) and untouched

    @property
    def is_plain(self) -> bool:
        """Whether there is nothing here to look at."""
        return self.answer == self.plain and self.plain not in ("", NOTHING) and not self.guessed


@dataclass
class Questions:
    reading: Reading
    asked: dict[str, Question] = field(default_factory=dict)

    def given(self, topic: str, about: object) -> str:
        return self.reading.answers.get(key_of(topic, about), "")

    def ask(self, about: object, question: Question) -> str:
        """The answer, which is empty if there is none yet."""
        given = self.given(question.topic, about)
        if given in question.options or not question.options:
            question.given = given
        if not self.reading.guessing:
            question.guess = ""
        return self.asked.setdefault(key_of(question.topic, about), question).answer
