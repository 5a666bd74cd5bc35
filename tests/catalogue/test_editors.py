import pytest
from django.urls import reverse

from characters.catalogue.rules_editor import ADVANCED, GROUPS
from characters.models import LISTS, Game
from rules.parts import kinds_of
from rules.ruleset import Ruleset
from tests.fixtures import client_for, id_of
from tests.tabs import Tab


@pytest.fixture
def edit(table):
    def open_entry(listed_in, name):
        entry = LISTS[listed_in].objects.get(game=table.game, name=name)
        return Tab(client_for(table.master), entry.get_absolute_url())

    return open_entry


@pytest.fixture
def options(table):
    return Tab(client_for(table.master), reverse("catalogue:rules", args=[table.game.pk]))


def test_every_option_is_on_the_form_with_a_line_of_help(options):
    assert sorted([*ADVANCED, *" ".join(GROUPS.values()).split()]) == sorted(kinds_of(Ruleset))
    for name in kinds_of(Ruleset):
        assert options.page.get_element_by_id(f"f-rules-{name}-help").text


def test_a_house_rule_is_marked_and_outlives_a_change_of_preset(options, table):
    options.set("rules.budget", "30")
    assert options.text("rules.budget.mark") == "House rule (usually 25 CP)"
    options.set("rules.preset", "hack-and-slash")
    assert (options.value("rules.budget"), options.text("house-rules")) == ("3000", "1 house rule")
    options.act("undo")
    assert Game.objects.get(pk=table.game.pk).ruleset == Ruleset.of(budget=30)


def test_an_option_out_of_use_keeps_its_value_and_is_no_house_rule(options):
    assert options.text("rules.sprinting.unused") == "Not in use"
    options.set("rules.sprinting", "yes")  # as an edit from before a change of preset would
    assert options.text("house-rules") == "no house rules"
    assert options.text("kept") == "Kept, but not in use: Sprinting."
    options.set("rules.preset", "blow-by-blow")
    assert (options.text("rules.sprinting.unused"), options.text("kept")) == ("", "")
    assert options.text("house-rules") == "1 house rule"


def test_options_that_clash_are_refused(options):
    assert "cannot be more than stop above" in options.set("rules.walk_above", "6")["error"]


def test_a_value_that_the_rules_later_rule_out_is_kept_and_flagged(options, open_tab, running):
    options.set("rules.fractions", "yes")
    open_tab().set(running, "1/2")
    options.set("rules.fractions", "")
    tab = open_tab()
    assert (tab.value(running), tab.text("bar.problems")) == ("½", "1 problem")


def test_a_new_weapon_is_priced_as_typed_with_advice_and_usability(table):
    client = client_for(table.master)
    new = reverse("catalogue:new", args=[table.game.pk, "weapons"])
    tab = Tab(client, client.post(new, {"name": "Gaff"}).url)
    for name, value in {"reach": "1", "sharpness": "1", "power": "2", "size": "8"}.items():
        tab.set(name, value)
    tab.set("mass", "1500 g")
    assert tab.text("bar.total") == "19 CP"  # 2 + 8 + 3·T(2)
    assert "300 g if sword-like" in tab.text("mass.note")  # the capacity at 8 + 2 − 5
    assert tab.text("strength.note") == "Suggested: 2."  # ⌈1.5 ÷ 0.5⌉ − 1
    fits = [tab.text(f"for.{id_of(table.game, 'templates', n)}") for n in ("Human", "Mouse")]
    assert fits == ["difficult", "too big"]


def test_armor_shows_its_mass_for_each_template(edit, table):
    human = id_of(table.game, "templates", "Human")
    assert edit("armor", "Chainmail Shirt").text(f"for.{human}") == "9 kg"  # 3% × 3 × 100 kg


def test_a_role_is_held_by_one_ability(edit):
    assert (
        "Running already has this role" in edit("abilities", "Yoga").set("role", "running")["error"]
    )


def test_an_occupations_requirements_can_be_changed(edit, table, tab):
    knight, yoga = edit("occupations", "Knight"), id_of(table.game, "abilities", "Yoga")
    knight.act("require", yoga)
    assert "at least one" in knight.set("requires.1000.any_of", "")["error"]
    tab.catch_up()
    assert "Yoga 1" in tab.text(f"occupations.{id_of(table.game, 'occupations', 'Knight')}.needs")


def test_the_editor_sees_who_a_change_affects_and_can_undo_it(edit):
    sword = edit("weapons", "Sword")
    sword.set("mass", "11")
    impact = sword.client.get(f"{sword.url}impact/", {"since": 0}).text
    assert "Wren" in impact
    assert "Encumbrance <b>0 → 1" in impact
    sword.act("undo_since", "0")
    assert sword.value("mass") == "1"


def test_a_house_rules_impact_is_shown(options):
    options.set("rules.budget", "20")
    assert "22 CP → 17 CP" in options.client.get(f"{options.url}impact/", {"since": 0}).text


def test_an_occupations_impact_names_those_who_hold_it(edit, tab, table):
    tab.set(f"occupations.{id_of(table.game, 'occupations', 'Knight')}", "yes")
    knight = edit("occupations", "Knight")
    knight.set("allowance", "1")
    impact = knight.client.get(f"{knight.url}impact/", {"since": 0}).text
    assert "Problem: equipment allowance <b>new" in impact
