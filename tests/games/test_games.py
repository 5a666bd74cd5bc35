from dataclasses import replace

import pytest

from characters.models import Game, Template, Weapon
from characters.storage.catalogue import catalogue_of
from characters.storage.record import amend
from tests.factories import starter_file
from tests.games.helpers import get, post, private_template


def start(user, source, preset="basic", name="Greywater"):
    return post(user, "new", name=name, preset=preset, source=source.pk if source else "")


def test_a_visitor_starts_a_game_from_a_preset_with_the_starter_catalogue(starter):
    response = start(None, starter, "hack-and-slash")
    game = Game.objects.get(name="Greywater")
    assert response.url == game.get_absolute_url()
    assert (game.ruleset.cp_unit, game.ruleset.house_rules) == (100, {})
    (seat,) = game.memberships.all()
    assert (seat.role, seat.user.is_visitor) == ("master", True)
    assert not game.characters.exists()
    same = {"name": "Greywater", "description": "", "rules": game.ruleset, "characters": ()}
    assert catalogue_of(game).game_with() == replace(starter_file(), **same)


def test_a_copy_has_the_shared_entries_and_house_rules_and_nothing_private(table):
    amend(table.game, table.master, {"rules.budget": 40, "open_sheets": True})
    private_template(table.game, table.owner)
    post(table.master, "invite", table.game)
    start(table.owner, table.game, "blow-by-blow")
    copy = Game.objects.get(name="Greywater")
    assert (copy.ruleset.preset, copy.ruleset.house_rules) == ("blow-by-blow", {"budget": 40})
    assert (copy.invite, copy.characters.count(), copy.memberships.count()) == (None, 0, 1)
    assert not Template.objects.filter(game=copy, name="Mothfolk").exists()
    amend(Weapon.objects.get(game=copy, name="Sword"), table.owner, {"mass": 5})
    assert Weapon.objects.get(game=table.game, name="Sword").mass == 1


def test_an_empty_game_lists_nothing_and_has_a_page(table):
    start(table.master, None)
    game = Game.objects.get(name="Greywater")
    assert not Template.objects.filter(game=game).exists()
    assert "Invite your players" in get(table.master, "game", game).text


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("name", " "),
        ("name", "x" * 101),
        ("preset", "chess"),
        ("source", "x"),
        ("source", "9" * 30),
    ],
)
def test_a_bad_field_is_named_and_the_rest_is_kept(table, field, value):
    data = {"name": "Greywater", "preset": "basic", "source": ""} | {field: value}
    form = post(table.master, "new", **data).context["form"]
    assert (list(form.errors), form["name"].value()) == ([field], data["name"])
    assert Game.objects.filter(starter=False).count() == 1


def test_a_game_that_one_cannot_see_is_neither_listed_nor_copied(table):
    assert "The Salt Road" in get(table.owner, "list").text
    for page in ("list", "new"):
        assert "The Salt Road" not in get(table.stranger, page).text
    assert "source" in start(table.stranger, table.game).context["form"].errors


def test_archiving_keeps_everything_and_is_the_game_masters_to_do(table, starter):
    assert post(table.owner, "archive", table.game).status_code == 404
    post(table.master, "archive", table.game)
    page = get(table.owner, "game", table.game).text
    assert "This game is archived" in page
    assert "Wren" in page
    assert "Unarchive The Salt Road" in get(table.master, "list").text
    post(table.master, "unarchive", table.game)
    assert "This game is archived" not in get(table.owner, "game", table.game).text


def test_even_staff_cannot_archive_the_starter_game_or_invite_to_it(starter, admin_user):
    for name in ("archive", "invite", "award"):
        assert post(admin_user, name, starter).status_code == 404
