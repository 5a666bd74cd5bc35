"""What each kind of action costs under each turn system, and when a turn has room for it."""

from typing import NamedTuple

from rules.explain import Term, Value, at_least, times
from rules.fight.rounds import take
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Harm
from rules.numbers import Number, count, exact, ratio, show_in
from rules.ruleset import BASIC, BLOW_BY_BLOW
from rules.turns import OUT, POWERFUL_ACTIONS, WELL

QUICK, POWERFUL, AIMED, COUNTER = "quick", "powerful", "aimed", "counter"
SECONDARY, SPRINT, REDUCED = "secondary", "sprint", "reduced"
SPRINT_STUN = 1
BASIC_AIMED_SPEED = 2  # whatever `powerful_min_speed` is


class Spending(NamedTuple):
    key: str
    cost: Number  # in the units of `Play.spent`
    price: str
    obstacle: str  # why not now; empty if it can be done


def left(who: Combatant) -> Value:
    """The actions left in this turn; in real time, the seconds."""
    spent, preset = Term("Spent", -who.play.spent), who.rules.preset
    if who.rules.real_time:
        share = [Term("A turn", 1, unit=""), spent._replace(unit=""), at_least(0)]
        return Value(preset, [*share, times("Turn length", who.rules.turn, "s")], "s")
    return Value(preset, [*who.condition.actions.terms, spent, at_least(0)])


def spendings(who: Combatant) -> list[Spending]:
    if who.rules.real_time:
        options = _in_real_time(who)
    else:
        options = _basic(who) if who.rules.preset == BASIC else _blow_by_blow(who)
    if who.condition.state == OUT:
        return [option._replace(obstacle="You are out.") for option in options]
    if who.play.waiting:
        return [option._replace(obstacle="Start your turn first.") for option in options]
    return options


def charged(who: Combatant, option: Spending) -> Play:
    play = take(who, Harm(stun=SPRINT_STUN)) if option.key == SPRINT else who.play
    # Only in Blow by Blow does the secondary attack go with anything but a combo.
    alone = who.rules.preset != BLOW_BY_BLOW and option.key != QUICK
    done = play.secondary_spent or option.key == SECONDARY or alone
    return play.but(spent=exact(play.spent + option.cost), secondary_spent=done)


def _first(*obstacles: tuple[object, str]) -> str:
    return next((words for holds, words in obstacles if holds), "")


def _too_few(who: Combatant, cost: Number) -> tuple[bool, str]:
    return left(who).number < cost, "Not enough actions are left."


def _too_slow(who: Combatant) -> tuple[bool, str]:
    return not who.at(0)[1].powerful, "Effective speed is too low."


def _secondary(who: Combatant) -> list[Spending]:
    obstacle = _first(
        (not who.effort.secondary, "You are too hurt."),
        (who.play.secondary_spent, "Not again this turn."),
    )
    option = Spending(SECONDARY, 0, "once a turn", obstacle)
    return [option] if who.sheet.secondary.attack else []


def _basic(who: Combatant) -> list[Spending]:
    actions, speed = who.effort.actions, who.sheet.effective_speed.number
    begun = who.play.spent or who.play.secondary_spent, "It takes the whole turn."
    hurt = who.condition.state != WELL, "You are too hurt."

    def whole(key: str, *obstacles: tuple[object, str]) -> Spending:
        obstacle = _first(hurt, *obstacles, _too_few(who, 1), begun)
        return Spending(key, actions, "the whole turn", obstacle)

    slow = speed < BASIC_AIMED_SPEED, "Effective speed is too low."
    return [
        Spending(QUICK, 1, "1 action", _first(_too_few(who, 1))),
        *_secondary(who),
        whole(POWERFUL, _too_slow(who)),
        whole(AIMED, slow),
        whole(COUNTER),
    ]


def _blow_by_blow(who: Combatant) -> list[Spending]:
    heavy = _first(_too_slow(who), _too_few(who, POWERFUL_ACTIONS))
    light = _first(_too_few(who, 1))
    price = count(POWERFUL_ACTIONS, "action")
    options = [
        Spending(QUICK, 1, "1 action", light),
        Spending(POWERFUL, POWERFUL_ACTIONS, price, heavy),
        Spending(AIMED, POWERFUL_ACTIONS, price, heavy),
        *_secondary(who),
    ]
    if who.rules.sprinting:
        options.append(Spending(SPRINT, 1, f"1 action and {SPRINT_STUN} stun", light))
    return options


def _in_real_time(who: Combatant) -> list[Spending]:
    durations, turn = who.sheet.durations, who.rules.turn
    if durations is None:
        return [Spending(QUICK, 0, "", "Effective speed is too low.")]
    busy = _first((who.play.spent >= 1, "No time is left in this turn."))
    combo = _first((who.play.secondary_spent, "The secondary attack has made this turn a combo."))

    def timed(key: str, seconds: Value, obstacle: str = "") -> Spending:
        price = show_in(seconds.number, "s")
        return Spending(key, ratio(seconds.number, turn), price, busy or obstacle)

    if not who.effort.powerful:
        return [timed(REDUCED, durations.powerful)]
    return [
        timed(QUICK, durations.combo),
        timed(POWERFUL, durations.powerful, combo),
        timed(AIMED, durations.powerful, combo),
    ]
