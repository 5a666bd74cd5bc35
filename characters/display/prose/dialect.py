"""Our Markdown. A file does not say whether its text is Markdown, so only deliberate marks count.

Raw HTML, entities, escapes, pictures, reference lines, underlined headings and indented code are
all left off. What stays on is narrowed here, wherever it would swallow something typed.
"""

import re
from collections.abc import Callable
from functools import partial
from unicodedata import east_asian_width

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

MOST_COLUMNS = 12
ADDRESS = r"(?i:https?://|mailto:)(?:[^\s()<>]|\([^\s()<>]*\))+"

_LINK = re.compile(rf"(?<!!)\[ *[^\[\]\s][^\[\]\n]*\]\({ADDRESS}\)")
_CODE = re.compile(r"(?<![\w`])(`+)(?! *`)([^`\n]+)\1(?![\w`])")
_CELL_END = re.compile(r"(?<!\\)\|")
_ROW_ENDS = re.compile(r"^\||(?<!\\)\|$")


def _joins(letter: str, signs: str) -> bool:
    """Whether a mark beside this is inside a word or a sum. Wide scripts have no spaces."""
    return letter in signs or (letter.isalnum() and east_asian_width(letter) != "W")


def _around_words(
    rule: Callable[[StateInline, bool], bool], state: StateInline, silent: bool
) -> bool:
    """Emphasis, but not in `2*3*4`, `(1+2)*3*(4)`, `*.*` or a path."""
    start, known = state.pos, len(state.delimiters)
    if not rule(state, silent):
        return False
    before = state.src[start - 1] if start else " "
    after = state.src[state.pos : state.pos + 1] or " "
    for each in state.delimiters[known:]:
        each.open &= not _joins(before, ")]}\\/%=+^.") and after not in ".,;:/\\"
        each.close &= not _joins(after, "([{\\") and before not in "/\\"
    return True


def _link(state: StateInline, silent: bool) -> bool:
    """One with a title, or to any other kind of address, stays as it was typed."""
    return bool(_LINK.match(state.src, state.pos)) and rules_inline.link(state, silent)


def _code(state: StateInline, silent: bool) -> bool:
    """Within one line, and not where a backtick stands for an apostrophe."""
    if not (found := _CODE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("code_inline", "code", 0).content = found[2]
    state.pos = found.end()
    return True


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].strip()


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line of tildes is an ornament."""
    return _line(state, start).startswith("`") and rules_block.fence(state, start, end, silent)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """It ends at a line that is no row of it, and a row's extra cells stay in its last."""
    if not rules_block.table(state, start, end, True):
        return False
    width = len(_line(state, start + 1).strip("|").split("|"))
    if silent or width > MOST_COLUMNS:
        return width <= MOST_COLUMNS
    stop = start + 2
    while stop < end and _line(state, stop).count("|") >= max(1, width // 2):
        stop += 1
    known = len(state.tokens)
    rules_block.table(state, start, stop, False)
    cells = [token for token in state.tokens[known:] if token.type == "inline"]
    for last in cells[width - 1 :: width]:
        assert last.map
        typed = _CELL_END.split(_ROW_ENDS.sub("", _line(state, last.map[0])))
        last.content = "|".join(typed[width - 1 :]).strip().replace("\\|", "|")
    return True


def _parser() -> MarkdownIt:
    parser = MarkdownIt("zero")
    parser.enable(["heading", "blockquote", "list", "hr", "fence", "table"])
    parser.enable(["emphasis", "strikethrough", "backticks", "link"])
    blocks, inline = parser.block.ruler, parser.inline.ruler
    blocks.at("fence", _fence, {"alt": ["paragraph", "blockquote", "list"]})
    blocks.at("table", _table, {"alt": ["paragraph"]})
    inline.at("emphasis", partial(_around_words, rules_inline.emphasis.tokenize))
    inline.at("strikethrough", partial(_around_words, rules_inline.strikethrough.tokenize))
    inline.at("backticks", _code)
    inline.at("link", _link)
    return parser


PARSER = _parser()
