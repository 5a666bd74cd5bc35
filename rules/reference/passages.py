"""What the reference is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rules.explain import Value
from rules.ruleset import Ruleset

STATED, WIKI, OURS = "stated", "from the wiki", "our ruling"
STANDINGS = {
    STATED: "written on the two pages that hold the 2007 rules and Hack and Slash",
    WIKI: "taken or inferred from other revisions of the game’s wiki",
    OURS: "decided by us, where the pages say nothing or contradict each other",
}


@dataclass(frozen=True)
class Rule:
    text: str
    standing: str = STATED
    options: tuple[str, ...] = ()  # the options of the ruleset that it depends on
    optional: str = ""  # an optional rule's title
    in_use: bool = True
    house: bool = False
    title: str = ""  # a heading that runs into the text

    kind: ClassVar = "rule"


@dataclass(frozen=True)
class RuleTable:
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]
    standing: str = STATED
    prose: bool = False  # its cells are words, not figures

    kind: ClassVar = "table"


@dataclass(frozen=True)
class Example:
    text: str

    kind: ClassVar = "example"


Passage = Rule | RuleTable | Example
Passages = Iterable[Passage]


def optional(title: str, option: str, in_use: object, text: str, standing: str = STATED) -> Rule:
    return Rule(text, standing, (option,), title, bool(in_use))


def priced(name: str, price: Value, rules: Ruleset) -> Example:
    parts = "; ".join(f"{term.label}: {rules.show_cp(term.amount)}" for term in price.terms)
    return Example(f"{name} costs {rules.show_cp(price.number)}. {parts}.")
