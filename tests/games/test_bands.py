from itertools import combinations

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from characters.games import bands
from characters.models import Character, Occupation, Template, User, Weapon
from characters.storage.record import amend
from tests.accessibility import faults
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of
from tests.games.helpers import fresh_sheet, get, post, private_template, url


def asking(game, template="Goblin", occupation=None, **data):
    ids = {
        "template": id_of(game, "templates", template) if isinstance(template, str) else template,
        "occupation": id_of(game, "occupations", occupation) if occupation else "",
    }
    return {"aim": "melee", "budget": "20", "size": "3", "name": ""} | ids | data


def make(table, **data):
    return post(table.master, "band", table.game, **asking(table.game, **data))


def members(game):
    return list(Character.objects.filter(game=game, npc=True, owner__isnull=False).order_by("pk"))


def test_six_goblins_are_legal_tagged_hidden_and_all_different(table):
    reply = make(table, occupation="Robber", size="6")
    made = members(table.game)
    assert [each.name for each in made] == [f"Goblin Robber {n}" for n in range(1, 7)]
    assert {(each.owner, each.shown) for each in made} == {(table.master, False)}
    sheets = [fresh_sheet(each) for each in made]
    assert {(s.cp.total.number, s.problems, s.character.tags) for s in sheets} == {
        (20, (), ("Goblin Robber",))
    }
    builds = [(sheet.character.abilities, sheet.character.inventory) for sheet in sheets]
    assert all(one != two for one, two in combinations(builds, 2))
    shown = client_for(table.master).get(reply.url)
    assert [each.card.subject for each in shown.context["members"]] == made


def test_names_go_around_those_that_are_there_even_in_the_trash(table):
    CharacterFactory(game=table.game, owner=table.owner, name="grik, THE LESSER 1")
    trashed = CharacterFactory(game=table.game, owner=table.master, name="Grik, the lesser 3")
    amend(trashed, table.master, {"trashed": True})
    make(table, name="Grik, the lesser", size="2")
    made = members(table.game)
    assert [each.name for each in made] == ["Grik, the lesser 2", "Grik, the lesser 4"]
    assert fresh_sheet(made[0]).character.tags == ("Grik the lesser",)


def test_the_budget_is_typed_in_the_games_cp(table):
    amend(table.game, table.master, {"rules.cp_unit": 100})
    assert 'value="2500"' in get(table.master, "band", table.game).text
    make(table, budget="1200 CP", size="1")
    assert fresh_sheet(members(table.game)[0]).cp.total.number == 12


@pytest.mark.parametrize(
    ("data", "field", "words"),
    [
        ({"budget": "7"}, "budget", "The least it takes is 8 CP"),
        ({"budget": ""}, "budget", "Enter a number"),
        ({"size": "21"}, "size", "from 1 to 20"),
        ({"name": "x" * 41}, "name", "at most 40 characters"),
        ({"template": 0}, "template", "no longer offered"),
        ({"occupation": "Captain"}, "occupation", "no longer offered"),
        ({"template": "Automaton", "occupation": "Sailor"}, "occupation", "Swimming 1"),
        ({"aim": "magic"}, "aim", "valid choice"),
    ],
)
def test_a_refusal_is_at_its_field_and_keeps_what_was_typed(table, data, field, words):
    typed = {"name": "<b>Raiders"} | data
    reply = make(table, **typed)
    errors = reply.context["form"].errors
    assert (list(errors), members(table.game)) == ([field], [])
    assert words in reply.text
    assert f'value="{typed["name"]}"'.replace("<", "&lt;").replace(">", "&gt;") in reply.text


def test_retired_entries_and_other_peoples_private_ones_are_not_offered(table):
    for model, name in ((Template, "Ogre"), (Occupation, "Smith")):
        amend(model.objects.get(game=table.game, name=name), table.master, {"retired": True})
    private_template(table.game, table.owner)
    page = get(table.master, "band", table.game).text
    assert [name for name in ("Goblin", "Ogre", "Smith", "Mothfolk") if name in page] == ["Goblin"]


def test_an_archived_game_takes_no_band(table):
    amend(table.game, table.master, {"archived": True})
    assert "is archived" in make(table).text
    assert members(table.game) == []


def test_a_change_to_the_game_meanwhile_makes_nobody(table, monkeypatch):
    def renaming(request):
        cleaver = Weapon.objects.get(game=table.game, name="Goblin Cleaver")
        amend(cleaver, table.master, {"name": "Chopper"})
        return request.user

    monkeypatch.setattr(bands, "creator", renaming)
    assert "The game changed just now" in make(table).text
    assert members(table.game) == []


def test_in_the_starter_game_a_newcomer_makes_a_band_that_is_theirs_alone(starter):
    assert post(None, "band", starter, **asking(starter, budget="1")).status_code == 200
    assert not User.objects.exists()
    client = client_for(None)
    reply = client.post(url("band", starter), asking(starter))
    assert "Goblin 3" in client.get(reply.url).text
    assert "Goblin 3" not in client_for(None).get(reply.url).text


def test_trashing_takes_only_ones_own_game_masters_characters(table):
    make(table)
    *two, spared = members(table.game)
    post(table.master, "disband", table.game, made=[c.pk for c in (*two, table.character)])
    assert list(Character.objects.filter(trashed=True).order_by("pk")) == two
    assert spared.name in client_for(table.master).get(reverse("builder:list")).text


def test_a_game_master_makes_a_band_on_a_phone_and_thinks_better_of_it(visit, table):
    page = visit(url("band", table.game), table.master, phone=True)
    page.get_by_label("Template").select_option(label="Bear (36 CP)")
    page.get_by_role("button", name="Make the band").click()
    expect(page.get_by_label("CP each")).to_be_focused()
    expect(page.get_by_text("The least it takes is 36 CP")).to_be_in_viewport()
    page.get_by_label("CP each").fill("40")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=2)).to_have_text([f"Bear {n}" for n in range(1, 7)])
    assert faults(page) == []
    page.get_by_role("button", name="Trash these").click()
    expect(page.get_by_text("6 characters went to the trash.")).to_be_visible()
    expect(page.get_by_label("CP each")).to_have_value("40")
