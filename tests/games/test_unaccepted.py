"""A player prices their private entries, so a game master is shown those that are in use."""

import pytest

from characters.models import Character, Trait
from characters.operations.entries import make_entry
from characters.operations.offers import offer_address
from characters.storage.record import amend
from rules import traits
from rules.equipment import Gear, Weapon
from tests.catalogue.removal.pages import words
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for
from tests.games.helpers import post_offer, url
from tests.holders import tab_of
from tests.tabs import Tab

MARK = "Not yet accepted by the game master"
MIGHT = traits.Trait(name="Might", effects=(traits.Effect(to="power", amount=5),))


def _cheat(game, owner):
    """Might is bought, and the Doom Hammer gives Dread. Nobody has the letter."""
    maul = Weapon(name="Doom Hammer", traits=("Dread",), fixed_points=1)
    entries = [MIGHT, traits.Trait(name="Dread", points=2), maul, Gear(name="Love letter")]
    made = {each.name: make_entry(game, each, owner, private=True) for each in entries}
    choices = {"name": "Bram", "traits": ("Might",), "inventory": ["Doom Hammer"]}
    return CharacterFactory(game=game, owner=owner, **choices), made


@pytest.fixture
def cheat(table):
    return _cheat(table.game, table.owner)


def test_the_party_page_and_the_sheet_name_them_until_they_are_accepted(table, cheat):
    bram, made = cheat
    party = Tab(client_for(table.master), url("game", table.game))
    shown = [(party, f"c{bram.pk}.unaccepted")]
    shown += [(tab_of(bram, user), "sheet.unaccepted") for user in (table.master, table.owner)]
    shown += [(tab_of(bram, table.master, "sheet/"), "sheet.unaccepted")]
    for tab, key in shown:
        told = tab.text(key)
        assert f"{MARK} Might: trait, 0 CP, Power +5" in told
        assert "Dread: trait, 2 CP" in told
        assert "Doom Hammer: weapon, set at 1 CP where the formula gives 2 CP, with Dread" in told
        assert "Love letter" not in told
    assert party.text(f"c{table.character.pk}.unaccepted") == ""
    for entry in (made["Might"], made["Doom Hammer"]):
        post_offer(table.owner, "offer", entry)
        post_offer(table.master, "accept", entry)
    for tab, key in shown:
        tab.catch_up()
        assert tab.text(key) == ""


def test_the_game_master_reads_what_a_character_has_and_nothing_else(table, cheat):
    bram, made = cheat
    master, fellow = client_for(table.master), client_for(table.fellow)
    for name in ("Might", "Dread", "Doom Hammer"):
        address = offer_address(made[name])
        assert address in master.get(url("game", table.game)).text
        page = master.get(address).text
        assert "You can accept it once they offer it" in page
        assert "Accept<" not in page
        assert fellow.get(address).status_code == 404
    assert "Price0 CP" in words(master.get(offer_address(made["Might"])))
    assert "By the formula2 CP" in words(master.get(offer_address(made["Doom Hammer"])))
    assert master.get(offer_address(made["Love letter"])).status_code == 404
    amend(bram, table.owner, {f"traits.{made['Might'].pk}": None})
    assert master.get(offer_address(Trait.objects.get(name="Might"))).status_code == 404


def test_other_players_and_share_links_are_not_told(table, cheat):
    bram, _ = cheat
    amend(table.game, table.master, {"open_sheets": True})
    Character.objects.filter(pk=bram.pk).update(share="token")
    for address in (url("game", table.game), f"{bram.get_absolute_url()}sheet/", "/s/token/"):
        page = client_for(table.fellow).get(address).text
        assert "Bram" in page
        assert MARK not in page


def test_nothing_is_marked_where_its_maker_is_the_game_master(table, starter):
    for game, owner in ((table.game, table.master), (starter, UserFactory())):
        assert tab_of(_cheat(game, owner)[0]).text("sheet.unaccepted") == ""
