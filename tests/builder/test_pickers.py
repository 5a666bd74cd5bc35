import pytest
from lxml import html

from characters.models import Weapon
from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of
from tests.tabs import Tab


def offers(tab, **asked):
    """The words of each row, by its item's name."""
    page = html.fromstring(f"<div>{tab.client.get(f'{tab.url}items/', asked).text}</div>")
    rows = page.xpath("//ul[contains(@class, 'wares')]/li[p]")
    return {row.findtext("p/b"): " ".join(" ".join(row.itertext()).split()) for row in rows}


def test_a_weapon_is_shown_as_this_character_would_use_it(tab, table):
    tab.set(f"abilities.{id_of(table.game, 'abilities', 'One-handed Weapons')}", "2")
    dagger = Weapon.objects.get(game=table.game, name="Dagger")
    row = offers(tab, q="DAGGER", kind="weapons")["Dagger"]
    # Agility 4 and 2 levels; the Human's power 8 and the dagger's 1.
    wanted = ("Attack 6", "Damage 9", "Sharpness 1", "Easy · One-handed Weapons +2", "300 g")
    assert [words for words in (*wanted, dagger.description) if words not in row] == []


def test_an_item_that_would_slow_says_so_before_it_is_taken(tab):
    assert "Actions 2 → 1" in offers(tab, q="saddle")["Saddle"]
    assert "→" not in offers(tab, q="chalk")["Chalk"]


def test_the_list_starts_with_what_fits(table):
    sprite = CharacterFactory(game=table.game, owner=table.owner, template="Sprite")
    first, second, *_ = offers(Tab(client_for(table.owner), sprite.get_absolute_url()))
    assert {first, second} == {"Sprite Needle", "Sprite Bow"}


def test_of_two_that_weigh_the_same_the_one_that_stops_more_is_first(tab):
    assert [*offers(tab, q="plate", kind="armor")][:2] == ["Plate Harness", "Plate Cuirass"]


def test_after_an_edit_the_same_rows_keep_their_order_with_new_numbers(tab, table):
    ids = [id_of(table.game, "items", name) for name in ("Chalk", "Dagger", "Club")]
    tab.act("take", ids[0])
    amend(Weapon.objects.get(pk=ids[2]), table.master, {"retired": True})
    rows = offers(tab, shown=[*ids, "junk"])
    assert [*rows] == ["Chalk", "Dagger"]
    assert "You have 1" in rows["Chalk"]


def test_a_weapon_that_is_owned_is_wielded_and_not_bought_again(tab, table):
    tab.set("inventory.0.state", "stored")
    tab.act("take", f"{id_of(table.game, 'items', 'Sword')} primary")
    assert [row.state for row in table.character.inventory.all()] == ["primary"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Healer’s", "Healer's Kit"), ("healers kit", "Healer's Kit"), ("lantren", "Lantern")],
)
def test_equipment_is_found_as_people_type_it(tab, typed, name):
    assert next(iter(offers(tab, q=typed))) == name


@pytest.mark.parametrize(
    ("shelf", "typed", "name"),
    [
        ("abilities", "stelth", "Stealth"),
        ("abilities", "disabilities", "Deaf"),
        ("occupations", "KNIGHT", "Knight"),
    ],
)
def test_abilities_and_occupations_are_a_search_away(tab, table, shelf, typed, name):
    found = tab.client.get(f"{tab.url}matches/", {"among": shelf, "q": typed}).text.split()
    assert str(id_of(table.game, shelf, name)) in found
    assert len(found) < 10


def test_abilities_that_are_called_for_come_first_and_say_by_what(tab, table):
    tab.set(f"occupations.{id_of(table.game, 'occupations', 'Smith')}", "yes")
    called = {"Craftsmanship": "Smith needs 3", "Strength": "Smith needs 1"}
    called["One-handed Weapons"] = "For Sword"
    ids = {str(id_of(table.game, "abilities", name)): why for name, why in called.items()}
    first = tab.page.get_element_by_id("o-group-abilities").xpath("*/*/@data-key")[:3]
    assert {pk: tab.text(f"abilities.{pk}.call") for pk in first} == ids


def test_a_weapon_that_is_owned_is_not_slowed_by_a_second_one(tab):
    tab.set("inventory.0.quantity", "10")  # 10 kg, the most that does not slow
    assert "Per turn 2" in offers(tab, q="sword")["Sword"]
    assert "Per turn 1" in offers(tab, q="dagger")["Dagger"]
