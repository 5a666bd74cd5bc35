import pytest
from django.urls import reverse

from characters.display.presentation import Presentation
from characters.models import LISTS, Character, Game, Template
from characters.operations import leaving, own_game, roles
from characters.operations.entries import make_entry
from characters.storage.record import amend
from rules.equipment import Gear
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.games.helpers import fresh_sheet, get, history, post, post_offer, private_template
from tests.tabs import Tab


def numbers(character):
    shown = Presentation(fresh_sheet(character))
    return sorted((each.label, each.text) for each in shown.figures()), shown.warnings


def test_roles_change_but_a_game_keeps_a_game_master(table):
    game, master = table.game, table.master
    assert post(table.owner, "role", game, table.owner, role="master").status_code == 404
    assert post(master, "role", game, table.stranger, role="master").status_code == 404
    assert post(master, "role", game, table.owner, role="king").status_code == 400
    for refused in (
        post(master, "role", game, master, role="player"),
        post(master, "remove", game, master),
        post(master, "leave", game),
    ):
        assert (refused.status_code, "keeps a game master" in refused.text) == (400, True)
    post(master, "role", game, table.owner, role="master")
    post(master, "role", game, master, role="player")
    assert (game.is_run_by(table.owner), game.is_run_by(master)) == (True, False)
    assert history(game)[-2:] == ["owner is now a game master", "master is now a player"]


def test_the_list_of_players_names_only_the_characters_that_one_may_see(table):
    assert "Wren" in get(table.master, "players", table.game).text
    assert "Wren" not in get(table.fellow, "players", table.game).text
    assert get(table.stranger, "players", table.game).status_code == 404


def test_leaving_and_removing_ask_first_and_only_a_game_master_removes(table):
    assert get(table.owner, "leave", table.game).status_code == 200
    assert get(table.master, "remove", table.game, table.owner).status_code == 200
    assert post(table.fellow, "remove", table.game, table.owner).status_code == 404
    assert post(table.master, "remove", table.game, 10**30).status_code == 404
    assert post(None, "leave", table.game).status_code == 404
    assert table.game.memberships.count() == 3


@pytest.fixture(params=["leave", "remove", "remove one with very many characters"])
def part(request, table, monkeypatch):
    if "many" in request.param:
        monkeypatch.setattr(leaving, "MOST_UNDER_LOCK", 0)

    def run():
        if request.param == "leave":
            return post(table.owner, "leave", table.game)
        return post(table.master, "remove", table.game, table.owner)

    return run


@pytest.fixture
def moth(table):
    """A character made of private entries."""
    private_template(table.game, table.owner)
    make_entry(table.game, Gear(name="Lamp glass", mass=30), table.owner)
    choices = {"template": "Mothfolk", "inventory": ["Lamp glass"], "notes": "Fears candles"}
    return CharacterFactory(game=table.game, owner=table.owner, name="Luna", **choices)


@pytest.mark.database
def test_the_player_keeps_copies_in_a_game_of_their_own(table, moth, part):
    private_template(table.game, table.owner, "Sketch", "Doodling")
    amend(table.character, table.owner, {"trashed": True})
    before = numbers(moth)
    part()
    own = Game.objects.run_by(table.owner).get()
    luna, wren = table.owner.characters.order_by("name")
    assert (luna.game, luna.notes, wren.game, wren.trashed) == (own, "Fears candles", own, True)
    assert numbers(luna) == before
    assert Template.objects.editable_by(table.owner).filter(game=own, name="Sketch").exists()
    assert part().status_code == 404
    assert Game.objects.run_by(table.owner).count() == 1


def test_the_player_loses_all_access_and_their_share_links_end(table, moth, part):
    Character.objects.filter(pk=moth.pk).update(share="a")
    Template.objects.filter(pk=moth.template_id).update(share="b")
    part()
    for model in (Character, *LISTS.values()):
        assert not model.objects.visible_to(table.owner).filter(game=table.game).exists()
    assert get(table.owner, "game", table.game).status_code == 404
    assert client_for(table.owner).get(moth.get_absolute_url()).status_code == 404
    assert not Character.objects.filter(share="a")
    assert not Template.objects.filter(share="b")


@pytest.mark.database
def test_the_game_master_keeps_the_originals_whole_with_their_history(table, moth, part):
    dropped, _ = private_template(table.game, table.owner, "Caterpillar", "Munching")
    amend(moth, table.owner, {"template": dropped.pk})
    as_caterpillar = moth.revision
    amend(moth, table.owner, {"template": Template.objects.get(name="Mothfolk").pk})
    before, party = numbers(moth), Tab(client_for(table.master), table.game.get_absolute_url())
    part()
    party.catch_up()
    party.assert_fresh()
    assert (party.text("party"), "Luna" in party.text("others")) == ("", True)
    assert numbers(moth) == before
    assert "owner" in history(moth)[-1]
    builder = Tab(client_for(table.master), moth.get_absolute_url())
    assert "error" not in builder.act("restore", as_caterpillar)
    assert fresh_sheet(moth).template.name == "Caterpillar"
    for user in (table.master, table.fellow):
        listed = client_for(user).get(reverse("designer:list"), {"game": table.game.pk})
        assert "Caterpillar" not in listed.text


def test_a_character_of_shared_entries_simply_passes_to_the_game(table, part):
    before = numbers(table.character)
    part()
    table.character.refresh_from_db()
    assert (table.character.owner, numbers(table.character)) == (None, before)
    assert table.character.is_editable_by(table.master)
    assert not Character.objects.visible_to(table.fellow).filter(pk=table.character.pk).exists()


def test_an_offer_ends_when_its_player_goes(table, moth, part):
    post_offer(table.owner, "offer", moth.template)
    part()
    assert "Look it over" not in get(table.master, "game", table.game).text
    post_offer(table.master, "accept", moth.template)
    assert not Template.objects.filter(game=table.game, owner=None, name="Mothfolk").exists()


def test_someone_who_made_nothing_leaves_without_a_game(table):
    assert post(table.fellow, "leave", table.game).url == reverse("games:list")
    assert not table.fellow.memberships.exists()


def test_removing_can_end_the_link_that_they_came_by(table):
    post(table.master, "invite", table.game)
    table.game.refresh_from_db()
    post(table.master, "remove", table.game, table.owner, replace="yes")
    assert post(table.owner, "join", table.game.invite).status_code == 404


def test_a_last_game_master_who_tries_to_leave_gets_no_copies(table, monkeypatch):
    monkeypatch.setattr(leaving, "MOST_UNDER_LOCK", 0)
    CharacterFactory(game=table.game, owner=table.master)
    assert "always keeps a game master" in post(table.master, "leave", table.game).text
    assert list(Game.objects.run_by(table.master)) == [table.game]


def test_a_role_does_not_change_if_it_would_move_too_many_characters(table, monkeypatch):
    monkeypatch.setattr(roles, "MOST_AFFECTED", 1)
    CharacterFactory(game=table.game, owner=table.owner)
    assert "over 1 characters" in get(table.master, "role", table.game, table.owner).text
    assert post(table.master, "role", table.game, table.owner, role="master").status_code == 400
    assert not table.game.is_run_by(table.owner)


def test_the_game_masters_are_told_who_left_and_what_stays(table):
    table.fellow.memberships.update(role="master")
    post(table.owner, "leave", table.game)
    for master in (table.master, table.fellow):
        assert master.notices.get().words == f"owner left {table.game}. You now look after Wren."


@pytest.fixture
def edit_while_copying(table, monkeypatch):
    """Another tab saves an age just after the first few copies have been read."""

    def arrange(*ages):
        waiting, add_game = list(ages), own_game.add_game

        def late(*args, **options):
            if waiting:
                amend(table.character, table.owner, {"age": waiting.pop(0)})
            return add_game(*args, **options)

        monkeypatch.setattr(own_game, "add_game", late)

    return arrange


@pytest.mark.database
def test_an_edit_that_lands_while_they_leave_is_in_their_copy(table, part, edit_while_copying):
    edit_while_copying("31")
    part()
    assert table.owner.characters.get().age == "31"
    assert Game.objects.run_by(table.owner).count() == 1


def test_many_characters_that_keep_changing_stay_put(table, monkeypatch, edit_while_copying):
    monkeypatch.setattr(leaving, "MOST_UNDER_LOCK", 0)
    edit_while_copying("31", "32")
    assert "are being edited" in post(table.owner, "leave", table.game).text
    assert [seat.game for seat in table.owner.memberships.all()] == [table.game]
