"""A rename changes no number, and is told as one rename."""

from dataclasses import replace

import pytest
from django.urls import reverse

from characters.models import Ability, Character, Template, Weapon
from characters.storage.copier import overwrite_entries
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from rules.character import Waiver
from tests.factories import CharacterFactory, starter_file
from tests.fixtures import client_for, id_of
from tests.live.pages import lost_hands
from tests.tabs import Tab

HANDS = "Weapon Hands"


def limb(game, template):
    stored = Template.objects.get(game=game, name=template)
    return stored, f"natural_weapons.{stored.natural_weapons.get(name=HANDS).number}"


def sheet(character):
    return sheet_of(Character.objects.get(pk=character.pk))


@pytest.fixture
def maimed(table, tab):
    tab.set(lost_hands(tab), "1")
    assert sheet(table.character).body.hands == 1
    return table.character


def test_a_lost_limb_stays_lost(maimed, table, tab):
    total, (human, row) = sheet(maimed).cp.total.number, limb(table.game, "Human")
    amend(human, table.master, {f"{row}.name": "Fists"})
    now = sheet(maimed)
    assert (now.character.lost, now.cp.total.number) == ({"Fists": 1}, total)
    assert "invalid_value" not in {problem.code for problem in now.problems}
    tab.catch_up()
    assert tab.text("notices").count("→") == 1
    assert "Renamed, in Human “Weapon Hands” → “Fists”" in tab.text("notices")
    tab.act("undo")
    assert sheet(maimed).body.hands == 2


def test_it_follows_a_change_of_template_and_then_that_templates_renaming(maimed, table, tab):
    tab.act("template", id_of(table.game, "templates", "Elf"))
    for template, name in (("Human", "Fists"), ("Elf", "Fingers")):
        stored, row = limb(table.game, template)
        amend(stored, table.master, {f"{row}.name": name})
    assert sheet(maimed).character.lost == {"Fingers": 1}
    tab.act("undo")
    assert sheet(maimed).character.lost == {"Fists": 1}


def test_it_outlasts_an_import_that_overwrites_the_template(maimed, table):
    human = starter_file().template["Human"]
    longer = tuple(replace(each, reach=2) for each in human.natural_weapons)
    overwrite_entries(table.game, [replace(human, natural_weapons=longer)], table.master)
    assert sheet(maimed).body.hands == 1


def test_a_limb_that_the_template_loses_is_no_problem_and_comes_back_lost(maimed, table):
    human, row = limb(table.game, "Human")
    designer = Tab(client_for(table.master), human.get_absolute_url())
    designer.act("remove", row)
    assert sheet(maimed).character.lost == {}
    designer.act("undo")
    assert sheet(maimed).character.lost == {HANDS: 1}


@pytest.mark.parametrize(
    ("model", "name", "problem", "choices"),
    [
        (Ability, "Running", "level_limit", {"abilities": {"Running": 9}}),
        (
            Weapon,
            "Sword",
            "weapon_unusable",
            {"template": "Mouse", "inventory": [("Sword", "primary")]},
        ),
    ],
)
def test_a_waiver_goes_on_working(table, model, name, problem, choices):
    waiver = Waiver(problem=problem, about=name, note="Allowed")
    character = CharacterFactory(game=table.game, owner=table.owner, waivers=(waiver,), **choices)
    amend(model.objects.get(game=table.game, name=name), table.master, {"name": "Other"})
    assert [(p.about, p.waived) for p in sheet(character).findings if p.code == problem] == [
        ("Other", "Allowed")
    ]
    told = Tab(client_for(table.owner), character.get_absolute_url()).text("notices")
    assert (told.count("→"), f"Renamed “{name}” → “Other”" in told) == (1, True)


def test_a_weapon_drawn_in_play_stays_in_hand(table, tab):
    tab.act("take", id_of(table.game, "items", "Dagger"))
    play = Tab(client_for(table.owner), reverse("play:character", args=[table.character.pk]))
    play.act("wield", "primary Dagger")
    amend(Weapon.objects.get(game=table.game, name="Dagger"), table.master, {"name": "Dirk"})
    play.catch_up()
    assert play.page.xpath("//fieldset[legend='Primary']/*[@aria-pressed='true']/text()") == [
        "Dirk"
    ]
