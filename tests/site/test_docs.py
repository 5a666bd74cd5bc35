import re
from fractions import Fraction
from pathlib import Path
from pkgutil import resolve_name

import pytest
from django.urls import resolve

from characters.admin.sorting import MOST_WORKED_OUT
from characters.builder import listing, tasks
from characters.catalogue import lists as catalogue
from characters.exchange.coins import MOST_COINS
from characters.exchange.formats import MOST_TABLES
from characters.exchange.values import MOST_WORDS
from characters.hosting.serving import CONNECTIONS
from characters.live.views import MOST_DELIVERED
from characters.odds import verdicts
from characters.operations import removal
from characters.operations.encounters import MOST_UNFINISHED
from characters.operations.giving import MOST_SHARES
from characters.operations.updates import MOST_UNDONE
from characters.panels import sheet
from characters.storage import cache
from characters.storage.catalogue import ASSORTMENT
from characters.storage.fights import MOST_STEPS
from characters.storage.undo import REACH
from characters.web import allowances, heavy, limits, turns
from characters.web.tables import ListTable
from characters.workers import pool, portraits
from rules.campaign import (
    CHAPTER_LENGTH,
    MOST_CARRIED_OVER,
    MOST_CHAPTERS,
    MOST_COMBATANTS,
    MOST_NOTES,
)
from rules.character import Character
from rules.game import MOST_FOLLOWED
from rules.kinds import TEXT_LENGTH
from rules.names import NAME_LENGTH
from rules.parts import kinds_of
from rules.problems import MOST_LACKS
from rules.spelling import read_measure, read_number
from rules.template import Template
from rules.traits import MOST_EFFECTS, MOST_HELD, MOST_TRAITS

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


def test_the_limits_of_encounters_are_the_real_ones():
    limits = (ROOT / "docs/encounters.md").read_text("utf-8").partition("| At most |")[2]
    stated = [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]*\d", limits)]
    assert stated == [MOST_COMBATANTS, MOST_CARRIED_OVER, MOST_STEPS, MOST_UNFINISHED]


def test_the_limits_of_the_server_are_the_real_ones():
    page = (ROOT / "docs/limits.md").read_text("utf-8")
    cells = re.findall(r"\| (\d[\d,]*)", page)
    lines = [(*each.at_work, each.patience, *each.in_hand) for each in (turns.LINE, heavy.LINE)]
    daily = [each.megabytes for each in (allowances.CHANGES, allowances.NEW_THINGS)]
    assert [int(cell.replace(",", "")) for cell in cells] == [
        *(*lines[0], *lines[1], CONNECTIONS, MOST_DELIVERED, MOST_SHARES),
        *(pool.MOST_SECONDS, pool.MOST_MEGABYTES),
        *(each * people for each in daily for people in (1, allowances.PEOPLE_AT_AN_ADDRESS)),
        *(sheet.ITEMS_SHOWN, sheet.ATTACKS_SHOWN, tasks.MOST_PROBLEMS, MOST_LACKS),
        *(2 * verdicts.MOST_TEMPLATES, 2 * verdicts.MOST_CHARACTERS),
        *(MOST_TRAITS, MOST_HELD, MOST_EFFECTS, MOST_CHAPTERS, CHAPTER_LENGTH),
        *(MOST_FOLLOWED, MOST_UNDONE),
        *(removal.MOST_DELETED, removal.MOST_MOVED, removal.MOST_ROWS, removal.MOST_PAST),
        MOST_WORKED_OUT,
        *(MOST_WORDS, MOST_COINS, MOST_TABLES),
    ]
    assert f"about {cache.MOST_BYTES // 10**6} MB" in page


def test_the_limits_in_the_players_guide_are_the_real_ones():
    stated = re.findall(r"\d[\d,]*", PLAYER.partition("## Limits")[2])
    assert [int(number.replace(",", "")) for number in stated] == [
        NAME_LENGTH,
        TEXT_LENGTH,
        kinds_of(Character)["journal"].most,
        MOST_NOTES,
        kinds_of(Character)["tags"].most,
        kinds_of(Character)["tags"].length,
        listing.MOST_COMPARED,
        ListTable.most_compared,
        catalogue.MOST_COMPARED,
        ASSORTMENT,
        kinds_of(Character)["inventory"].most,
        kinds_of(Character)["adjustments"].most,
        kinds_of(Template)["natural_weapons"].most,
        portraits.MOST_MEGABYTES,
        portraits.MOST_MEGAPIXELS,
        portraits.SIDE,
        *limits.CREATIONS_AN_HOUR.values(),
        limits.VISITORS_AN_HOUR,
        REACH,
    ]
