"""A notice tells what others did, and gives no number that the sheet does not have."""

import pytest

from characters.models import Weapon
from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.holders import give, row_of, tab_of
from tests.live.pages import dismiss


@pytest.fixture
def horse(table):
    """Wren's player's own."""
    return CharacterFactory(game=table.game, owner=table.owner, name="Dapple", template="Horse")


def test_what_a_player_does_in_the_saddle_is_no_news_on_their_horse(table, tab, horse):
    mount = tab_of(horse)
    for press in (
        lambda: tab.act("mount", horse.pk),
        lambda: tab.set("inventory.0.quantity", "40"),
        lambda: give(tab, row_of(table.character, "Sword"), "party", "30"),
        lambda: tab.act("dismount"),
        lambda: tab.act("mount", horse.pk),
        lambda: mount.act("unseat", table.character.pk),
    ):
        assert "error" not in press()
        mount.catch_up()
        assert mount.text("notices") == ""


def test_another_players_rider_is_news_that_ones_own_does_not_wipe(table, tab, horse):
    other = CharacterFactory(game=table.game, owner=table.fellow, name="Finn", mass=50)
    tab_of(other).act("mount", horse.pk)
    assert "Load 0 kg → 50 kg" in tab_of(horse).text("notices")
    tab.act("mount", horse.pk)
    told = tab_of(horse).text("notices")
    assert "Finn, riding none → 50 kg" in told
    assert "Load was 0 kg" in told
    assert "Wren" not in told


def test_a_figure_that_its_player_has_since_moved_gives_no_stale_value(table, tab, open_tab):
    amend(Weapon.objects.get(game=table.game, name="Sword"), table.master, {"mass": 2})
    tab.set("inventory.0.quantity", "3")
    assert "Load was 1 kg" in tab.text("notices")
    assert tab.text("notices") == open_tab().text("notices")
    tab.act("undo")
    assert "Load 1 kg → 2 kg" in tab.text("notices")
    tab.set("inventory.0.quantity", "4")
    dismiss(tab)
    assert open_tab().text("notices") == ""


def test_a_problem_that_its_player_has_mended_is_no_longer_told(table, tab, running):
    tab.set(running, "1")
    amend(table.game, table.master, {"rules.max_level": 0})
    tab.catch_up()
    assert "Problem" in tab.text("notices")
    tab.set(running, "0")
    assert "Problem" not in tab.text("notices")


def test_a_players_own_change_from_another_page_is_no_news(table, tab, open_tab):
    amend(table.character, table.owner, {"earned": 5})
    assert open_tab().text("notices") == ""
