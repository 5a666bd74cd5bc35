"""An entry starts with its name, and anyone can make equipment of their own."""

from fractions import Fraction

import pytest
from django.urls import reverse
from lxml import html

from characters.models import LISTS, Armor, Gear, Item, Weapon
from characters.operations.entries import make_entry
from characters.storage.book import setting_of
from characters.storage.copier import add_game
from characters.storage.record import amend
from characters.web import limits
from rules import equipment
from rules.game import Game
from tests.admin.pages import Form
from tests.factories import UserFactory, starter_file
from tests.fixtures import client_for
from tests.tabs import Tab


def make(client, game, listed_in, **data):
    if listed_in == "templates":
        return client.post(reverse("designer:new"), {"game": game.pk} | data)
    return client.post(reverse("catalogue:new", args=[game.pk, listed_in]), data)


def error_in(response):
    return html.fromstring(response.text).get_element_by_id("name-error")


def names_listed(client, address):
    return html.fromstring(client.get(address).text).xpath("//tbody//*[@class='title']/text()")


@pytest.mark.parametrize("listed_in", LISTS)
def test_an_entry_needs_a_name_of_its_own(table, listed_in):
    master, entries = client_for(table.master), LISTS[listed_in].objects.filter(game=table.game)
    before = entries.count()
    assert error_in(make(master, table.game, listed_in, name="  ")).text.strip()
    assert entries.count() == before
    made = make(master, table.game, listed_in, name="Élan Vital")
    assert (
        "already a “Élan Vital”"
        in error_in(make(master, table.game, listed_in, name="élan vital", sure="élan vital")).text
    )

    near = error_in(make(master, table.game, listed_in, name="Elan-vital"))
    assert near.xpath("a/@href") == [made.url]
    assert entries.count() == before + 1
    make(master, table.game, listed_in, name="Elan-vital", sure=near.xpath("input/@value")[0])
    assert entries.filter(name="Elan-vital").exists()


def test_a_yes_to_one_name_is_no_yes_to_another(table):
    refused = make(client_for(table.master), table.game, "gear", name="Swórd", sure="Spe-ar")
    assert "“Sword” among the weapons" in error_in(refused).text


def test_one_just_added_heads_the_list(table):
    master = client_for(table.master)
    back = make(master, table.game, "weapons", name="Yari", stay="")
    assert names_listed(master, back.url)[:2] == ["Yari", "Battle Axe"]


def test_a_player_copies_the_games_equipment_and_nothing_else(table):
    def copy(entry):
        address = reverse("catalogue:duplicate", args=[entry.listed_in, entry.pk])
        return client_for(table.owner).post(address).status_code

    assert copy(Weapon.objects.get(game=table.game, name="Sword")) == 302
    mine = Weapon.objects.get(owner=table.owner)
    assert (mine.name, mine.power) == ("Sword (2)", 2)
    retired = Weapon.objects.get(game=table.game, name="Whip")
    amend(retired, table.master, {"retired": True})
    anothers = make_entry(table.game, equipment.Weapon(name="Gaff"), table.fellow)
    trait = LISTS["traits"].objects.filter(game=table.game).first()
    assert [copy(each) for each in (retired, anothers, trait)] == [404, 404, 404]


def test_a_worlds_first_species_strikes_with_an_ability(table):
    game = add_game(Game(name="Bare", abilities=starter_file().abilities), table.master)
    make(client_for(table.master), game, "templates", name="Settler", plan="upright")
    game.refresh_from_db()
    (hands,) = setting_of(game).template["Settler"].natural_weapons
    assert hands.ability == "Unarmed Combat"


def test_renaming_is_questioned_when_near_and_refused_when_the_same(table):
    sword, spear = (Weapon.objects.get(game=table.game, name=n) for n in ("Sword", "Spear"))
    tab = Tab(client_for(table.master), spear.get_absolute_url())
    assert "question" not in (same := tab.set("name", "SWORD"))
    assert "already a “Sword”" in same["error"]
    held = tab.set("name", "S-word")
    assert (held["question"]["link"], tab.value("name")) == (sword.get_absolute_url(), "Spear")
    tab.agree(held)
    assert tab.value("name") == "S-word"
    assert "error" not in tab.set("name", "S word")  # That was settled.


def test_a_private_item_cannot_be_given_a_shared_name_and_so_a_number(table):
    player = client_for(table.owner)
    refused = error_in(make(player, table.game, "gear", name="sword"))
    assert "Sword" in names_listed(player, refused.xpath("a/@href")[0])
    tab = Tab(player, make(player, table.game, "gear", name="Hook").url)
    assert "already a “Sword”" in tab.set("name", "sword")["error"]


def test_a_players_item_is_theirs_alone(table):
    player = client_for(table.owner)
    page = make(player, table.game, "armor", name="Tin Hat").url
    hat = Armor.objects.get(name="Tin Hat", owner=table.owner)
    address = reverse("catalogue:list", args=[table.game.pk, "armor"])
    assert names_listed(player, address)[0] == "Tin Hat"
    assert table.character.get_absolute_url() in player.get(page).text
    for other in map(client_for, (table.master, table.fellow)):
        assert "Tin Hat" not in other.get(address).text
        assert "Tin Hat" not in other.get(f"{address}rows/", {"row": hat.pk}).text
        assert other.get(page).status_code == 404
        assert make(other, table.game, "armor", name="Tin-Hat").status_code == 302  # unquestioned
        Armor.objects.filter(name="Tin-Hat").delete()


@pytest.mark.parametrize("listed_in", ["abilities", "traits", "occupations"])
def test_only_a_game_master_makes_what_is_not_equipment(table, listed_in):
    assert make(client_for(table.owner), table.game, listed_in, name="Mine").status_code == 404


def test_a_visitor_designs_in_the_starter_game_within_the_limit(client, starter, monkeypatch):
    monkeypatch.setitem(limits.CREATIONS_AN_HOUR, "visitor", 1)
    make(client, starter, "weapons", name="Sword")
    assert not client.session.keys()  # A refused name makes no visitor.
    tab = Tab(client, make(client, starter, "weapons", name="Gaff").url)
    tab.set("reach", "2")
    assert tab.text("bar.total") == "4 CP"
    assert Weapon.objects.get(name="Gaff").owner.is_visitor
    assert make(client, starter, "weapons", name="Hook").status_code == 429
    assert not Item.objects.filter(name="Hook").exists()


def test_staff_add_to_the_starter_game_only_from_its_list(starter):
    staff = UserFactory(is_staff=True)
    make(client_for(staff), starter, "gear", name="Mine")
    make(client_for(staff), starter, "gear", name="Ours", listed="")
    assert [Gear.objects.get(name=name).owner for name in ("Mine", "Ours")] == [staff, None]


def test_a_player_resizes_the_games_gear_for_themselves(table):
    chest = make_entry(table.game, equipment.Gear(name="Trunk", mass=10, holds=40), table.master)
    address = reverse("catalogue:resize", args=[table.game.pk, "gear"])
    player = client_for(table.owner)
    player.post(address, Form(player, f"{address}?of={chest.pk}&to=6").values)
    made = Gear.objects.get(name="Trunk (size 6)")
    assert (made.owner, made.mass, made.holds) == (table.owner, 2, 8)  # 100 g to 500 g a point


def test_armor_is_resized_only_if_it_has_a_mass_of_its_own(table):
    address = reverse("catalogue:resize", args=[table.game.pk, "armor"])
    player, fitted = client_for(table.owner), equipment.Armor(name="Vest", cover=1, absorption=1)
    vest = make_entry(table.game, fitted, table.master)
    assert "fits any wearer" in player.get(address, {"of": vest.pk, "to": 6}).text
    lid = equipment.Armor(name="Lid", cover=1, absorption=1, mass=2)
    asked = f"{address}?of={make_entry(table.game, lid, table.master).pk}&to=6"
    player.post(address, Form(player, asked).values)
    assert Armor.objects.get(owner=table.owner).mass == Fraction(2, 5)
