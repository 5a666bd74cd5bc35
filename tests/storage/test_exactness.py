from dataclasses import replace
from fractions import Fraction

import pytest
from django.db import IntegrityError, transaction

from characters.models import Armor, Gear, Template, Weapon
from characters.storage.catalogue import catalogue_of
from characters.storage.copier import add_entries, add_game
from characters.storage.record import amend
from characters.storage.sheets import sheet_of, sheets_to_hand_out
from rules import equipment
from rules.gamefile.reader import read_game
from tests.factories import CharacterFactory, GameFactory, UserFactory, starter_file

THIRD = Fraction(1, 3)
pytestmark = [pytest.mark.django_db, pytest.mark.database]


def test_three_stored_thirds_make_one():
    game = GameFactory()
    add_entries(game, [equipment.Gear(name="Wedge", mass=THIRD)], None)
    character = CharacterFactory(game=game, inventory=[("Wedge", "carried", 3)])
    assert Gear.objects.get(name="Wedge").mass == THIRD
    assert sheet_of(character).load.number == 1


def test_none_is_not_stored_as_zero():
    game = GameFactory()
    weapons = [equipment.Weapon(name=name, sharpness=s) for name, s in (("A", None), ("B", 0))]
    add_entries(game, weapons, None)
    assert [Weapon.objects.get(name=name).sharpness for name in "AB"] == [None, 0]


def test_a_fraction_survives_inside_a_range_and_in_the_history():
    human = Template.objects.get(game=GameFactory(), name="Human")
    amend(human, None, {"height": (THIRD, 2)})
    assert human.height == human.changes.latest("pk").new == (THIRD, 2)


def test_a_float_is_never_stored():
    GameFactory()
    with pytest.raises(TypeError, match="exact numbers"):
        Gear.objects.update(mass=0.33)


def test_a_game_comes_back_from_the_database_as_it_went_in(settings):
    example, _ = read_game((settings.BASE_DIR / "tests/examples/game.json").read_bytes())
    for frozen in (example, starter_file()):
        stored = add_game(frozen, None)
        sheets = sheets_to_hand_out(stored.characters.order_by("pk"))
        shown = stored.characters.order_by("pk").values_list("shown", flat=True)
        pairs = zip(sheets, shown, strict=True)
        characters = tuple(replace(sheet.character, shown=each) for sheet, each in pairs)
        assert replace(catalogue_of(stored).game_with(), characters=characters) == frozen


def test_weapons_armor_and_gear_share_one_set_of_names_whatever_the_case():
    game = GameFactory()
    add_entries(game, [equipment.Weapon(name="Épée")], None)
    with pytest.raises(IntegrityError), transaction.atomic():
        Armor.objects.create(game=game, name="ÉPÉE", cover=1, absorption=1)


def test_a_private_name_that_meets_a_shared_one_gets_a_suffix():
    game, owner = GameFactory(), UserFactory()
    add_entries(game, [equipment.Gear(name="sword", mass=7)], owner, owner=owner)
    items = catalogue_of(game, owner).game_with().item
    assert (items["Sword"].mass, items["sword (2)"].mass) == (1, 7)
    assert "sword (2)" not in catalogue_of(game).game_with().item


def test_the_database_refuses_two_primary_weapons():
    character = CharacterFactory(inventory=[("Sword", "primary"), "Dagger"])
    with pytest.raises(IntegrityError), transaction.atomic():
        character.inventory.update(state="primary")
