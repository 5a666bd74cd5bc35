from dataclasses import replace
from fractions import Fraction

from hypothesis import given, settings

from rules.character import InventoryEntry
from rules.equipment import Armor
from rules.fight.offense import Offense
from rules.sheet import make_sheet, untrained
from rules.suggest.worth import Worth
from rules.traits import Effect, Trait
from tests.rules.builders import sheet_of, weapon
from tests.rules.strategies import likely_games


def harm_dealt(sheet, weapon):
    return Worth(sheet).dealt(weapon)


def harm_stopped(sheet, armor):
    return Worth(sheet).stopped(armor)


def test_harm_dealt_is_the_better_of_a_quick_turn_and_a_powerful_one():
    # Even odds: 15 successes and 6 half successes in 36, at damage 10 against absorption 6.
    quick, powerful = Fraction(2 * (15 * 4 + 6 * 2), 36), Fraction(15 * 7 + 6 * 3, 36)
    assert harm_dealt(sheet_of(), weapon(power=2)) == quick > powerful
    # A difficult weapon attacks once, and 11 kg leave no speed for a powerful attack.
    assert harm_dealt(sheet_of(), weapon(power=2, strength=1)) == powerful
    assert harm_dealt(sheet_of(), weapon(power=2, strength=0, mass=11)) == quick / 2


def test_a_weapon_that_cannot_be_used_deals_nothing():
    assert [harm_dealt(sheet_of(), each) for each in (weapon(size=5), weapon(hands=3))] == [0, 0]


@settings(max_examples=50)
@given(likely_games)
def test_a_melee_weapons_harm_is_the_odds_panels_once_it_is_the_only_one(game):
    templates = tuple(replace(each, natural_weapons=()) for each in game.templates)
    game = replace(game, templates=templates)
    bare = replace(game.characters[0], inventory=(), lost={})
    sheet = make_sheet(game, bare)
    for each in game.weapons:
        each = replace(each, kind="melee", hands=0, reload_turns=0, shots=None, ammunition=None)
        row = InventoryEntry(item=each.name, state="primary")
        armed = make_sheet(replace(game, weapons=(each,)), replace(bare, inventory=(row,)))
        offense = Offense(armed, untrained(game, sheet.template))
        assert harm_dealt(sheet, each) == offense.harm(offense.opening()).number


def test_harm_stopped_counts_only_what_it_adds():
    mail = Armor(name="Mail", cover=3, absorption=3, special_against=("cutting",), special_bonus=1)
    plate = Armor(name="Plate", cover=5, absorption=5)
    assert harm_stopped(sheet_of(), mail) == Fraction(3, 6) * Fraction(3 + 4 + 3, 3)
    assert harm_stopped(sheet_of(rules={"special_armor": False}), mail) == Fraction(3, 2)
    assert harm_stopped(sheet_of(items=[(plate, "worn")]), mail) == Fraction(1, 6) * Fraction(10, 3)


def test_an_items_own_traits_count_once_and_replace_the_primary_weapons():
    effects = Effect(to="power", amount=2), Effect(to="absorption", amount=1)
    traits = [Trait(name=name, effects=effects) for name in ("Runes", "Fire")]
    runed, fiery = (weapon(name=each.name, traits=(each.name,)) for each in traits)
    bare = sheet_of(entries=traits)
    armed = sheet_of(entries=traits, items=[(fiery, "primary")])
    gifted = sheet_of(entries=traits, traits=("Runes",))
    harm = harm_dealt(bare, weapon(power=2))
    assert [harm_dealt(each, runed) for each in (bare, armed, gifted)] == [harm] * 3
    cloak = Armor(name="Cloak", cover=0, absorption=0, traits=("Runes",))
    assert [harm_stopped(each, cloak) for each in (bare, gifted)] == [1, 0]
