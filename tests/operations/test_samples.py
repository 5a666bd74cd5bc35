"""A release's sample content reaches the site's starter game, and older games, by following."""

import json
from dataclasses import replace

import pytest
from django.urls import reverse

from characters.models import Game, Gear, Notice, Weapon
from characters.operations import publishing, updates
from characters.operations.own_game import own_game_for
from characters.operations.publishing import latest, shipped_starter, starter_setting
from characters.operations.samples import offer_samples, starters_for
from characters.operations.starter import STARTER, load_starter
from characters.storage.copier import add_game
from characters.storage.editions import unpacked
from characters.storage.record import amend
from rules.gamefile.reader import read_game
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for
from tests.publishing.worlds import FIRST, take
from tests.released.test_released import RELEASES

OLD = replace(read_game((RELEASES[0] / "game.json").read_bytes())[0], characters=())


@pytest.fixture
def old_starter(db):
    stored = add_game(replace(OLD, name="Starter game"), None)
    Game.objects.filter(pk=stored.pk).update(starter=True)
    return load_starter()


@pytest.fixture
def next_release(monkeypatch, tmp_path):
    def release():
        file = json.loads(STARTER.read_bytes())
        file["gear"].append({"name": "Whetstone"})
        (tmp_path / STARTER.name).write_text(json.dumps(file))
        monkeypatch.setattr(publishing, "FIXTURES", tmp_path)
        monkeypatch.setattr(publishing, "STARTER", tmp_path / STARTER.name)

    return release


def follow(stored, publication, answers=None):
    take(stored, unpacked(latest(publication)), answers=answers)


def mended(stored):
    bow = Weapon.objects.get(game=stored, name="Short Bow")
    return Gear.objects.get(game=stored, name="Backpack").holds, str(bow.ammunition)


def test_a_new_site_follows_at_once_and_is_told_once_of_the_next_release(
    starter, admin_user, next_release
):
    offer_samples()
    assert (starters_for(starter), Notice.objects.count()) == ([], 0)
    next_release()
    offer_samples()
    offer_samples()
    assert admin_user.notices.count() == 1
    assert not Gear.objects.filter(name="Whetstone").exists()
    planned = updates.plan(starter, unpacked(latest(shipped_starter())))
    assert [(line.what, line.name) for line in planned.update.lines] == [("added", "Whetstone")]


def test_an_older_sites_staff_are_asked_once_and_may_ignore_it(
    old_starter, admin_user, next_release
):
    UserFactory()
    offer_samples()
    offer_samples()
    next_release()
    offer_samples()
    (notice,) = Notice.objects.all()
    assert notice.user == admin_user
    assert client_for(admin_user).get(notice.link).status_code == 200
    assert mended(old_starter) == (None, "None")


def test_a_game_master_need_not_wait_for_staff(old_starter):
    master = UserFactory()
    stored = add_game(OLD, master)
    follow(stored, starter_setting())
    page = client_for(master).get(reverse("exchange:import_list", args=[stored.pk, "gear"]))
    preview = reverse("following:update", args=[stored.pk, shipped_starter().identity])
    assert preview in page.text
    assert client_for(master).get(preview).status_code == 200
    follow(stored, shipped_starter())
    assert (mended(stored), starters_for(stored)) == ((15, "Arrow"), [])

    follow(old_starter, shipped_starter())
    follow(stored, starter_setting())
    assert not Gear.objects.filter(name__endswith="(2)").exists()
    assert not Weapon.objects.filter(name__endswith="(2)").exists()


def test_keeping_its_own_backpack_still_tells_an_older_game_what_it_holds(starter):
    offer_samples()
    stored = add_game(OLD, UserFactory())
    assert starters_for(stored) == [starter_setting()]
    backpack = Gear.objects.get(game=stored, name="Backpack")
    amend(backpack, None, {"mass": 7})
    theirs = Gear.objects.get(game=starter, name="Backpack")
    follow(stored, starter_setting(), {f"gear:{theirs.pk}": "ours"})
    backpack.refresh_from_db()
    assert (backpack.mass, mended(stored)) == (7, (15, "Arrow"))


def test_a_game_in_another_world_is_not_offered_the_starter(starter):
    assert starters_for(add_game(FIRST, UserFactory())) == []


def test_a_game_made_for_a_copy_follows_nothing_so_no_secret_link_goes_with_it(db):
    master = UserFactory()
    original = CharacterFactory(game=add_game(FIRST, master), owner=master)
    assert not own_game_for([original], UserFactory(), "Mine", False).followings.exists()
