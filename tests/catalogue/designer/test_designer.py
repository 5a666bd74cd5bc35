import pytest
from django.urls import reverse

from characters.models import Template
from tests.fixtures import client_for, id_of
from tests.tabs import Tab

NAMED = {"name": "Moorhen"}


@pytest.fixture
def design(client, starter):
    return lambda **form: Tab(client, client.post(reverse("designer:new"), NAMED | form).url)


def test_a_blank_template_has_no_hands_and_is_warned_of_health_1(design):
    tab = design()
    assert tab.text("bar.total") == tab.text("hands.price") == "−15 CP"
    assert "Health is 1" in tab.text("sheet.warnings")


def test_a_mass_suggests_attributes_from_the_size_guide(design):
    tab = design(mass="30 g")
    assert [tab.value(name) for name in ("power", "absorption", "agility")] == ["2", "2", "8"]


def test_a_bad_mass_is_explained_and_the_name_is_kept(client, starter):
    page = client.post(reverse("designer:new"), {"name": "Griffin", "mass": "heavy"}).text
    assert "is not a number" in page
    assert 'value="Griffin"' in page


def test_the_published_human_can_be_designed_part_by_part(design, starter):
    tab = design()
    tab.set("agility", "4")
    tab.set("absorption", "6")
    tab.act("add_ability", id_of(starter, "abilities", "Running"))
    tab.act("add_part", "natural_weapons")
    rows = {path.split(".")[0]: path.rsplit(".", 1)[0] for path in tab.controls()}
    tab.set(f"{rows['abilities']}.modifier", "2")
    for name, value in (("quantity", "2"), ("dexterity", "0"), ("free", "yes")):
        tab.set(f"{rows['natural_weapons']}.{name}", value)
    prices = ("agility.price", "absorption.price", f"{rows['abilities']}.cost", "bar.total")
    assert [tab.text(key) for key in prices] == ["−3 CP", "3 CP", "3 CP", "3 CP"]
    # Speed 2 still moves at encumbrance 1, which is up to twice the capacity of 10 kg.
    assert (tab.text("ground"), tab.text("most-carried")) == ("6 m", "20 kg")
    tab.assert_fresh()


def test_a_template_that_cannot_move_is_warned_of(design):
    tab = design()
    tab.set("speed", "0")
    assert "Cannot move" in tab.text("sheet.warnings")


def test_a_disability_cannot_go_below_0_and_an_ability_is_listed_once(design, starter):
    tab, lame = design(), id_of(starter, "abilities", "Lame")
    tab.act("add_ability", lame)
    assert "already" in tab.act("add_ability", lame)["error"]
    assert "from 0 to 4" in tab.set("abilities.1000.modifier", "-1")["error"]


def test_a_name_that_is_taken_is_refused_whatever_its_case(design):
    design(name="Épéiste")
    assert "already a “Épéiste”" in design().set("name", "ÉPÉISTE")["error"]


def test_a_copy_of_a_shared_template_is_private_and_leaves_the_original_alone(client, starter):
    human = id_of(starter, "templates", "Human")
    tab = Tab(client, client.post(reverse("designer:duplicate", args=[human])).url)
    assert (tab.value("name"), tab.text("bar.total")) == ("Human (2)", "3 CP")
    tab.set("power", "9")
    assert Template.objects.get(pk=human).power == 8
    assert "Human (2)" not in client_for(None).get(reverse("designer:list")).text


def test_a_deleted_template_stays_with_its_characters(table, tab):
    human, master = id_of(table.game, "templates", "Human"), client_for(table.master)
    master.post(reverse("designer:trash", args=[human]), follow=True)
    assert "Open Human" not in master.get(reverse("designer:list"), {"game": table.game.pk}).text
    tab.catch_up()
    assert tab.text("template.name") == "Human"
