from fractions import Fraction

import pytest

from rules.fight.duel import duel
from rules.fight.encounter.forecast import forecast
from rules.fight.offense import Offense
from rules.fight.state import Combatant, Play
from rules.spelling import Refused
from tests.rules.fight.arena import BASIC, BLOWS, REAL_TIME, sheet
from tests.rules.fight.encounter.ring import armed

each_system = pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
ROUGHLY = Fraction(1, 20)


def side(preset, *names, **play):
    return [Combatant(sheet(name, preset), Play(**play)) for name in names]


@each_system
def test_a_duel_is_the_forecast_of_one_against_one(preset):
    result = forecast((side(preset, "Knight"), side(preset, "wolf")), seed=3, margin=ROUGHLY)
    pair = sheet("Knight", preset), sheet("wolf", preset)
    assert duel(*pair, seed=3, margin=ROUGHLY).wins == (result.party, result.foes)


@each_system
def test_like_sides_have_like_chances_and_numbers_and_wounds_tell(preset):
    def chance(party, foes, **play):
        sides = side(preset, *["wolf"] * party), side(preset, *["wolf"] * foes, **play)
        result = forecast(sides, margin=ROUGHLY)
        assert result.margin <= ROUGHLY
        assert result.someone_falls >= result.foes
        return result.party - result.foes

    assert abs(chance(2, 2)) < 3 * ROUGHLY
    assert chance(4, 2) > Fraction(3, 4) < -chance(2, 4)
    assert chance(2, 2, lasting=5) > Fraction(1, 4)


def test_the_order_in_which_they_are_listed_does_not_matter():
    one, two = (side(BASIC, *names) for names in (("Knight", "Plain"), ("Plain", "Knight")))
    wolves = side(BASIC, "wolf", "wolf")
    assert forecast((one, wolves), margin=ROUGHLY) == forecast((two, wolves), margin=ROUGHLY)


@each_system
def test_a_musketeer_fires_the_loaded_shot_if_there_is_one(preset):
    for shots, first in ((1, "Musket"), (0, "Unarmed Strikes")):
        musketeer = armed("Musket", preset, shots=shots)
        assert Offense(musketeer, sheet("Plain", preset)).opening().actions[0].weapon == first


@pytest.mark.parametrize(("foes", "message"), [(0, "someone on each side"), (100, "at most 100")])
def test_what_cannot_be_forecast_is_refused(foes, message):
    with pytest.raises(Refused, match=message):
        forecast((side(BASIC, "Knight"), side(BASIC, "wolf") * foes))
