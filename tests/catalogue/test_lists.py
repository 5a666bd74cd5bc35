"""What a game's lists show, and to whom."""

import pytest
from django.urls import reverse
from lxml import html

from characters.models import Item, Trait, Weapon
from characters.operations.entries import make_entry
from characters.storage.record import amend
from rules import equipment, traits
from tests.factories import GameFactory
from tests.fixtures import client_for


def listed(user, game, listed_in, **asked):
    address = reverse("catalogue:list", args=[game.pk, listed_in])
    return html.fromstring(client_for(user).get(address, asked).text)


def cells(page, name):
    (row,) = page.xpath("//tbody/tr[.//*[@class='title']=$name]", name=name)
    return {each.get("data-column"): each.xpath("normalize-space(*[1])") for each in row}


@pytest.fixture
def plain(table):
    """A game with no traits."""
    return GameFactory(name="Plain", master=table.master, players=[table.owner], traits=False)


def test_cost_and_traits_take_a_column_once_they_are_used(table, plain):
    Item.objects.filter(game=plain).update(cost=None)
    assert not {"cost", "traits"} & cells(listed(table.owner, plain, "weapons"), "Sword").keys()
    assert cells(listed(table.master, plain, "weapons"), "Sword")["cost"] == "–"
    make_entry(plain, traits.Trait(name="Loud", points=-1), table.master)
    rifle = equipment.Weapon(name="Rifle", reach=300, cost=40, traits=("Loud",), fixed_points=12)
    make_entry(plain, rifle, table.master)
    shown = cells(listed(table.owner, plain, "weapons"), "Rifle")
    assert (shown["cost"], shown["traits"], shown["price"]) == ("40", "Loud", "set 12 CP")


def test_only_a_row_that_one_may_edit_has_boxes(table):
    make_entry(table.game, equipment.Weapon(name="Gaff"), table.owner)
    edited = "//tr[.//*[@data-cell]]/@data-name"
    assert listed(table.owner, table.game, "weapons").xpath(edited) == ["Gaff"]
    assert listed(table.fellow, table.game, "weapons").xpath(edited) == []
    shared = Weapon.objects.filter(game=table.game, owner=None).values_list("name", flat=True)
    assert set(listed(table.master, table.game, "weapons").xpath(edited)) == set(shared)


def test_a_description_of_several_lines_has_no_box_to_flatten_it(table):
    make_entry(table.game, equipment.Gear(name="Map", description="North.\nSouth."), table.master)
    page = listed(table.master, table.game, "gear")
    assert page.xpath("//tr[@data-name='Map']//@data-cell") == [
        "name",
        "mass",
        "holds",
        "cost",
        "points",
    ]


def test_rows_come_again_only_once_something_has_changed(table):
    sword, master = Weapon.objects.get(game=table.game, name="Sword"), client_for(table.master)
    (seen,) = listed(table.master, table.game, "weapons").xpath("//tbody/@data-seen")
    address = reverse("catalogue:rows", args=[table.game.pk, "weapons"])
    asked = {"row": [sword.pk, 999_999, "x"], "seen": seen}
    assert master.get(address, asked).status_code == 204
    amend(sword, table.master, {"mass": 7})
    page = html.fromstring(f"<table>{master.get(address, asked).text}</table>")
    assert (len(page.xpath("//tr")), cells(page, "Sword")["mass"]) == (1, "7 kg")


def test_players_have_a_tab_for_traits_only_if_there_are_some(table, plain):
    def has_tab(user):
        return bool(listed(user, plain, "gear").xpath("//nav/a[.='Traits']"))

    assert (has_tab(table.master), has_tab(table.owner)) == (True, False)
    assert "named special rule" in listed(table.master, plain, "traits").text_content()
    make_entry(plain, traits.Trait(name="Loud"), table.master)
    assert has_tab(table.owner)


def test_traits_are_filtered_by_kind_and_effect_and_items_by_trait(table, plain):
    slow = traits.Trait(name="Slow", points=-3, effects=(traits.Effect(to="speed", amount=-1),))
    for each in (slow, traits.Trait(name="Fey", restricted=True, uses=2)):
        make_entry(plain, each, table.master)
    make_entry(plain, equipment.Gear(name="Fetters", traits=("Slow",)), table.master)

    def found(listed_in, **asked):
        return listed(table.owner, plain, listed_in, **asked).xpath("//*[@class='title']/text()")

    assert found("traits", kind="disability") == found("traits", effect="speed") == ["Slow"]
    assert found("traits", kind="restricted") == found("traits", kind="uses") == ["Fey"]
    assert found("gear", trait=Trait.objects.get(name="Slow").pk) == ["Fetters"]
