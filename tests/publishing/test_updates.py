from dataclasses import replace

import pytest

from characters.exchange.gathering import game_file
from characters.models import Game, Gear, Weapon
from characters.operations import publishing, updates
from characters.storage.copier import add_game
from characters.storage.editions import unpacked
from characters.storage.record import amend
from rules import campaign, equipment
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from tests.factories import UserFactory
from tests.publishing.worlds import FIRST, edited, now, numbered, take, without

pytestmark = [pytest.mark.django_db, pytest.mark.database]


@pytest.fixture
def game():
    return add_game(FIRST, UserFactory())


def test_an_update_takes_the_authors_values_and_keeps_the_games(game):
    amend(Weapon.objects.get(game=game), None, {"reach": 60, "mass": 4})
    take(game, numbered(edited(FIRST, "weapons:w1", reach=70, attack=1), 2))
    rifle = now(game).item["Rifle"]
    assert (rifle.reach, rifle.mass, rifle.attack) == (60, 4, 1)


def test_undo_restores_names_that_were_traded_and_all_else(game):
    before = now(game)
    second = edited(FIRST, "gear:g1", name="Meanwhile")
    second = edited(edited(second, "gear:g2", name="Shot"), "gear:g1", name="Rope")
    second = without(edited(second, "abilities:a2", name="Firearms"), "notes:n2")
    second = replace(
        second,
        rules=replace(second.rules, budget=30),
        weapons=(*second.weapons, equipment.Weapon(key="w2", name="Gun", ability="Firearms")),
        notes=(campaign.Note(key="n0", name="Preface", shared=True, chapter=True), *second.notes),
    )
    taken = take(game, numbered(second, 2))
    after = now(game)
    assert (after.item["Rifle"].ammunition, after.item["Gun"].ability) == ("Rope", "Firearms")
    assert [each.name for each in after.chapters] == ["Preface", "The land"]
    assert after.rules.budget == 30

    assert updates.undo(taken, None) == ([], [])
    assert now(game) == before
    assert game.followings.get().number == 1


def test_a_games_own_file_goes_on_following(game):
    amend(Gear.objects.get(game=game, name="Rope"), None, {"name": "Line"})
    file = read_game(write_game(game_file(Game.objects.get(pk=game.pk), None)))[0]
    again = add_game(file, UserFactory())
    take(again, numbered(edited(FIRST, "gear:g2", mass=3), 2))
    assert {each.name: each.mass for each in now(again).gear} == {"Shot": 0, "Line": 3}


def test_a_staff_edit_to_the_starter_is_its_next_edition():
    setting = publishing.starter_setting()
    game = add_game(unpacked(publishing.latest(setting)), UserFactory())
    weapon = Weapon.objects.filter(game=setting.game).first()
    amend(weapon, None, {"reach": 7})
    edition = publishing.latest(setting)
    assert edition.number == publishing.latest(setting).number == 2
    [line] = updates.plan(game, unpacked(edition)).update.lines
    assert (line.name, [each.field for each in line.offers]) == (weapon.name, ["reach"])
