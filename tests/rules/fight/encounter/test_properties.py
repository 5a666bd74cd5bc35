"""Whatever is done, in any order."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.fight.encounter import steps
from rules.fight.encounter.forecast import seeded_dice
from rules.fight.encounter.table import Terms
from rules.fight.state import Play
from rules.spelling import Refused
from tests.rules.fight.arena import BASIC, BLOWS, REAL_TIME
from tests.rules.fight.encounter.ring import Ring, armed

each_system = pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
WEAPONS = ("Musket", "Pistol", "Javelin", "Light Bow", "Heavy Bow")


def snapshot(fight):
    rest = "done", "delayed", "struck", "ward", "opponent", "offers"
    members = [(o.key, o.who.play, *(getattr(o, name) for name in rest)) for o in fight.order]
    return fight.round, fight.active, members


@each_system
@settings(max_examples=25)
@given(seed=st.integers())
def test_nobody_overspends_and_a_refusal_changes_nothing(preset, seed):
    random = Random(seed)
    shooter = armed(random.choice(WEAPONS), preset)
    fight = Ring(preset, ("wolf", "Plain"), wolf=None, Knight=None, Robber=None, Plain=shooter)
    fight.dice = seeded_dice(seed)
    for _ in range(150):
        one = random.choice([*fight.order, *filter(None, [fight.active] * 4)])
        action, before = random.choice(steps.open_actions(fight, one)), snapshot(fight)
        was, terms = one.who, Terms(overruled=random.random() < 0.1)
        try:
            steps.act(fight, one, action, random.choice(fight.order), terms)
        except Refused:
            assert snapshot(fight) == before
        if preset != REAL_TIME:
            assert one.who.play.spent <= max(was.effort.actions, was.play.spent)
        elif not terms.overruled and one.who.play.spent > was.play.spent:
            assert was.play.spent < 1
        for each in fight.order:
            assert bool(each.opponent) == bool(each.who.position.in_hold)
        if random.random() < 0.2:
            fight.next_turn()


@each_system
@settings(max_examples=25)
@given(seed=st.integers())
def test_each_recovers_once_a_round_however_the_order_is_changed(preset, seed):
    random, stuns = Random(seed), {"wolf": 5, "Knight": 40, "Robber": 6, "Plain": 7}
    wounds = {name: Play(stun=stun) for name, stun in stuns.items()}
    fight, turns = Ring(preset, **wounds), Counter()
    while fight.round < 4:
        one, other = random.sample(fight.order, 2)
        if random.random() < 0.4:
            fight.move(one, random.choice([other, None]))
        elif preset == BASIC and random.random() < 0.4:
            with suppress(Refused):
                fight.do(fight.active.key, "delay", other.key)
        else:
            turns[fight.round, fight.active] += 1
            fight.next_turn()
    assert max(turns.values()) == 1
    for one in fight.order:
        in_round_4 = one.done or (preset == BASIC and one is fight.active)
        assert one.who.play.stun == stuns[one.key] - 3 - in_round_4
