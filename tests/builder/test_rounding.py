"""Rounding for the eye hides neither a limit nor a change."""

from fractions import Fraction

from characters.display.presentation import Presentation
from characters.models import Gear
from characters.storage.record import amend
from rules.character import Character, InventoryEntry
from rules.sheet import make_sheet
from tests.factories import CharacterFactory, starter_file
from tests.holders import tab_of


def load_of(mass):
    rows = (InventoryEntry(write_in="Sack", mass=Fraction(mass)),)
    sheet = make_sheet(starter_file(), Character(name="Ada", template="Human", inventory=rows))
    return next(each.text for each in Presentation(sheet).burden if each.key == "load")


def test_a_load_is_rounded_but_not_onto_a_step_of_encumbrance():
    masses = ("4.755", "9.996", "10.04", "20.04", "25.04")
    assert list(map(load_of, masses)) == ["4.8 kg", "9.996 kg", "10.04 kg", "20.04 kg", "25 kg"]


def test_a_change_too_small_for_the_sheet_to_show_is_still_told(table):
    rope = Gear.objects.get(game=table.game, name="Rope")
    amend(rope, table.master, {"mass": Fraction("4.755")})
    ada = CharacterFactory(game=table.game, owner=table.owner, inventory=[("Rope", "carried")])
    tab_of(ada).set("age", "20")
    amend(rope, table.master, {"mass": Fraction("4.761")})
    assert tab_of(ada).text("notices").count("4.755 kg → 4.761 kg") == 2  # the rope, and the load
