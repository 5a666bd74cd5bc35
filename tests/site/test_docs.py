import re
from fractions import Fraction
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.urls import resolve

from rules.spelling import read_measure, read_number

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SURFACE, PLAYER = (
    (ROOT / "docs" / name).read_text("utf-8") for name in ("surface.md", "player.md")
)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.is_file(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_the_public_names_and_routes_exist():
    names, routes = re.findall(r"`(rules\.[\w.]+)`", SURFACE), re.findall(r"`(/.+?)`", SURFACE)
    assert (len(names), len(routes)) == (7, 8)
    assert all(callable(resolve_name(name)) for name in names)
    assert all(resolve(route) for route in routes)


def test_the_python_example_prints_what_it_says(capsys, monkeypatch):
    code, printed = re.findall(r"```\w+\n(.*?)```", SURFACE, re.DOTALL)
    monkeypatch.chdir(ROOT)
    exec(code, {})
    assert capsys.readouterr().out == printed


def _examples(row):
    return re.findall("`(.+?)`", re.search(rf"^\| {row} \|(.*)", PLAYER, re.MULTILINE)[1])


def test_the_spellings_in_the_players_guide_are_read():
    assert list(map(read_number, _examples("Any number"))) == [2, 2, -1, *[Fraction(3, 2)] * 5]
    masses = [read_measure(text, "kg") for text in _examples("A mass")]
    lengths = [read_measure(text, "m") for text in _examples("A length")]
    assert masses == list(map(Fraction, ["0.5", "1.5", "1.36077711", "2000"]))
    assert lengths == list(map(Fraction, ["0.5", "1.8288", "1.778"]))
