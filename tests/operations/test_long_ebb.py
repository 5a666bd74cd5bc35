"""The Long Ebb, the second sample setting, is one that a group could play."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from characters.operations.starter import FIXTURES
from rules.advice import oddities
from rules.character import Character, InventoryEntry
from rules.equipment import Gear
from rules.fight.duel import duel
from rules.flaws import flaws_of
from rules.flaws.outclassed import compare_equipment
from rules.gamefile.reader import read_game
from rules.sheet import make_sheet, untrained
from rules.suggest.aims import natural_aim
from rules.suggest.builds import suggest
from tests.games.helpers import post

GAME, WARNINGS = read_game((FIXTURES / "long-ebb.json").read_bytes())
PLAYABLE = [template.name for template in GAME.templates if template.playable]
GUNS = [weapon for weapon in GAME.weapons if weapon.kind == "gun"]


def armed(name):
    weapon = GAME.item[name]
    rows = [InventoryEntry(item=name, state="primary")]
    rows += [InventoryEntry(item=weapon.ammunition, quantity=10)] if weapon.ammunition else []
    levels = {weapon.ability: 4, "Strength": 2}
    person = Character(name="Ada", template="Human", abilities=levels, inventory=tuple(rows))
    return make_sheet(GAME, person)


def fought(one, two, distance):
    return duel(armed(one), armed(two), margin=Fraction(1, 10), distance=distance)


def test_it_has_no_flaw_and_nothing_that_nobody_would_choose():
    assert (WARNINGS, flaws_of(GAME), compare_equipment(GAME).outclassed) == ([], [], [])
    assert [each.name for each in GAME.templates if any(oddities(untrained(GAME, each)))] == []


def test_it_has_enough_of_everything_and_all_is_described():
    assert (len(PLAYABLE), len(GAME.occupations)) == (5, 5)
    assert len(GAME.traits) >= 12
    assert GAME.template["Deckhand"].build_range == 0
    things = [*GAME.abilities, *GAME.traits, *GAME.templates, *GAME.occupations, *GAME.characters]
    assert [each.name for each in (*things, *GAME.item.values()) if not each.description] == []
    assert all(each.perquisites and each.emblem for each in GAME.occupations)
    assert all(item.cost for item in GAME.item.values())


def test_its_traits_show_each_way_of_having_one():
    for givers in (GAME.templates, GAME.occupations, GAME.weapons, GAME.armor, GAME.gear):
        assert any(each.traits for each in givers)
    prices = [trait.points for trait in GAME.traits if not trait.restricted]
    assert min(prices) < 0 < max(prices)
    assert any(trait.uses for trait in GAME.traits)


@pytest.mark.parametrize("template", PLAYABLE)
def test_every_species_has_a_finished_build_in_every_occupation(template):
    for occupation in GAME.occupation:
        blank = Character(name="Ada", template=template, occupations=(occupation,))
        sheet = make_sheet(GAME, suggest(GAME, blank, natural_aim(GAME, blank)).character)
        assert (list(sheet.problems), sheet.encumbrance.number) == ([], 0)
        assert 0 <= sheet.cp.remaining.number <= 1
        assert [a.usability.grade for a in sheet.attacks if a.state == "primary"] == ["easy"]


@pytest.mark.parametrize("gun", GUNS, ids=lambda gun: gun.name)
def test_a_marshal_can_afford_each_gun_and_a_fight_with_it_is_short(gun):
    assert gun.fixed_points <= GAME.occupation["Marshal"].allowance
    _, usual, _ = fought(gun.name, gun.name, distance=8).turns
    assert usual <= 6


def test_only_a_harpoon_puts_a_fit_human_out_with_one_hit():
    target = armed("Pry Bar")
    withstood = target.template.absorption + target.health.number
    assert [gun.name for gun in GUNS if gun.size + gun.power > withstood] == ["Harpoon Gun"]


def test_a_gun_rules_the_open_mud_and_a_pry_bar_a_corridor():
    assert fought("Service Pistol", "Pry Bar", distance=20).wins[0] > Fraction(2, 3)
    assert fought("Service Pistol", "Pry Bar", distance=0).wins[0] < Fraction(1, 2)


@pytest.mark.parametrize(("kilograms", "metres"), [(1000, 14), (1001, 7)])
def test_the_crawler_carries_a_tonne_at_25_km_an_hour_and_more_at_half_that(kilograms, metres):
    game = replace(GAME, gear=(*GAME.gear, Gear(name="Salvage", mass=kilograms)))
    laden = Character(name="It", template="Crawler", inventory=(InventoryEntry(item="Salvage"),))
    assert make_sheet(game, laden).movement.ground.number == metres


def test_a_game_started_from_it_has_the_first_evening_in_secret_and_its_cast(table):
    post(table.master, "new", name="Tuesdays", source="sample-long-ebb")
    game = table.master.memberships.get(game__name="Tuesdays").game
    assert [each.shared for each in game.notes.chapters()] == [True, True, False]
    evening = game.notes.get(shared=False).description
    cast = {re.sub(r" \d$", "", each.name) for each in game.characters.all()}
    assert len(cast) == 4
    assert all(f"**{name}" in evening for name in cast)
    assert [each.name for each in game.characters.filter(shown=True)] == ["Second Thoughts"]
    assert [each.name for each in GAME.characters if make_sheet(GAME, each).problems] == []
