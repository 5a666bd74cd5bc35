"""The worked examples' figures are in `tests.rules.fight.encounter.ring`."""

from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from rules.fight.duel import duel
from rules.game import Game
from rules.gamefile.reader import read_game
from rules.sheet import make_sheet, untrained
from rules.verdict.judge import judge
from rules.verdict.outcomes import Outcome
from rules.verdict.peers import MOST_PEERS, Peers, spread, suggested_peers
from rules.verdict.qualities import compared, handicaps
from rules.verdict.style import shooting_distance
from tests.rules.fight.arena import BASIC, BLOWS, REAL_TIME, adjusted, game, holding, sheet
from tests.rules.fight.encounter.ring import armed

NOBODY = Peers("nobody", [])


def knights(preset=BASIC):
    return Peers("knights", [sheet("Knight", preset)])


def plain(**adjustments):
    changes = tuple(adjusted(*each) for each in adjustments.items())
    return sheet("Plain", adjustments=changes, npc=True)


def archer(preset=BASIC, shots=20):
    built = armed("Light Bow", preset, shots=shots)
    return make_sheet(built.game, replace(built.character, adjustments=(adjusted("health", 3),)))


def test_strengths_and_weaknesses_give_the_figure_and_what_is_usual():
    strengths, weaknesses = compared(sheet("wolf"), [sheet("Knight")] * 2 + [sheet("Plain")])
    assert dict(strengths)["Quicker to act"] == "3 actions a turn, where 2 is usual."
    assert dict(weaknesses)["Hits lightly"] == "Damage 8, where 10 is usual."
    # Its defense of 7 against 8 is too small a difference for a word.
    assert not {"Easy to hit", "Hardy", "Frail"} & {*dict(strengths), *dict(weaknesses)}


def test_one_among_its_likes_has_nothing_to_remark_and_is_a_fair_fighter():
    verdict = judge(plain(), Peers("its twins", [plain()] * 3), {})
    assert (verdict.strengths, verdict.weaknesses) == ([], [])
    assert verdict.headline == "A fair fighter."
    assert verdict.summary.endswith("against its twins.")


def test_a_non_fighter_is_credited_with_its_trade():
    played = game()
    lore = replace(played.abilities[0], name="Lore", athletic=False, role=None, restricted=False)
    played = replace(played, abilities=(*played.abilities, lore))
    verdict = judge(sheet("Plain", played, abilities={"Lore": 4}), knights(), {})
    assert verdict.headline == "Good at Lore, but no fighter."
    # 4 against a difficulty of 2 succeeds in 26 throws of 36.
    assert verdict.strengths[0] == (
        "Lore",
        "Passes a hard Lore check 7 times in 10, better than any of the others.",
    )
    as_a_weapon = judge(sheet("Plain", played, abilities={"Lore": 4}), knights(), {}, {"Lore"})
    assert as_a_weapon.strengths == []


def test_an_unfinished_character_is_told_what_is_left():
    verdict = judge(sheet("Plain"), knights(), {})
    assert verdict.headline == "Not ready for a fight yet."
    assert verdict.summary.endswith("There are still 22 CP to spend.")


@pytest.mark.parametrize("preset", [BASIC, BLOWS, REAL_TIME])
def test_an_archer_is_judged_from_afar_and_as_a_duel_has_it(preset):
    bow, foe = archer(preset), sheet("Plain", preset)
    verdict = judge(bow, knights(preset), {"foe": foe})
    assert verdict.distance == 30
    assert "30\xa0m" in verdict.matches[0].words
    assert "up close" in verdict.matches[0].words
    assert "Unarmed" not in repr(verdict)
    wins = duel(bow, foe, seed=7, distance=30).wins[0]
    assert abs(Fraction(verdict.matches[0].wins, 10) - wins) < Fraction(12, 100)


def test_a_missile_is_tried_from_no_farther_than_it_carries():
    thrower = armed("Javelin", BASIC)
    javelin = replace(thrower.game.item["Javelin"], reach=8)
    assert (
        shooting_distance(make_sheet(replace(thrower.game, weapons=(javelin,)), thrower.character))
        == 8
    )
    assert shooting_distance(sheet("Knight")) == shooting_distance(archer(shots=0)) == 0


@pytest.mark.parametrize(
    ("build", "title"),
    [
        (lambda: archer(shots=0), "Nothing to shoot"),
        (lambda: sheet("Plain", inventory=holding(carried="Sword")), "Empty-handed"),
        (lambda: sheet("Plain", inventory=holding(carried="Maul") * 20), "Cannot act"),
    ],
)
def test_what_holds_a_character_back_is_said_first(build, title):
    assert next(handicaps(build())).title == title


def ladder():
    """The plain human beats the first two, and loses to the last two."""
    return {
        "feeble": plain(agility=-4, health=-2),
        "weaker": plain(agility=-2),
        "twin": plain(),
        "stronger": plain(agility=1),
        "mighty": plain(agility=6, health=9, power=3),
    }


def test_the_foes_are_an_easy_an_even_and_a_hard_one():
    easy, even, hard = judge(plain(), NOBODY, ladder()).matches
    assert (easy.grade, even.key, hard.key) == ("Easy", "twin", "stronger")


def test_foes_that_are_shown_stay_until_they_are_outgrown():
    def keys(built, shown):
        return [each.key for each in judge(built, NOBODY, ladder(), shown=shown).matches]

    shown = ["feeble", "weaker", "twin"]
    assert keys(plain(), shown) == shown
    assert "mighty" in keys(plain(agility=6, health=9, power=3), shown)
    assert len({*keys(plain(), ["twin", "twin", "gone"])}) == 3


def test_those_who_cannot_hurt_each_other_draw():
    (match,) = judge(plain(power=-8), NOBODY, {"twin": plain(power=-8)}).matches
    assert (match.grade, match.wins, match.draws) == ("A draw", 0, 10)
    assert match.words == "It is almost always a draw. Neither can hurt the other."


def species(name, **attributes):
    played = game()
    template = replace(sheet("Plain").template, name=name, playable=False, **attributes)
    return untrained(replace(played, templates=(*played.templates, template)), template)


def test_one_that_is_far_smaller_or_cannot_hurt_is_no_foe():
    foes = {
        "tiny": species("Tiny", power=5, agility=6),  # 5 + 3 hurts, through absorption 6
        "clumsy": plain(agility=-6),  # −2 + 6 never reaches 4 + 1
        **{key: ladder()[key] for key in ("twin", "stronger", "mighty")},
    }
    assert {each.key for each in judge(plain(), NOBODY, foes).matches} == {*list(foes)[2:]}


def test_one_who_beats_every_foe_meets_packs_which_stay_like_any_other():
    hero, foes = plain(agility=1, health=4), {"rat": species("Rat")}
    easy, *packs = found = judge(hero, NOBODY, foes).matches
    assert (easy.name, easy.grade, len(packs)) == ("Rat", "Easy", 2)
    assert all(each.name == f"Rat ×{each.number}" and "at once" in each.words for each in packs)
    assert packs[-1].grade in ("Hard", "Deadly")
    assert judge(hero, NOBODY, foes, shown=[each.key for each in found]).matches == found


def test_an_easy_win_over_a_giant_is_explained():
    # Attack 0 against defense 4 hits in 3 throws of 36, and 16 − 6 is far above health 3.
    giant = species("Giant", power=13, agility=0)
    match = judge(plain(), NOBODY, {"giant": giant}, shown=["giant"]).matches[0]
    assert match.words.endswith("It seldom hits you, but one blow could fell you.")


def test_one_who_is_too_fast_still_gets_remarks():
    verdict = judge(plain(speed=20), knights(), ladder())
    assert (verdict.matches, "Quicker to act" in dict(verdict.strengths)) == ([], True)
    assert "too fast for a duel" in verdict.summary


@pytest.mark.parametrize(
    ("wins", "losses", "distance", "close", "words"),
    [
        (70, 30, 30, 20, "from 30\xa0m, you win 7 times in 10; up close, 2 times in 10"),
        (2, 98, 30, 0, "you hardly ever win, from 30\xa0m or up close"),
        (96, 4, 0, None, "you almost always win"),
        (12, 58, 0, None, "you win 1 time in 10 and draw 3"),
        (2, 18, 0, None, "you draw 8 times in 10 and hardly ever win"),
        (0, 0, 0, None, "it is almost always a draw"),
    ],
)
def test_an_outcome_in_words(wins, losses, distance, close, words):
    near = None if close is None else Outcome(Fraction(close, 100), 1 - Fraction(close, 100))
    assert Outcome(Fraction(wins, 100), Fraction(losses, 100)).told(distance, near) == words


def test_suggested_peers_are_legal_varied_and_always_the_same():
    starter, _ = read_game((Path(__file__).parents[3] / "fixtures/starter.json").read_bytes())
    peers = suggested_peers(starter)
    assert peers == suggested_peers(starter)
    assert len({each.template for each in peers}) == MOST_PEERS
    assert not [each for each in peers if make_sheet(starter, each).problems]
    assert suggested_peers(Game(name="Empty")) == []


def test_a_long_list_is_spread_evenly():
    assert (spread(range(100), 4), spread("ab", 4)) == ([0, 25, 50, 75], ["a", "b"])
