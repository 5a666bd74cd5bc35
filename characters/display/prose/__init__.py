"""An author's prose as plain data, from which both page and PDF are set. Nothing in it runs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from markdown_it.token import Token

from characters.display.prose.dialect import ADDRESS, PARSER

MOST_MARKS = 5000
DEEPEST = 12  # A list takes two levels. The parser drops whatever lies past 20.
HEADING_LEVELS = 3
BRIEF_SOURCE = 2000  # characters, of which a brief shows the first few hundred

_MARK = re.compile(r"[-+*_~`\[|>#\n]")
_BARE_LINK = re.compile(rf"((?<![^\s<]){ADDRESS}(?<![.,;:!?'\"”’]))")
_KINDS = {
    "paragraph": "paragraph",
    "heading": "heading",
    "blockquote": "quote",
    "bullet_list": "list",
    "ordered_list": "list",
    "list_item": "item",
    "table": "table",
    "tr": "row",
    "th": "cell",
    "td": "cell",
}


class Written(Protocol):
    """A game or a note, stored or frozen."""

    @property
    def description(self) -> str: ...

    @property
    def as_typed(self) -> bool: ...


@dataclass
class Run:
    """Words in one style. Its styles are HTML's names: em, strong, s and code."""

    text: str
    styles: tuple[str, ...] = ()
    link: str = ""


@dataclass
class Block:
    kind: str  # one of `_KINDS`, "code" or "rule"
    runs: list[Run] = field(default_factory=list)
    blocks: list["Block"] = field(default_factory=list)
    level: int = 0  # a heading's, from 1
    marker: str = ""  # an item's own number or sign; empty for a bullet
    align: str = ""  # a cell's


def read(written: Written) -> list[Block]:
    return _as_typed(written.description) if written.as_typed else parse(written.description)


def is_too_intricate(text: str) -> bool:
    return len(_MARK.findall(text)) > MOST_MARKS


def parse(text: str) -> list[Block]:
    """Text with too many marks, or nested too deep, is left as it was typed."""
    if is_too_intricate(text):
        return _as_typed(text)
    tokens = PARSER.parse(text)
    if any(token.level > DEEPEST for token in tokens):
        return _as_typed(text)
    return _blocks(tokens, text.split("\n"))


def words(blocks: Iterable[Block]) -> Iterator[str]:
    """All that a reader sees, block by block."""
    for block in blocks:
        yield block.marker + "".join(run.text for run in block.runs)
        yield from words(block.blocks)


def has_marks(text: str) -> bool:
    """Whether reading it as Markdown would take any character from it."""
    shown = "".join(words(parse(text)))
    return "".join(text.split()) != "".join(shown.split())


def brief(written: Written) -> str:
    """Its beginning, on one line and without marks. Headings count only if they are all it has."""
    start = written.description[:BRIEF_SOURCE]
    blocks = _as_typed(start) if written.as_typed else parse(start)
    body = [each for each in blocks if each.kind != "heading"] or blocks
    return " ".join(" ".join(words(body)).split())


def first_sentence(written: Written) -> str:
    return re.split(r"(?<=[.!?]) ", brief(written), maxsplit=1)[0]


def _as_typed(text: str) -> list[Block]:
    return [Block("paragraph", [Run(text)])] if text else []


def _blocks(tokens: list[Token], lines: list[str]) -> list[Block]:
    top, headings = Block(""), list[str]()
    around, typed = [top], list[str]()
    for token in tokens:
        kind = _KINDS.get(token.type.rpartition("_")[0])
        if token.level == 0 and token.map:
            typed = lines[slice(*token.map)]
        if token.type == "inline":
            around[-1].runs = _runs(token.children or [])
        elif token.type == "hr":
            around[-1].blocks.append(Block("rule"))
        elif token.type == "fence":
            code = f"{token.info.strip()}\n{token.content}".strip("\n")
            around[-1].blocks.append(Block("code", [Run(code)]))
        elif kind and token.nesting > 0:
            around[-1].blocks.append(_opened(kind, token, headings))
            around.append(around[-1].blocks[-1])
        elif kind:
            around.pop()
        if token.level == 0 and token.nesting <= 0:
            top.blocks[-1] = _finished(top.blocks[-1], typed)
    return top.blocks


def _opened(kind: str, token: Token, headings: list[str]) -> Block:
    """`headings` holds those that this lies under, so that no level is skipped."""
    block = Block(kind)
    if kind == "heading":
        headings[:] = [*(each for each in headings if each < token.tag), token.tag]
        block.level = min(len(headings), HEADING_LEVELS)
    elif kind == "item" and token.markup not in "-*":
        block.marker = token.info + token.markup
    elif kind == "cell":
        block.align = str(token.attrs.get("style", "")).removeprefix("text-align:")
    return block


def _finished(block: Block, typed: list[str]) -> Block:
    """A paragraph gets back its indent, and marks around nothing are shown as they are."""
    if block.kind != "rule" and not "".join(words([block])).strip():
        return Block("paragraph", [Run("\n".join(typed).rstrip())])
    if block.kind == "paragraph" and (indent := typed[0].removesuffix(typed[0].lstrip())):
        block.runs.insert(0, Run(indent))
    return block


def _runs(tokens: list[Token]) -> list[Run]:
    runs, depths, link = list[Run](), Counter[str](), ""
    for token in tokens:
        styles = tuple(tag for tag, depth in depths.items() if depth > 0)
        if token.tag == "a":
            link = str(token.attrs.get("href", ""))
        elif token.nesting:
            depths[token.tag] += token.nesting
        elif token.type == "code_inline":
            runs.append(Run(token.content, (*styles, "code"), link))
        elif link:
            runs.append(Run(token.content, styles, link))
        else:
            for place, text in enumerate(_BARE_LINK.split(token.content)):
                is_link = place % 2 == 1  # `split` gives words and addresses by turns.
                runs.append(Run(text, styles, text if is_link else ""))
    return [run for run in runs if run.text]
