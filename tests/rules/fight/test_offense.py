"""The odds panel, a duel's description and the fight itself agree."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from math import ceil
from unittest.mock import patch

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.attacks import EASY
from rules.character import Build, InventoryEntry
from rules.equipment import Gear, Weapon
from rules.fight.encounter import steps
from rules.fight.encounter.forecast import Skirmish
from rules.fight.offense import Offense
from rules.fight.state import Combatant, Play
from rules.fight.strikes import THROWS
from rules.fight.tactics import BEST, POWERFUL, QUICK, TACTICS
from tests.rules.fight.arena import (
    BASIC,
    BLOWS,
    REAL_TIME,
    adjusted,
    game,
    holding,
    sheet,
    two_blades,
)
from tests.rules.fight.encounter.ring import ARMS, armed

each_system = pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
WORTH_READYING = (
    Weapon(name="Crossbow", kind="gun", attack=4, power=12, reload_turns=1, ammunition="Shot"),
    Weapon(name="War Bow", kind="bow", attack=4, power=12, pull=2, ammunition="Shot"),
    Weapon(name="Quick Bow", kind="bow", attack=4, power=12, pull=0, ammunition="Shot"),
)
WEAPONS = ("Sword", "Knife", "Maul", *(each.name for each in (*ARMS, *WORTH_READYING)))


def opening_of(attacker, tactic=BEST):
    actions, turns = Offense(attacker, sheet("Plain", attacker.game)).opening(tactic)
    return [action.name for action in actions], turns


@pytest.mark.parametrize(
    ("preset", "tactic", "expected"),
    [
        (BASIC, QUICK, ["Sword"] * 3 + ["Knife, secondary"]),
        (BASIC, POWERFUL, ["Sword, powerful"]),
        (BLOWS, POWERFUL, ["Sword, powerful", "Sword", "Knife, secondary"]),
        (REAL_TIME, QUICK, ["Sword"] * 3 + ["Knife, secondary"]),
        (REAL_TIME, BEST, ["Sword"] * 3 + ["Knife, secondary"]),
        (REAL_TIME, POWERFUL, ["Sword, powerful"]),
    ],
)
def test_a_turn_holds_the_attacks_that_the_turn_system_allows(preset, tactic, expected):
    assert opening_of(two_blades(preset), tactic) == (expected, 1)


def test_of_fifty_natural_weapons_the_best_leads_and_the_next_is_the_secondary():
    played = game()
    human = played.template["Human"]
    limb = replace(human.natural_weapons[0], quantity=1)
    limbs = tuple(replace(limb, name=f"Arm {n}", power=n) for n in range(50))
    played = replace(played, templates=(replace(human, natural_weapons=limbs),))
    expected = ["Arm 49", "Arm 49", "Arm 48, secondary"]
    assert opening_of(sheet("Plain", played), QUICK) == (expected, 1)


def test_a_weapon_is_not_its_own_secondary():
    knifer = sheet("Robber", inventory=holding(secondary="Knife"))
    assert opening_of(knifer, QUICK) == (["Knife"] * 3, 1)


@each_system
@pytest.mark.parametrize(("owned", "thrown"), [(1, 1), (3, 2)])
def test_a_javelin_is_thrown_once(preset, owned, thrown):
    assert opening_of(armed("Javelin", preset, owned), QUICK)[0].count("Javelin") == thrown


@each_system
@pytest.mark.parametrize(
    ("weapon", "rate"), [("War Bow", "½"), ("Crossbow", "½"), ("Quick Bow", "1½")]
)
def test_drawing_and_reloading_are_spread_over_the_shots(preset, weapon, rate):
    offense = Offense(*fighter_and_dummy(preset, 3, weapon, None, 1, 9))
    terms = offense.harm(offense.opening(QUICK)).terms
    assert [term.label for term in terms if weapon in term.label] == [f"{rate} × {weapon}"]


@pytest.mark.parametrize(("speed", "a_turn"), [("1/3", "2/3"), ("2/3", "4/3"), ("3/2", "5/2")])
def test_in_real_time_a_two_weapon_combo_goes_at_the_rate_of_the_rules(speed, a_turn):
    slowed = (adjusted("speed", Fraction(speed) - 2),)
    names, turns = opening_of(sheet("Plain", REAL_TIME, adjustments=slowed), QUICK)
    assert Fraction(len(names), turns) == Fraction(a_turn)


def test_a_sprite_cannot_hurt_a_knight_at_all_until_it_is_strong_enough():
    played = game()
    sprite = replace(played.template["Sprite"], speed=1)
    played = replace(played, templates=(*played.templates[:2], sprite))
    knight = sheet("Knight", played)
    assert Offense(sheet("Sprite", played, inventory=()), knight).harmless
    assert not Offense(sheet("Sprite", played, inventory=(), build=Build(power=2)), knight).harmless


def fighter_and_dummy(preset, speed, primary, secondary, quantity, shots):
    """The dummy is too slow to hit back, and too tough to fall."""
    played = game(preset, encumbrance="ignored")
    played = replace(
        played, weapons=(*played.weapons, *ARMS, *WORTH_READYING), gear=(Gear(name="Shot"),)
    )
    rows = [InventoryEntry(item=primary, state="primary", quantity=quantity)] if primary else []
    rows += [InventoryEntry(item=secondary, state="secondary")] if secondary else []
    rows += [InventoryEntry(item="Shot", quantity=shots)] if shots else []
    quickened = (adjusted("speed", speed - 2),)
    inert = adjusted("speed", -3), adjusted("health", 10_000)
    return (
        sheet("Plain", played, inventory=tuple(rows), adjustments=quickened),
        sheet("Plain", played, adjustments=inert),
    )


def simulate(pair, tactic, turns):
    """The forecast's own fights, one for each throw: each action, its turn and its mean harm."""
    taken, harms, dice, act = [], Counter(), None, steps.act

    def watched(fight, one, action, target, *terms):
        before = target.who.damage
        act(fight, one, action, target, *terms)
        landing_later = sum(hit.lasting + hit.stun for hit in fight.pending)
        harms[len(taken)] += Fraction(target.who.damage - before + landing_later, len(THROWS))
        taken.append((action, fight.round))

    sides = [Combatant(pair[0], Play())], [Combatant(pair[1], Play())]
    skirmish = Skirmish(sides, (tactic, tactic), lambda: dice)
    with (
        patch("rules.fight.encounter.forecast.MOST_ROUNDS", turns),
        patch("rules.fight.encounter.steps.act", watched),
    ):
        for dice in THROWS:  # noqa: B007
            taken = []
            skirmish.fight()
    return [(action, turn, harms[n]) for n, (action, turn) in enumerate(taken)]


def check_turn(attacker, actions):
    """What one turn may hold."""
    preset, most = attacker.rules.preset, attacker.actions.number
    blows = [each for each in actions if each.blow]
    styles = Counter(each.style for each in actions)
    awkward = [each.weapon for each in blows if each.attack.usability.grade != EASY]
    assert len(awkward) == len(set(awkward))
    assert styles["secondary"] <= 1
    if preset == REAL_TIME:
        assert not (styles["secondary"] and (styles["powerful"] or awkward))
    elif preset == BASIC and styles["powerful"]:
        assert len(actions) == 1
    else:
        twice = styles["powerful"] + styles["draw and shoot"]
        assert len(actions) - styles["secondary"] + twice <= most


@each_system
@settings(max_examples=30)
@given(
    speed=st.sampled_from([1, 2, 3, 4, Fraction(1, 2), Fraction(5, 2)]),
    primary=st.sampled_from([None, *WEAPONS]),
    secondary=st.sampled_from([None, None, "Knife", "Javelin", "Pistol"]),
    quantity=st.integers(1, 3),
    shots=st.integers(0, 4),
    tactic=st.sampled_from([*TACTICS]),
)
@example(2, None, None, 1, 0, POWERFUL)
@example(3, "Javelin", None, 1, 0, BEST)
@example(3, "Quick Bow", None, 1, 2, QUICK)
@example(2, "Sword", "Knife", 1, 0, QUICK)
def test_a_simulated_turn_keeps_the_rules_and_does_the_harm_of_the_odds_panel(
    preset, speed, primary, secondary, quantity, shots, tactic
):
    pair = fighter_and_dummy(preset, speed, primary, secondary, quantity, shots)
    attacker, offense = pair[0], Offense(*pair)
    opening = offense.opening(tactic)
    last = ceil(opening.turns) + 2
    fought = simulate(pair, tactic, last)
    opened, later = fought[: len(opening.actions)], fought[len(opening.actions) :]
    assert [action.key for action, _, _ in opened] == [action.key for action in opening.actions]
    assert all(turn <= ceil(opening.turns) for _, turn, _ in opened)
    assert all(turn > opening.turns for _, turn, _ in later[:1] if opening.turns % 1 == 0)
    assert sum(harm for _, _, harm in opened) == offense.harm(opening).number * opening.turns

    turns = [[action for action, turn, _ in fought if turn == n] for n in range(1, last + 1)]
    for turn in turns:
        check_turn(attacker, turn)
    blows = [action for turn in turns for action in turn if action.blow]
    owned = (primary == "Javelin") * quantity + (secondary == "Javelin")
    assert sum(each.weapon == "Javelin" for each in blows) <= owned
    assert sum(bool(getattr(each.attack.weapon, "ammunition", "")) for each in blows) <= shots
    if preset == REAL_TIME:
        timed = [each for each in blows if each.style != "secondary"]
        quick = [a for a in timed if a.style != "powerful" and a.attack.usability.grade == EASY]
        slow, each_quick = len(timed) - len(quick), 1 / Fraction(speed)
        # Only the last may run on past the end.
        assert len(quick) * each_quick + (slow - 1) * max(1, each_quick) < len(turns)
