import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Membership, Weapon
from characters.operations.roles import change_role
from characters.storage.record import amend
from characters.web.lists import PAGE_SIZE
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for, id_of
from tests.games.helpers import crowd, get, post, url
from tests.tabs import Tab


def party(user, game, **view):
    return Tab(client_for(user), url("game", game), **view)


def names(tab, group):
    titles = tab.page.xpath(f"//*[@id='o-{group}']/li/article//h3")
    return [title.text_content() for title in titles]


@pytest.fixture
def ogre(table):
    return CharacterFactory(game=table.game, owner=table.master, name="Grull", template="Ogre")


def test_the_game_master_sees_the_party_and_their_own_apart(table, ogre):
    tab = party(table.master, table.game)
    assert (names(tab, "party"), names(tab, "others")) == (["Wren"], ["Grull"])
    assert tab.text(f"c{table.character.pk}.subtitle") == "Human · played by owner"
    assert tab.page.xpath(f"//a[@href='{table.character.get_absolute_url()}#master']")


def test_a_riders_card_gives_the_mounts_movement(table):
    horse = CharacterFactory(game=table.game, owner=table.master, template="Horse", npc=True)
    tab, numbers = party(table.master, table.game), f"c{table.character.pk}.numbers"
    assert "Ground6 m" in tab.text(numbers)
    amend(table.character, table.owner, {"rides": horse.pk})
    tab.catch_up()
    assert "Ground, mounted14 m" in tab.text(numbers)
    assert "Ground6 m" not in tab.text(numbers)
    tab.assert_fresh()


def test_the_party_is_in_the_order_of_every_list(table):
    for name in ("Zed", "Guard 10", "Éowa", "ash", "Guard 2"):
        CharacterFactory(game=table.game, owner=table.master, name=name)
    shown = names(party(table.master, table.game), "others")
    assert shown == ["ash", "Éowa", "Guard 2", "Guard 10", "Zed"]


def test_a_player_sees_another_only_with_open_sheets(table, ogre):
    tab = party(table.fellow, table.game)
    assert names(tab, "party") + names(tab, "others") == []
    amend(table.game, table.master, {"open_sheets": True})
    tab.catch_up()
    assert (names(tab, "party"), names(tab, "others")) == (["Wren"], [])
    assert not tab.page.xpath("//a[contains(@href, '#master')]")
    tab.assert_fresh()


def test_the_game_masters_character_is_shown_and_hidden_again(table, ogre):
    player, master = party(table.owner, table.game), party(table.master, table.game)
    assert post(table.owner, "show", ogre).status_code == 404
    assert post(table.owner, "show", table.character).status_code == 404
    for act, seen, button in (("show", ["Grull"], "Hide from"), ("hide", [], "Show to")):
        post(table.master, act, ogre)
        player.catch_up(), master.catch_up()
        assert names(player, "others") == seen
        assert master.text(f"c{ogre.pk}.shown") == f"{button} players"


def test_a_hidden_character_is_neither_explained_nor_in_a_reply(table, ogre):
    tab = party(table.owner, table.game)
    amend(ogre, table.master, {"name": "Grull the Worse"})
    reply = tab.client.get(tab.url, {"seen": tab.seen}).text
    assert reply.startswith("<data>")  # It swaps nothing.
    assert "Grull" not in reply
    assert get(table.owner, "game", table.game, explain=f"c{ogre.pk}.health").status_code == 404
    assert "Health" in get(table.master, "game", table.game, explain=f"c{ogre.pk}.health").text


def test_the_page_follows_edits_problems_the_catalogue_and_the_trash(table):
    tab, key = party(table.master, table.game), f"c{table.character.pk}"
    assert tab.catch_up() is None
    amend(table.character, table.owner, {f"abilities.{id_of(table.game, 'abilities', 'Law')}": 8})
    tab.catch_up()
    assert "budget" in tab.text(f"{key}.warnings")
    assert "Encumbrance" not in tab.text(f"{key}.numbers")
    amend(Weapon.objects.get(game=table.game, name="Sword"), table.master, {"mass": 200})
    tab.catch_up()
    assert tab.text(f"{key}.encumbrance") == "19"  # 200 kg, with room for 10
    CharacterFactory(game=table.game, owner=table.fellow, name="Ash")
    tab.catch_up()
    assert names(tab, "party") == ["Ash", "Wren"]
    amend(table.character, table.owner, {"trashed": True})
    tab.catch_up()
    assert names(tab, "party") == ["Ash"]
    tab.assert_fresh()


def test_the_page_follows_the_viewers_role(table):
    tab = party(table.owner, table.game)
    seat = table.game.memberships.get(user=table.owner)
    change_role(seat, Membership.Role.MASTER, (), table.master)
    tab.catch_up()
    assert (names(tab, "party"), names(tab, "others")) == ([], ["Wren"])
    assert tab.page.xpath("//article//a[text()='Waive or adjust']")
    tab.assert_fresh()


def test_a_crowd_is_paged_and_searched_with_the_party_first(table):
    crowd(table.game, table.master, PAGE_SIZE + 1)
    first = party(table.master, table.game)
    assert (names(first, "party"), len(names(first, "others"))) == (["Wren"], PAGE_SIZE - 1)
    assert len(names(party(table.master, table.game, page="2"), "others")) == 2
    assert names(party(table.master, table.game, q="07 GUARD"), "others") == ["Guard 07"]
    assert names(party(table.master, table.game, page="x"), "party") == ["Wren"]
    assert "No character" in party(table.master, table.game, q="\x00zz").text("empty")


def test_more_characters_take_no_more_queries(table):
    def queries():
        client = client_for(table.master)
        client.get(url("game", table.game))
        crowd(table.game, table.master, 1)
        with CaptureQueriesContext(connection) as made:
            client.get(url("game", table.game))
        return len(made)

    few = queries()
    crowd(table.game, table.master, 10)
    assert queries() <= few


def test_the_starter_game_shows_the_ready_made_and_only_ones_own(starter):
    mine = CharacterFactory(game=starter, name="Mine")
    CharacterFactory(game=starter, name="Theirs")
    tab = party(mine.owner, starter)
    assert names(tab, "party") == ["Mine"]
    assert "Dame Isaude of Thornmere" in names(tab, "others")
    assert tab.text("description") == " ".join(starter.description.split())
    for outsider in (None, UserFactory(is_staff=True)):
        assert names(party(outsider, starter), "party") == []


def test_outsiders_find_no_party_and_nobody_posts_to_it(table):
    assert get(table.stranger, "game", table.game).status_code == 404
    assert get(None, "game", table.game).status_code == 404
    assert post(table.master, "game", table.game, id="a", act="undo").status_code == 405
