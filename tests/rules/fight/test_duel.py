from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from rules.fight import rounds
from rules.fight.duel import duel, timeline
from rules.fight.encounter.forecast import MARGIN, MOST_ROUNDS, Skirmish
from rules.fight.state import Combatant, Play
from rules.fight.strikes import THROWS, Strike, blow_with
from rules.fight.tactics import BEST, POWERFUL, QUICK
from rules.gamefile.reader import read_game
from rules.ruleset import Ruleset
from rules.sheet import make_sheet, untrained
from rules.spelling import Refused
from tests.rules.fight.arena import (
    BASIC,
    BLOWS,
    REAL_TIME,
    adjusted,
    game,
    holding,
    playing,
    sheet,
    spend,
    then,
    two_blades,
)
from tests.rules.fight.encounter.ring import armed


def solve(sheets):
    """Each ending's chance, from every throw of the dice, by the steps of one who plays alone.

    The sheets have one weapon each, and make quick attacks for as long as `spend` lets them.
    The first is the faster.
    """
    harms = [
        Counter(Strike(blow_with(me.attacks[0]), foe).resolve(dice).harm for dice in THROWS)
        for me, foe in (sheets, sheets[::-1])
    ]

    @cache
    def own_turn(me, play):
        who, attacks = Combatant(sheets[me], play), 0
        who = then(who, rounds.start_turn) if play.waiting else who
        while True:
            try:
                who, attacks = then(who, spend, "quick"), attacks + 1
            except Refused:
                who = then(who, rounds.end_turn)
                return attacks, replace(who.play, turn=2), who.condition.state == "out"

    @cache
    def after(me, play, attacks):
        if not attacks:
            return {play: 1}
        spread = Counter()
        for before, chance in after(me, play, attacks - 1).items():
            for harm, throws in harms[1 - me].items():
                spread[rounds.take(Combatant(sheets[me], before), harm)] += chance * throws / 36
        return spread

    start = Play(waiting=sheets[0].rules.preset == BASIC)
    going, endings = {(0, start, start): 1}, Counter()
    for _ in range(2 * MOST_ROUNDS):
        following = Counter()
        for (me, mine, theirs), chance in going.items():
            attacks, mine, out = own_turn(me, mine)
            for hurt, share in after(1 - me, theirs, attacks).items():
                if out:
                    endings["both" if own_turn(1 - me, hurt)[2] else 1 - me] += chance * share
                else:
                    following[1 - me, hurt, mine] += chance * share
        going = following
    return endings


def beasts(preset, **changes):
    """A sharp-toothed wolf, and a slower one that only stuns."""
    played = game(preset)
    wolf = replace(played.template["Wolf"], **{"speed": 2, "power": 6} | changes)
    paw = replace(wolf.natural_weapons[0], sharpness=None, power=wolf.natural_weapons[0].power + 2)
    bear = replace(wolf, name="Bear", speed=1, natural_weapons=(paw,))
    played = replace(played, templates=(*played.templates[::2], wolf, bear))
    return tuple(sheet("Plain", played, template=name) for name in ("Wolf", "Bear"))


@pytest.mark.parametrize("preset", [BASIC, BLOWS])
def test_the_simulation_agrees_with_a_small_duel_solved_exactly(preset):
    pair = beasts(preset)
    exact, result = solve(pair), duel(*pair, (QUICK, QUICK), margin=Fraction(1, 100))
    assert 0.2 < exact[0] < 0.8
    for simulated, solved in zip((*result.wins, result.both_out), (0, 1, "both"), strict=True):
        # One and a half margins are three standard errors.
        assert abs(simulated - exact[solved]) / 1.5 <= result.margin <= Fraction(1, 100)


def one_hit_wonder(preset):
    """Any success or half success puts its twin out, and it attacks once a turn."""
    return beasts(preset, speed=1, power=16, absorption=0, abilities=())[0]


def test_in_real_time_twins_who_kill_with_one_hit_match_the_closed_form():
    twin, hit = one_hit_wonder(REAL_TIME), Fraction(21, 36)
    result, ends = duel(twin, twin), 1 - (1 - hit) ** 2
    assert abs(result.both_out - hit * hit / ends) <= result.margin
    assert abs(result.wins[0] - hit * (1 - hit) / ends) <= result.margin
    assert result.turns[1] == Fraction(1, 2)


@pytest.mark.parametrize(
    ("health", "ending"), [(9, ((True, False), 1.5)), (99, ((False, True), 2))]
)
def test_in_real_time_a_slow_blow_lands_turns_later_if_its_owner_lasts(health, ending):
    """It lands after two turns. The human's two blows a turn do 8 each."""
    giant = one_hit_wonder(REAL_TIME)
    slowed = adjusted("speed", Fraction(-3, 4)), adjusted("health", health - 1)
    giant = make_sheet(giant.game, replace(giant.character, adjustments=slowed))
    human = sheet("Plain", REAL_TIME, adjustments=(adjusted("speed", -1),))
    sides = [Combatant(giant, Play())], [Combatant(human, Play())]
    assert Skirmish(sides, (QUICK, QUICK), lambda: (6, 1)).fight()[:2] == ending


def test_one_bout_goes_to_the_faster_when_every_blow_lands():
    sides = [playing("Plain")], [playing("wolf")]
    ending = Skirmish(sides, (QUICK, QUICK), lambda: (6, 1)).fight()
    assert (ending.out, ending.turns) == ((True, False), 1)


def test_the_same_seed_gives_the_same_result_and_another_differs():
    pair = sheet("Knight"), sheet("wolf")
    assert duel(*pair) == duel(*pair) != duel(*pair, seed=1)
    assert duel(*pair).margin <= Fraction(2, 100)


def test_those_who_cannot_hurt_each_other_need_no_duels():
    weak = beasts(BASIC, power=0)[0]
    result = duel(weak, weak)
    assert (result.undecided, result.duels, result.harmless) == (1, 0, (True, True))


@pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
def test_one_who_cannot_act_never_wins(preset):
    played = game(preset)
    buried = sheet("Plain", played, inventory=holding(carried="Maul") * 20)
    result = duel(buried, sheet("Knight", played), (POWERFUL, POWERFUL))
    assert (result.wins, result.harmless) == ((0, 1), (True, False))


def test_a_simulation_that_runs_out_of_blows_owns_up_to_a_wider_margin(monkeypatch):
    monkeypatch.setattr("rules.fight.encounter.forecast.MOST_STEPS", 1)
    result = duel(sheet("Plain"), sheet("Plain"))
    assert result.duels == 1
    assert result.margin > Fraction(1, 10)


def test_someone_absurdly_fast_is_refused_at_once():
    with pytest.raises(Refused, match="too many to duel"):
        duel(sheet("Plain", speed_bonus=10**9), sheet("Plain"))


def test_a_timeline_spreads_the_secondary_weapon_through_the_combo():
    moments, seconds = timeline(two_blades(REAL_TIME), sheet("Knight", REAL_TIME), (QUICK, QUICK))
    begun = [each for each in moments if (each.side, each.kind) == (0, "began")]
    assert [each.move for each in begun[:4]] == ["Sword", "Sword", "Sword", "Knife"]
    assert [(each.time, each.duration) for each in begun[:2]] == [(0, 0.5), (0.5, 0.5)]
    assert (moments[-1].kind, moments[-1].time) == ("out", seconds)


@pytest.mark.parametrize(("weapon", "most"), [("Javelin", 1), ("Musket", 1)])
def test_a_timeline_runs_out_of_what_is_thrown_or_shot(weapon, most):
    shooter = armed(weapon, REAL_TIME)
    tough = sheet("Plain", REAL_TIME, adjustments=(adjusted("health", 99),))
    moments, _ = timeline(shooter, replace(tough, attacks=()), (QUICK, QUICK))
    assert sum((each.kind, each.move) == ("began", weapon) for each in moments) == most


def test_in_real_time_a_human_is_no_match_for_a_goblin_whichever_way_it_fights():
    """A free secondary attack after each powerful one would make it nearly even."""
    starter, _ = read_game((Path(__file__).parents[3] / "fixtures/starter.json").read_bytes())
    played = replace(starter, rules=Ruleset.of(REAL_TIME))
    pair = [untrained(played, played.template[name]) for name in ("Human", "Goblin")]
    best, quick, powerful = (duel(*pair, (each, BEST)).wins[0] for each in (BEST, QUICK, POWERFUL))
    assert max(best, quick, powerful) < Fraction(2, 5)
    # Mixing the two within a turn gives up the secondary attack, and wins less than either.
    assert best >= min(quick, powerful) - MARGIN
