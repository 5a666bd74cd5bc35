import pytest

from characters.models import User
from tests.games.helpers import get, history, post, url


def invited(table, **data):
    post(table.master, "invite", table.game, **data)
    table.game.refresh_from_db()
    return table.game.invite


def test_only_the_game_master_makes_or_sees_the_link(table):
    assert post(table.owner, "invite", table.game).status_code == 404
    token = invited(table)
    assert f"http://testserver/join/{token}/" in get(table.master, "players", table.game).text
    assert token not in get(table.owner, "players", table.game).text
    assert token not in " ".join(history(table.game))
    assert post(table.owner, "revoke", table.game).status_code == 404


def test_the_link_uses_the_sites_address(table, settings):
    settings.SITE_URL, token = "https://mano.example", invited(table)
    assert f"https://mano.example/join/{token}/" in get(table.master, "players", table.game).text


def test_looking_joins_nobody_and_posting_joins_once(table):
    token = invited(table)
    assert "The Salt Road" in get(table.stranger, "join", token).text
    assert get(table.stranger, "game", table.game).status_code == 404
    for _ in range(2):
        assert post(table.stranger, "join", token, role="master").url == url("game", table.game)
    assert table.game.memberships.get(user=table.stranger).role == "player"
    assert history(table.game).count("stranger joined the game") == 1


def test_a_game_master_who_follows_their_own_link_stays_one(table):
    post(table.master, "join", invited(table))
    assert table.game.is_run_by(table.master)


def test_a_visitor_joins_without_being_asked_anything(table, client):
    link = url("join", invited(table))
    client.get(link)
    assert not User.objects.filter(is_visitor=True).exists()
    assert "You have joined The Salt Road." in client.post(link, follow=True).text


def test_a_site_without_visitors_comes_back_to_the_link_after_signing_in(table, settings):
    settings.VISITORS, token = False, invited(table)
    assert post(None, "join", token).url.endswith(f"?next=/join/{token}/")


def test_asking_twice_for_a_link_keeps_the_first(table):
    assert invited(table) == invited(table)


@pytest.mark.parametrize(("name", "data"), [("invite", {"replace": "yes"}), ("revoke", {})])
def test_a_replaced_or_revoked_link_says_so_and_admits_nobody(table, name, data):
    old = invited(table)
    post(table.master, name, table.game, **data)
    response = post(table.stranger, "join", old)
    assert (response.status_code, "replaced or revoked" in response.text) == (404, True)
    assert table.game.memberships.count() == 3


def test_an_archived_game_takes_no_new_players_until_it_is_unarchived(table):
    token = invited(table)
    post(table.master, "archive", table.game)
    assert post(table.stranger, "join", token).status_code == 403
    assert post(table.master, "invite", table.game, replace="yes").status_code == 400
    post(table.master, "unarchive", table.game)
    assert post(table.stranger, "join", token).url == url("game", table.game)
