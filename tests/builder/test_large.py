"""The largest characters get pages, and advice, of a bounded size."""

import re
from dataclasses import replace
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from lxml import html

from characters.operations.starter import starter_file
from characters.panels.cards import bare_cards
from characters.storage.copier import add_game
from rules.character import InventoryEntry
from rules.equipment import Weapon
from rules.occupation import Occupation, Requirement
from rules.suggest.requirements import MOST_WORK, Search
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for
from tests.tabs import Tab


@pytest.fixture
def hoarder(table):
    rows = [InventoryEntry(write_in=f"Pebble {n}") for n in range(1, 251)]
    return CharacterFactory(game=table.game, owner=table.owner, inventory=rows)


def parts_of(client, url, key):
    """The page under each choice of its menu."""
    menu = html.fromstring(client.get(url).text).xpath(f"//select[@data-view='{key}']/option")
    pages = {each.text: client.get(url, {f"view-{key}": each.get("value")}) for each in menu}
    return {words: html.fromstring(page.text) for words, page in pages.items()}


@pytest.mark.parametrize("route", ["builder:character", "builder:sheet"])
def test_every_row_is_on_one_part_of_a_long_inventory(table, hoarder, route):
    parts = parts_of(client_for(table.owner), reverse(route, args=[hoarder.pk]), "equipment")
    names = "(//b | //th)/text()[starts-with(., 'Pebble')]"
    shown = {words: [each.strip() for each in page.xpath(names)] for words, page in parts.items()}
    pebbles = [f"Pebble {n}" for n in range(1, 251)]
    assert shown == {
        "1 to 100": pebbles[:100],
        "101 to 200": pebbles[100:200],
        "201 onward": pebbles[200:],
    }


def test_turning_to_another_part_swaps_only_what_is_on_the_page(table):
    armed = CharacterFactory(game=table.game, owner=table.owner, inventory=["Dagger"] * 102)
    tab = Tab(client_for(table.owner), armed.get_absolute_url(), equipment="100")
    assert tab.text("group.inventory").count("more for Dagger") == 2


def test_a_waiting_edit_lands_on_a_row_that_is_not_shown(table, hoarder):
    edit = {"id": "a-1", "field": "inventory.249.quantity", "value": "7"}
    client_for(table.owner).post(hoarder.get_absolute_url(), edit)
    assert hoarder.inventory.get(quantity=7).write_in == "Pebble 250"


def test_every_attack_is_on_one_part_of_a_long_table(table):
    daggers = tuple(Weapon(name=f"Dagger {n}") for n in range(60))
    game = add_game(
        replace(starter_file(), weapons=daggers, characters=(), occupations=()), table.owner
    )
    armed = CharacterFactory(
        game=game, owner=table.owner, inventory=[each.name for each in daggers]
    )
    parts = parts_of(client_for(table.owner), armed.get_absolute_url(), "attacks")
    titles = [page.xpath("//table[@class='attacks']/tbody/tr/th//b") for page in parts.values()]
    assert len(titles[0]) == 50
    assert sum("Dagger" in each.text for part in titles for each in part) == 60


def test_sorting_by_a_figure_reads_the_equipment_of_one_page_only(table, hoarder, monkeypatch):
    monkeypatch.setattr("characters.web.tables.ROWS_SHOWN", 1)
    dearest = CharacterFactory(game=table.game, owner=table.owner, abilities={"Strength": 3})
    with CaptureQueriesContext(connection) as queries:
        listed = client_for(table.owner).get("/", {"sort": "-cp"})
    assert [card.subject for card in listed.context["table"].rows] == [dearest]
    asked = [each["sql"] for each in queries if "write_in" in each["sql"]]
    # Of the others it reads only what bears on traits, and the hoarder has none of that.
    assert bare_cards([hoarder])[0].shown.sheet.holdings == ()
    read = " ".join(sql for sql in asked if "traits" not in sql)
    whose = ", ".join(re.findall(r'"character_id" IN \((.*?)\)', read)).split(", ")
    assert str(dearest.pk) in whose
    assert str(hoarder.pk) not in whose


def test_the_list_counts_a_large_characters_problems_with_its_equipment(table):
    pebbles = [InventoryEntry(write_in="Pebble")] * 300
    CharacterFactory(
        game=table.game, owner=table.fellow, inventory=[*pebbles, *[("Wicker Shield", "worn")] * 3]
    )
    assert "1 problem<" in client_for(table.fellow).get("/").text


@pytest.fixture
def overworked(db):
    """Its tab. It holds 20 occupations of 50 requirements, which are hard to meet cheaply."""
    game, random, master = starter_file(), Random(1), UserFactory()
    free = [each.name for each in game.abilities if not (each.restricted or each.disability)]

    def requirement():
        return Requirement(any_of=tuple(random.sample(free, 10)), level=random.randint(1, 5))

    jobs = [
        Occupation(name=f"Job {n}", requires=tuple(requirement() for _ in range(50)))
        for n in range(20)
    ]
    rules = replace(game.rules, max_occupations=None)
    stored = add_game(replace(game, occupations=tuple(jobs), rules=rules, characters=()), master)
    held = tuple(each.name for each in jobs)
    made = CharacterFactory(game=stored, owner=master, occupations=held, earned=5000)
    return Tab(client_for(master), made.get_absolute_url())


@pytest.fixture
def budgets(monkeypatch):
    """The work that each search is allowed."""
    allowed, begin = [], Search.__init__

    def counted(search, *work):
        begin(search, *work)
        allowed.append(search.work_left)

    monkeypatch.setattr(Search, "__init__", counted)
    return allowed


def test_twelve_problems_are_listed_briefly_and_each_remedy_ends_its_own(overworked):
    tasks = overworked.text("tasks")
    assert tasks.count(" more things.") == tasks.count("Give up Job") == 12
    assert tasks.count("It also needs") == 12 * 4
    assert "8 more problems will be listed as these are mended." in tasks
    buy = overworked.page.xpath("//button[@data-act='remedy'][starts-with(., 'Buy')]/@value")
    assert len(buy) == 12
    overworked.act("remedy", buy[0])
    assert "Job 0 needs" not in overworked.text("tasks")
    assert "Job 12 needs" in overworked.text("tasks")


def test_all_remedies_have_one_budget(overworked, budgets):
    overworked.set("age", "30")
    assert 0 < sum(budgets) <= MOST_WORK


def test_finish_for_me_has_one_budget_and_still_meets_every_occupation(overworked, budgets):
    assert "error" not in overworked.act("finish")
    assert budgets == [MOST_WORK]
    assert overworked.text("bar.problems") == ""
