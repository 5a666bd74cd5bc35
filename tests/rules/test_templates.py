from fractions import Fraction as F

import pytest

from rules.abilities import Ability, modifier_for, modifier_refusal, template_ability_price
from rules.equipment import NaturalArmor, NaturalWeapon
from rules.template import hands_price
from tests.rules.builders import GAME, HUMAN, REAL_TIME, human, sheet_of


def price(template):
    return GAME.price_of(template)


def test_the_published_human_costs_3_cp():
    assert price(HUMAN).number == 3
    assert [(term.label, term.amount) for term in price(HUMAN).terms] == [
        ("Speed 2", 0),
        ("Agility 4", -3),
        ("Absorption 6", 3),
        ("Power 8", 0),
        ("Running +2", 3),
        ("Unarmed Strikes", 0),
        ("Weapon Hands", 0),
        ("Hands", 0),
    ]


def test_the_human_costs_300_cp_in_hack_and_slash():
    sheet = sheet_of(preset=REAL_TIME)
    assert sheet.rules.cp(sheet.cp.template.number) == 300


@pytest.mark.parametrize(
    ("ability", "modifier", "points"),
    [
        ("Stealth", -4, -10),
        ("Stealth", 0, 0),
        ("Stealth", 8, 36),
        ("Stealth", F(3, 2), 2),
        ("Flight", 0, 5),
        ("Flight", 2, 8),
        ("Flight", -1, 4),
        ("Deaf", 4, -10),
    ],
)
def test_an_ability_costs_a_template_the_scale_and_its_surcharge(ability, modifier, points):
    assert price(human({ability: modifier})).number == points
    assert modifier_for(GAME.ability[ability], points) == modifier


def test_a_disability_has_no_surcharge_and_an_unpriced_ability_no_price():
    assert template_ability_price(Ability(name="Mute", disability=True, surcharge=5), 2) == -3
    assert template_ability_price(Ability(name="Wit", priced=False, surcharge=5), 2) == 0


@pytest.mark.parametrize(("modifier", "refused"), [(-1, True), (0, False), (4, False), (5, True)])
def test_a_templates_disability_is_from_0_to_4(modifier, refused):
    assert bool(modifier_refusal(True, modifier)) is refused
    assert modifier_refusal(False, modifier) is None


@pytest.mark.parametrize(
    ("limbs", "points"),
    [
        ([(0, 2)], 0),
        ([(0, 8)], 0),
        ([(0, 1)], -5),
        ([], -15),
        ([(None, 4)], -15),
        ([(-1, 2)], -3),
        ([(-4, 1)], -13),
        ([(-3, 2), (-1, 1)], -5),
    ],
)
def test_hands_cost_twice_the_best_dexterity_plus_the_second(limbs, points):
    hands = [NaturalWeapon(name="Hand", dexterity=d, quantity=n) for d, n in limbs]
    assert hands_price(hands).number == points


@pytest.mark.parametrize(
    ("quantity", "free", "points"), [(1, False, 7), (2, False, 8), (9, False, 8), (2, True, 0)]
)
def test_a_natural_weapon_costs_1_more_for_several_and_nothing_if_free(quantity, free, points):
    claw = NaturalWeapon(name="Claw", reach=F(1, 2), sharpness=2, quantity=quantity, free=free)
    assert price(human(natural_weapons=(*HUMAN.natural_weapons, claw))).number == 3 + points


def test_natural_armor_is_priced_as_armor_and_weighs_nothing():
    sheet = sheet_of(human(natural_armor=(NaturalArmor(name="Shell", cover=4, absorption=2),)))
    assert (sheet.cp.template.number, sheet.load.number) == (15, 0)
    assert [piece.name for piece in sheet.armor] == ["Shell"]


def test_mass_and_height_cost_nothing():
    assert price(human(mass=(1, 9000), height=None)).number == 3
