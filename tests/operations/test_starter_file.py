"""The starter game is one that a group could play."""

from dataclasses import replace
from pathlib import Path

import pytest

from rules.advice import oddities
from rules.character import Character, InventoryEntry
from rules.equipment import Gear
from rules.gamefile.reader import read_game
from rules.sheet import make_sheet, untrained
from rules.tables import MATERIALS
from tests.rules.builders import HUMAN

GAME, WARNINGS = read_game((Path(__file__).parents[2] / "fixtures/starter.json").read_bytes())
PLAYABLE = [template.name for template in GAME.templates if template.playable]


def equipped(template, weapon, armor=None, **choices):
    inventory = [InventoryEntry(item=weapon.name, state="primary")]
    inventory += [InventoryEntry(item=armor.name, state="worn")] if armor else []
    character = Character(name="Ada", template=template, inventory=tuple(inventory), **choices)
    return make_sheet(GAME, character)


def fights_well(sheet):
    easy = sheet.attacks[-1].usability.grade == "easy"
    return easy and not sheet.problems and not sheet.encumbrance.number


def names(things):
    return {thing.name for thing in things}


def test_it_reads_without_warnings_and_has_no_house_rules():
    assert (GAME.name, WARNINGS, GAME.rules.house_rules) == ("Starter game", [], {})


def test_it_credits_the_authors_and_says_what_is_sample_content():
    assert "Seth and Benjamin Galbraith" in GAME.description
    assert "sample content" in GAME.description


def test_it_has_enough_of_everything():
    least = {"templates": 12, "occupations": 10, "weapons": 30, "gear": 25, "characters": 4}
    assert [key for key, count in least.items() if len(getattr(GAME, key)) < count] == []
    assert len({weapon.size for weapon in GAME.weapons}) >= 4


def test_everything_has_a_description():
    things = [*GAME.abilities, *GAME.templates, *GAME.occupations, *GAME.item.values()]
    things += GAME.traits
    things += [part for t in GAME.templates for part in (*t.natural_weapons, *t.natural_armor)]
    assert [thing.name for thing in (*things, *GAME.characters) if not thing.description] == []


def test_it_has_the_usual_abilities():
    athletic = "Acrobatics, Climbing, Dance, Flight, Running, Stamina, Strength, Swimming, Yoga"
    disabilities = "Deaf, Farsighted, Ignorant, Lame, Nearsighted"
    others = (
        "Marksmanship, One-handed Weapons, Thrown Weapons, Two-handed Weapons, Unarmed Combat, "
        "Acting, Agriculture, Animal Handling, Art, Cooking, Craftsmanship, Detection, Language, "
        "Law, Medicine, Music, Piloting, Regeneration, Science, Sleight of Hand, Stealth, "
        "Teaching, Riding, Driving"
    )
    assert names(a for a in GAME.abilities if a.athletic) == set(athletic.split(", "))
    assert names(a for a in GAME.abilities if a.disability) == set(disabilities.split(", "))
    assert names(GAME.abilities) == set(f"{athletic}, {disabilities}, {others}".split(", "))
    assert {a.role: a.name for a in GAME.abilities if a.role} == {
        "running": "Running",
        "swimming": "Swimming",
        "flying": "Flight",
        "strength": "Strength",
        "lame": "Lame",
        "riding": "Riding",
        "handling": "Animal Handling",
        "driving": "Driving",
    }
    assert (GAME.ability["Flight"].restricted, GAME.ability["Flight"].surcharge) == (True, 5)


def test_the_human_is_as_published():
    human = GAME.template["Human"]
    limbs = tuple(replace(limb, description="") for limb in human.natural_weapons)
    assert replace(human, description="", natural_weapons=limbs) == HUMAN
    assert untrained(GAME, human).cp.total.number == 3


def test_its_traits_show_each_way_of_having_one():
    def given_by(entries):
        return [GAME.trait[name] for each in entries for name in each.traits]

    prices = [trait.points for trait in GAME.traits if not trait.restricted]
    assert min(prices) < 0 < max(prices)
    assert any(trait.uses for trait in given_by(GAME.gear))
    assert given_by(GAME.occupations)
    assert given_by(GAME.template[name] for name in PLAYABLE)


def test_the_knight_and_the_robber_are_as_the_wiki_has_them():
    knight, robber = GAME.occupation["Knight"], GAME.occupation["Robber"]
    armed = "One-handed Weapons, Two-handed Weapons, Thrown Weapons or Marksmanship"
    assert ([str(need) for need in knight.requires], knight.allowance) == (
        ["Law 3", f"{armed} 2"],
        50,
    )
    assert [str(need) for need in robber.requires] == ["Stealth 2", f"{armed} 1"]


def test_there_are_flyers_swimmers_and_a_machine_from_mouse_to_elephant():
    members = [untrained(GAME, template) for template in GAME.templates]
    assert any(member.movement.air.number for member in members)
    assert any(member.movement.water.number > member.movement.ground.number for member in members)
    assert any(template.build_range == 0 for template in GAME.templates)
    by_power = sorted(GAME.templates, key=lambda template: template.power)
    assert (by_power[0].name, by_power[-1].name) == ("Mouse", "Elephant")


@pytest.mark.parametrize("material", MATERIALS)
def test_each_armor_material_is_a_piece(material):
    pieces = [piece for piece in GAME.armor if piece.name.startswith(material)]
    assert MATERIALS[material] in [(piece.mass_percent, piece.absorption) for piece in pieces]


def test_there_are_helmets_and_shields():
    assert (GAME.item["Kettle Helmet"].cover, GAME.item["Round Shield"].hands) == (1, 1)


@pytest.mark.parametrize("name", GAME.template)
def test_every_template_can_move_and_is_not_odd(name):
    member = untrained(GAME, GAME.template[name])
    assert member.movement.travels
    assert list(oddities(member)) == []


@pytest.mark.parametrize("name", PLAYABLE)
def test_every_playable_template_has_a_legal_build_with_a_weapon_of_its_size(name):
    made_for_it = [weapon for weapon in GAME.weapons if weapon.size == GAME.template[name].power]
    builds = [equipped(name, weapon, abilities={weapon.ability: 3}) for weapon in made_for_it]
    assert any(fights_well(build) for build in builds)


@pytest.mark.parametrize("name", GAME.occupation)
def test_each_allowance_buys_a_fitting_weapon_and_armor(name):
    occupation = GAME.occupation[name]
    levels = {need.any_of[0]: need.level for need in occupation.requires}
    choices = {"abilities": levels, "occupations": (name,), "earned": int(not occupation.starting)}
    trained = [weapon for weapon in GAME.weapons if weapon.ability in levels] or GAME.weapons
    assert occupation.allowance
    assert any(
        fights_well(equipped("Human", weapon, armor, **choices))
        for weapon in trained
        if weapon.size == 8 and weapon.sharpness is not None
        for armor in GAME.armor
        if armor.cover >= 2 and armor.absorption >= 2
    )


@pytest.mark.parametrize("name", [weapon.name for weapon in GAME.weapons])
def test_some_playable_template_with_strength_3_finds_each_weapon_easy(name):
    builds = [equipped(each, GAME.item[name], abilities={"Strength": 3}) for each in PLAYABLE]
    assert any(fights_well(build) for build in builds)


@pytest.mark.parametrize(("kilograms", "speed"), [(80, 2), (150, 1)])
def test_the_horse_carries_a_saddle_and_a_rider(kilograms, speed):
    game = replace(GAME, gear=(*GAME.gear, Gear(name="Rider", mass=kilograms)))
    inventory = (InventoryEntry(item="Saddle"), InventoryEntry(item="Rider"))
    horse = make_sheet(game, Character(name="Bay", template="Horse", inventory=inventory))
    assert horse.effective_speed.number == speed
    assert horse.movement.ground.number > untrained(GAME, HUMAN).movement.ground.number


@pytest.mark.parametrize("character", GAME.characters[:-1], ids=lambda character: character.name)
def test_a_ready_made_character_is_legal_fully_spent_armed_and_unencumbered(character):
    sheet = make_sheet(GAME, character)
    assert (character.npc, sheet.findings) == (False, ())
    assert (sheet.cp.remaining.number, sheet.encumbrance.number) == (0, 0)
    assert [a.usability.grade for a in sheet.attacks if a.state == "primary"] == ["easy"]


def test_the_sample_mount_carries_the_knight_in_her_armor_unslowed():
    knight, *_, cob = GAME.characters
    pair = replace(knight, rides="cob"), replace(cob, id="cob")
    sheet = make_sheet(replace(GAME, characters=pair), pair[1])
    assert (cob.npc, cob.shown, sheet.findings) == (True, True, ())
    assert sheet.load.number > knight.mass
    assert sheet.encumbrance.number == 0


def test_whatever_shoots_has_ammunition_that_is_counted_one_by_one():
    for weapon in GAME.weapons:
        assert bool(weapon.ammunition) == (weapon.kind in ("bow", "gun") or weapon.name == "Sling")
    assert 20 * GAME.item["Arrow"].mass < GAME.item["Quiver"].holds


@pytest.mark.parametrize("name", ["starter", "long-ebb"])
def test_a_samples_items_have_costs_and_its_characters_have_had_their_kits(name):
    game, _ = read_game((Path(__file__).parents[2] / f"fixtures/{name}.json").read_bytes())
    assert [item.name for item in game.item.values() if item.cost is None] == []
    assert all(each.kit and each.coins for each in game.occupations)
    for character in game.characters:
        kit = [str(row) for job in character.occupations for row in game.occupation[job].kit]
        assert sorted(row.title for row in character.inventory if row.found) == sorted(kit)
        assert character.kits == character.occupations
