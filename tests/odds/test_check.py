from dataclasses import replace

import pytest
from django.conf import settings
from django.urls import reverse
from lxml import html

from characters.storage.copier import add_entries, add_game
from characters.storage.record import amend
from characters.workers.checking import MOST_SHOWN
from rules.equipment import Gear, Weapon
from rules.flaws import MOST_STEPS
from rules.flaws.outclassed import MOST_COMPARISONS
from rules.game import Game
from rules.occupation import Occupation, Requirement
from rules.traits import Trait
from tests.factories import starter_file
from tests.fixtures import client_for

HUMAN, SWORD = starter_file().template["Human"], starter_file().item["Sword"]
MECH = replace(HUMAN, name="Mech", power=13, absorption=8)


def check(game, user):
    return html.fromstring(client_for(user).get(reverse("odds:balance", args=[game.pk])).text)


def listed(page):
    return page.xpath("//*[@class='findings']//li//b/text()")


@pytest.fixture
def flawed(table):
    entries = [
        MECH,
        Trait(name="Aura", restricted=True),
        Occupation(name="Sage", requires=(Requirement(any_of=("Law",), level=12),)),
        Gear(name="Cell", retired=True),
        Weapon(name="Laser", ammunition="Cell"),
        Weapon(name="Speck", size=16, sharpness=9),
        replace(SWORD, name="S-word", mass=2),
    ]
    return add_entries(table.game, entries, table.master)


def test_each_flaw_and_each_beaten_item_leads_to_pages_that_open(table, flawed):
    page = check(table.game, table.master)
    flaws = ["Mech", "Sage", "Speck", "Laser", "Aura", "Speck", "S-word"]
    assert listed(page) == [*flaws, "S-word", "Brigandine Coat"]
    assert "Merge into Sword" in page.text_content()
    client = client_for(table.master)
    for address in set(page.xpath("//*[@class='findings']//a/@href")):
        assert client.get(address).status_code == 200, address


def test_the_manual_states_the_real_limits():
    manual = (settings.BASE_DIR / "docs/worlds.md").read_text("utf-8")
    limits = f"{MOST_STEPS:,} steps", f"{MOST_COMPARISONS:,} comparisons", f"first {MOST_SHOWN}"
    assert [each for each in limits if each not in manual] == []


def test_a_template_over_the_budget_is_marked_so_and_is_no_bargain(table, flawed):
    row = check(table.game, table.owner).xpath("//tr[.//a='Mech']")[0]
    assert [tag.text for tag in row.find_class("tag")] == ["over budget"]


def test_a_mended_flaw_leaves_the_list(table, flawed):
    assert "Mech" in listed(check(table.game, table.master))
    mech = next(each for each in flawed if each.name == "Mech")
    amend(mech, table.master, {"playable": False})
    assert "Mech" not in listed(check(table.game, table.master))


def test_a_player_gets_the_chart_alone(table, flawed):
    page = check(table.game, table.owner)
    assert page.find_class("scatter")
    assert not page.find_class("findings")


def test_a_private_entry_is_not_checked_and_is_charted_only_for_its_owner(table):
    add_entries(table.game, [MECH], table.owner, owner=table.owner)
    assert "Mech" in check(table.game, table.owner).xpath("//tbody//a/text()")
    for other in (table.master, table.fellow):
        assert "Mech" not in check(table.game, other).text_content()


def test_a_game_without_templates_is_checked_and_a_long_list_is_counted(table):
    traits = tuple(Trait(name=f"Aura {n}", restricted=True) for n in range(103))
    page = check(add_game(Game(name="Bare", traits=traits), table.master), table.master)
    assert len(listed(page)) == 100
    assert "And 3 more" in page.text_content()
