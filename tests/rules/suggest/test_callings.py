"""A suggested build looks like its occupation."""

from functools import cache

import pytest

from rules.equipment import Armor, Weapon
from rules.suggest.builds import natural_aim
from tests.rules.suggest.test_builds import GAME, PEACEFUL, built, person, wielded

JOBS = [job.name for job in GAME.occupations]
SPECIES = ("Human", "Elf", "Dwarf", "Halfling", "Goblin")


@cache
def people(job, species=SPECIES, seeds=4):
    starts = [person(job, template=each, earned=5 * (job == "Captain")) for each in species]
    return [built(one, natural_aim(GAME, one), seed) for one in starts for seed in range(seeds)]


def humans(job):
    return people(job, ("Human",), 20)


def items(sheet, kind):
    return [held.item for held in sheet.holdings if isinstance(held.item, kind)]


@pytest.mark.parametrize("job", JOBS)
def test_nobody_is_a_sprinter_or_has_a_second_weapon_without_a_reason(job):
    for sheet in people(job):
        assert sheet.ratings["Running"].levels == 0
        assert len(items(sheet, Weapon)) == 1 or wielded(sheet).kind != "melee"


@pytest.mark.parametrize("job", JOBS)
def test_the_body_is_covered_first_and_a_helmet_matches_it(job):
    for sheet in people(job):
        suit, *rest = items(sheet, Armor)
        assert (suit.cover > 1, suit.hands) == (True, 0)
        assert all(each.absorption <= suit.absorption + 1 for each in rest if not each.hands)


@pytest.mark.parametrize("job", ["Knight", "Captain"])
def test_a_knight_rides_and_has_a_knightly_weapon_with_a_shield_or_metal_armor(job):
    for sheet in humans(job):
        armor = items(sheet, Armor)
        assert wielded(sheet).name in ("Sword", "Mace", "Battle Axe")
        assert armor[0].absorption >= 3 or any(each.hands for each in armor)
        assert sheet.ratings["Riding"].levels >= 1
        assert sheet.ratings["One-handed Weapons"].levels >= 3


def test_a_hunter_has_a_bow_that_is_easy_to_draw_woodcraft_and_light_armor():
    for sheet in humans("Hunter"):
        bow = next(each for each in sheet.attacks if each.state == "primary")
        assert (bow.weapon.kind, bow.usability.grade) == ("bow", "easy")
        assert sheet.ratings["Detection"].levels + sheet.ratings["Stealth"].levels >= 3
        assert [each.name for each in items(sheet, Armor)] in (["Padded Jack"], ["Leather Jerkin"])


def test_an_elf_hunter_shoots_as_well_as_an_elf_dodges_and_has_a_sidearm_and_health():
    for sheet in people("Hunter", ("Elf",), 10):
        assert sheet.ratings["Marksmanship"].levels == 5
        assert [each.kind for each in items(sheet, Weapon)] == ["bow", "melee"]
        assert sheet.health.number >= 5


@pytest.mark.parametrize("job", PEACEFUL)
def test_a_trade_comes_first(job):
    trade = {name for each in GAME.occupation[job].requires for name in each.any_of}
    for sheet in people(job):
        levels = sheet.character.abilities
        rest = [n for name, n in levels.items() if name not in trade]
        assert max(levels.get(name, 0) for name in trade) > max(rest)
        assert len(items(sheet, Armor)) == 1


@pytest.mark.parametrize("job", ["Physician", "Scholar", "Minstrel", "Farmer"])
def test_peaceful_people_have_modest_arms_and_no_other_occupations_secrets(job):
    assert {wielded(sheet).name for sheet in humans(job)} == {"Club", "Dagger", "Quarterstaff"}
    for sheet in humans(job):
        assert not {"Stealth", "Piloting", "Regeneration"} & sheet.character.abilities.keys()
