"""Markdown: deliberate marks format, nothing else is lost, and nothing runs."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import html

from characters.display.prose import MOST_MARKS, brief, has_marks, parse, read
from characters.display.prose.html import as_html
from rules.campaign import CHAPTER_LENGTH, Note

NOT_MARKS = [
    "2*3*4",
    "2**3**4",
    "(1+2)*3*(4)",
    "2 * 3 * 4",
    "a_b_c",
    "*.* or *.txt",
    "<b>bold</b> <script>alert(1)</script>",
    "<!-- aside -->",
    "&amp; &#65;",
    r"C:\maps\* and D:\*",
    r"\\server\_x_ \# \[",
    "[Bob]: hello",
    '[Bob]: https://example.org "hi"',
    "    indented",
    "1. one\n5. five\n9. nine",
    "007) Bond",
    "+ 2 to hit",
    '[map](https://example.org "The map")',
    "[run](javascript:alert(1))",
    "[here](/accounts/sign-out/) [x](data:text/html,x)",
    "[](https://example.org)",
    "![map](https://example.org/map.png)",
    "<https://example.org/a%20b>",
    "https://example.org/_a_/",
    "don`t and won`t",
    "~~~ Night ~~~",
    "Total\n===",
    "a | b",
    "#1 fan",
    "ends in a slash\\",
    "#",
    "-",
    ">",
    "> " * 30 + "deep",
]
MARKED = {
    "## {}": "h3",
    "*{}*": "em",
    "_{}_": "em",
    "(**{}**),": "strong",
    "这是**{}**字": "strong",
    "~~{}~~": "s",
    "`{}`": "code",
    "- {}": "ul/li",
    "> {}": "blockquote",
    "[{}](https://example.org/a_(b))": "a",
    "[{}](MAILTO:a@example.org)": "a",
    "| {} |\n|---|": "th",
    "```\n{}\n```": "pre",
}


def page_of(text):
    return html.fromstring(f"<div>{as_html(parse(text), 2)}</div>")


def letters(text):
    return "".join(text.split())


def seen(text):
    return letters(page_of(text).text_content())


@pytest.mark.parametrize("text", NOT_MARKS)
def test_what_is_no_deliberate_mark_is_shown(text):
    assert (seen(text), has_marks(text)) == (letters(text), False)


@pytest.mark.parametrize(("marked", "path"), MARKED.items())
def test_a_deliberate_mark_formats(marked, path):
    text = marked.format("Guilds")
    assert [each.text_content() for each in page_of(text).xpath(f"//{path}")] == ["Guilds"]
    assert has_marks(text)


plain = st.sampled_from([each for each in NOT_MARKS if "deep" not in each])
in_a_line = plain.filter(lambda text: not {"`", "~", "\n"} & set(text)).map("a {} z".format)
dressed = st.builds(
    lambda marks, text: (marks.format(text), text),
    st.sampled_from(["# {}", "- {}", "> {}", "> - {}", "~~{}~~", "```{}\n```"]),
    in_a_line,
)


@given(st.lists(plain.map(lambda text: (text, text)) | dressed, max_size=6))
def test_in_any_mixture_only_the_deliberate_marks_are_consumed(pieces):
    typed, meant = ("\n\nNext\n\n".join(each[n] for each in pieces) for n in (0, 1))
    assert seen(typed) == letters(meant)


SOUP = [*"ab1é*_~`#>-+.)(][!|\\<&;:= \t\n\n", "```", "---", "|-|-|\n", "\n1. ", "\n- ", "    "]


@given(st.lists(st.sampled_from(SOUP), max_size=40).map("".join))
def test_whatever_is_typed_only_signs_that_can_be_marks_go_and_no_tag_is_the_writers(text):
    signs = re.compile(r"[-*_~`#>|:\\\s]")
    assert signs.sub("", seen(text)) == signs.sub("", text)
    assert not page_of(text).xpath("//a | //b | //img | //script")


def test_lines_and_indents_are_kept():
    assert as_html(parse("  Roses\n    are red"), 1) == "<p>  Roses<br>    are red</p>"


def test_a_rows_extra_cells_and_the_line_after_a_table_are_kept():
    page = page_of("d6 | Find\n--|--\n1 | rope | 10 m | wet\n2 | a \\| b\nRoll twice.")
    cells = [each.text_content() for each in page.xpath("//td")]
    assert cells == ["1", "rope | 10 m | wet", "2", "a | b"]
    assert page.xpath("string(p)") == "Roll twice."


def test_a_fences_first_line_is_kept():
    assert page_of("``` The riddle\n*what*\n```").xpath("//pre/text()") == ["The riddle", "*what*"]


def test_headings_fit_under_the_pages_own_and_skip_no_level():
    page = page_of("### a\n###### b\n# c\n## d\n### e\n#### f")
    assert [each.tag for each in page] == ["h3", "h4", "h3", "h4", "h5", "h5"]


def test_a_link_cannot_leave_its_attribute():
    page = page_of('[a](https://x.org/"onclick="x) and https://x.org/"onclick="y.')
    assert [sorted(each.attrib) for each in page.xpath("//a")] == [["href", "rel"]] * 2


def test_a_brief_has_no_marks_unless_its_text_is_as_typed():
    text = "## Factions\nThe **Guild** and\n- [the Crown](https://example.org)"
    assert brief(Note(name="n", description=text)) == "The Guild and the Crown"
    old = Note(name="n", description=text, as_typed=True)
    assert brief(old) == " ".join(text.split())
    assert [run.text for block in read(old) for run in block.runs] == [text]


@pytest.mark.parametrize("unit", ["[", "*a ", "> ", "- ", "`a", "|\n", "[a](", "a\n"])
def test_a_flood_of_marks_is_left_as_typed(unit):
    text = (unit * CHAPTER_LENGTH)[:CHAPTER_LENGTH]
    assert text.count(unit) > MOST_MARKS
    assert [run.text for block in parse(text) for run in block.runs] == [text]
