from fractions import Fraction as F

import pytest

from rules import advice
from rules.equipment import Gear
from rules.sheet import untrained
from tests.rules.builders import GAME, HUMAN, human, pack, sheet_of

THRESHOLDS = {"encumbrance": "thresholds"}


@pytest.mark.parametrize(
    ("kilograms", "power", "absorption", "agility"),
    [
        (0, 0, 0, 10),
        (3, 4, 4, 6),
        (4, 5, 4, 6),
        (19, 6, 5, 5),
        (20, 7, 5, 5),
        (70, 8, 6, 4),
        (1000, 11, 8, 2),
        (3000, 12, 8, 2),
        (5000, 13, 8, 2),
        (10**9, 16, 10, 0),
    ],
)
def test_a_mass_suggests_attributes(kilograms, power, absorption, agility):
    suggested = advice.suggested_attributes(kilograms)
    assert suggested == {"power": power, "absorption": absorption, "agility": agility}


@pytest.mark.parametrize(
    ("choices", "kilograms"),
    [
        ({}, 20),
        ({"template": human(speed=F(5, 2))}, 30),
        ({"template": human(speed=0)}, 0),
        ({"speed_bonus": 10**9 - 2}, 10**10),
        ({"rules": {"crawl": True}}, 30),
        ({"rules": THRESHOLDS}, 50),
        ({"rules": THRESHOLDS | {"walk_factor": 0}}, 20),
        ({"rules": {"encumbrance": "ignored"}}, None),
        ({"template": human({"Running": -1})}, None),
    ],
)
def test_the_most_carried_is_the_last_load_that_moves(choices, kilograms):
    assert advice.most_carried(sheet_of(**choices)).number == kilograms
    if kilograms:
        assert sheet_of(items=pack(kilograms), **choices).movement.travels
        assert not sheet_of(items=pack(kilograms + F(1, 1000)), **choices).movement.travels


@pytest.mark.parametrize(
    ("choices", "remedies"),
    [
        ({"items": pack(30)}, {"store", "Crawling", "Strength carries"}),
        ({"items": pack(31)}, {"store", "Strength carries"}),
        ({"items": pack(31), "rules": {"strength_carry": 1}}, {"store"}),
        ({"items": pack(51), "rules": THRESHOLDS}, {"store", "Strength carries"}),
        ({"template": human(speed=0)}, {"Crawling"}),
        ({"template": human(speed=0), "items": pack(11)}, set()),
        ({"template": human({"Running": -2})}, {"stride"}),
        ({"template": human({"Running": -2, "Swimming": 1}, speed=0)}, {"stride", "Crawling"}),
    ],
)
def test_one_who_cannot_move_is_told_only_what_would_help(choices, remedies):
    words = advice.immobility(sheet_of(**choices))
    assert {
        w for w in ("store", "Crawling", "Strength carries", "stride") if w in words
    } == remedies


def test_the_human_is_not_odd():
    assert list(advice.oddities(untrained(GAME, HUMAN))) == []


@pytest.mark.parametrize(
    ("usual", "odd", "warning"),
    [
        (human(speed=1), human(speed=0), "Cannot move"),
        (human({"Stamina": 1}), human({}), "Health is 1"),
        (human(power=10), human(power=11), "Power 11 is far from the size guide, which gives 8"),
        (human(agility=2), human(agility=1), "Agility 1 is far from the size guide"),
        (
            human({"Running": 2, "Law": -4}),
            human({"Running": 2, "Law": -4, "Deaf": 1}),
            "refund 11 CP",
        ),
        (HUMAN, human(speed=F(5, 2)), "only whole numbers"),
    ],
)
def test_an_odd_design_gets_one_warning(usual, odd, warning):
    assert list(advice.oddities(sheet_of(usual))) == []
    (given,) = advice.oddities(sheet_of(odd))
    assert warning in given


def test_a_fit_shows_what_one_more_item_would_do():
    sheet = sheet_of(items=pack(9))
    sword, mail = (advice.fit(sheet, GAME.item[name]) for name in ("Sword", "Mail Shirt"))
    assert (sword.usability.grade, sword.mass, sword.encumbrance) == ("difficult", 1, 0)
    assert mail == (None, 9, 1, False)


@pytest.mark.parametrize(("kilograms", "slowed"), [(11, False), (12, True)])
def test_a_fit_tells_when_an_item_crosses_a_threshold(kilograms, slowed):
    sheet = sheet_of(items=pack(9), rules=THRESHOLDS)
    assert advice.fit(sheet, Gear(name="Keg", mass=kilograms)).slowed is slowed
