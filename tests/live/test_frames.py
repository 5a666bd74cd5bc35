"""What a live page draws only once is never left stale: its tab is told to load again."""

import pytest
from playwright.sync_api import expect

from characters.operations.roles import change_role
from characters.storage.copier import add_entries
from characters.storage.record import amend
from rules.abilities import Ability
from tests.fixtures import client_for, saved, step
from tests.games.helpers import post, private_template
from tests.tabs import Tab


def promote(table):
    change_role(table.game.memberships.get(user=table.owner), "master", (), table.master)


def is_outdated(tab, state):
    return state["frame"] != tab.page.xpath("//@data-frame")[0]


@pytest.mark.parametrize(
    "happens",
    [
        promote,
        lambda table: post(table.master, "archive", table.game),
        lambda table: amend(table.game, table.master, {"name": "The Amber Road"}),
        lambda table: amend(table.game, table.master, {"rules.preset": "blow-by-blow"}),
        lambda table: add_entries(table.game, [Ability(name="Zither")], table.master),
    ],
    ids=["role", "archive", "name", "turn system", "ability to choose"],
)
def test_a_change_to_what_is_drawn_once_outdates_the_designer(table, happens):
    moth = private_template(table.game, table.owner)[0]
    tab = Tab(client_for(table.owner), moth.get_absolute_url())
    assert not is_outdated(tab, tab.set("name", "Moths"))
    happens(table)
    assert is_outdated(tab, tab.catch_up())


def test_the_options_page_is_not_outdated_by_its_own_edits(table):
    tab = Tab(client_for(table.master), f"{table.game.get_absolute_url()}options/")
    assert not is_outdated(tab, tab.set("name", "The Amber Road"))
    assert not is_outdated(tab, tab.set("rules.preset", "blow-by-blow"))


def test_an_outdated_page_loads_again_but_not_under_someone_who_is_typing(table, visit):
    page = visit(table.character.get_absolute_url(), table.owner)
    step(page, "Details")
    age = page.get_by_label("Age", exact=True)
    age.press("3")
    saved(page)
    promote(table)
    expect(page.locator("#notices")).to_contain_text("made you a game master")
    page.wait_for_timeout(600)
    page.keyboard.press("1")
    saved(page)
    age.blur()
    expect(page.get_by_text("Game master’s rulings")).to_be_visible()
    expect(age).to_have_value("31")
