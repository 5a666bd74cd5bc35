"""A blow of the sample exchange, step by step in plain words."""

from typing import NamedTuple

from rules.explain import Value
from rules.fight.encounter.table import Roll
from rules.fight.rounds import STUN_RECOVERY
from rules.fight.strikes import FAILURE, HALF_SUCCESS, SUCCESS, Dice, Strike, StrikeOutcome
from rules.names import capital
from rules.numbers import MINUS, show
from rules.reference.sparring import Swing
from rules.ruleset import BLOW_BY_BLOW
from rules.turns import HURT, OUT, WELL

STATES = {
    WELL: ("Still strong", "can fight on as before"),
    HURT: ("Hurt", "will fight on, but less well"),
    OUT: ("Going down", "will be out of the fight"),
}


class Voice(NamedTuple):
    who: str
    whose: str
    s: str  # the ending of its verbs
    has: str
    is_: str


YOU = Voice("you", "your", "", "have", "are")


def the(name: str) -> Voice:
    return Voice(f"the {name}", f"the {name}’s", "s", "has", "is")


class Throw(NamedTuple):
    """One side of the roll."""

    label: str
    die: int | None
    modifier: str
    total: str
    own: bool


class Told(NamedTuple):
    title: str
    throws: tuple[Throw, ...] = ()
    steps: tuple[tuple[str, str], ...] = ()  # each a headline and its words
    waits: bool = False  # to be rolled


def tell(swing: Swing, by: Voice, on: Voice) -> Told:
    back = "" if by is YOU else " back"
    if not (strike := swing.strike):
        why = f"{by.is_} out, and cannot" if swing.attacker.out else "cannot"
        return Told(capital(f"{by.who} {why} strike{back}"))
    title = capital(f"{by.who} strike{by.s}{back} with {strike.blow.name}")
    dice = swing.dice or (None, None)
    throws = (
        _throw(by, "attack", strike.blow.attack, dice[0]),
        _throw(on, "defense", strike.defense, dice[1]),
    )
    if not (swing.dice and swing.outcome):
        return Told(title, throws, waits=True)
    outcome = swing.outcome
    steps = [_roll(outcome, by, on)]
    if outcome.result == FAILURE:
        steps.append(("No harm", f"Had it hit: {_sum(strike, swing.dice, on)}."))
        return Told(title, throws, tuple(steps))
    steps += [_armor(strike, swing.dice, on), _harm(strike, swing.dice, outcome, on)]
    if any(outcome.harm):
        steps += [_kind(strike, outcome, by), _state(swing, on)]
    return Told(title, throws, tuple(steps))


def _throw(voice: Voice, what: str, modifier: Value, die: int | None) -> Throw:
    total = "" if die is None else show(Roll(what, die, modifier).total.number)
    amount = modifier.number
    added = f"{MINUS} {show(-amount)}" if amount < 0 else f"+ {show(amount)}"
    return Throw(capital(f"{voice.whose} {what}"), die, added, total, voice is YOU)


def _roll(outcome: StrikeOutcome, by: Voice, on: Voice) -> tuple[str, str]:
    level = outcome.level.number
    if outcome.result == SUCCESS:
        return "A hit", capital(f"{by.who} win{by.s} the roll by {show(level)}.")
    if outcome.result == FAILURE:
        return "A miss", capital(f"{on.who} win{on.s} the roll by {show(-level)}.")
    close = "A gap of less than ½" if level else "A tie"
    return "A graze", f"{close} is a half success."


def _armor(strike: Strike, dice: Dice, on: Voice) -> tuple[str, str]:
    if not strike.armor:
        return "No armor", capital(f"{on.who} {on.has} none.")
    shows = capital(f"{on.whose} die shows {dice[1]}")
    if piece := strike.armor.get(dice[1]):
        return "On the armor", f"{shows}, which is covered by {piece.label}."
    last = max(strike.armor)
    return "Past the armor", f"{shows}, and armor covers only {'1 to ' * (last > 1)}{last}."


def _sum(strike: Strike, dice: Dice, on: Voice) -> str:
    assert strike.blow.damage
    piece = strike.armor.get(dice[1])
    armor = f" and armor {show(-piece.amount)}" if piece else ""
    left = strike.amount(SUCCESS, piece)[0].number
    return (
        f"damage {show(strike.blow.damage.number)}, less {on.whose} absorption "
        f"{show(strike.absorption)}{armor}, leaves {show(left) if left else 'nothing'}"
    )


def _harm(strike: Strike, dice: Dice, outcome: StrikeOutcome, on: Voice) -> tuple[str, str]:
    amount = outcome.amount.number
    halved = " A graze does half, rounded down." if outcome.result == HALF_SUCCESS else ""
    headline = f"{show(amount)} harm" if amount else "No harm"
    return headline, f"{capital(_sum(strike, dice, on))}.{halved}"


def _kind(strike: Strike, outcome: StrikeOutcome, by: Voice) -> tuple[str, str]:
    sharpness, name = strike.blow.sharpness, strike.blow.name
    fades = f"Stun fades by {STUN_RECOVERY} a turn."
    if sharpness is None:
        return "Only stun", f"With no sharpness, {name} can do no more. {fades}"
    if not sharpness:
        return "It lasts", f"At sharpness 0, harm from {name} always does."
    needs = f"With {name}, harm lasts on a win by {show(sharpness)} or more: that is its sharpness."
    return ("It lasts", needs) if outcome.harm.lasting else ("Only stun", f"{needs} {fades}")


def _state(swing: Swing, on: Voice) -> tuple[str, str]:
    target = swing.target
    health = show(target.sheet.health.number)
    words = f"That is {show(target.damage)} against {on.whose} health of {health}."
    if target.at(target.damage)[0].state != swing.state:
        words += f" But {STUN_RECOVERY} stun will fade before it is felt."
    headline, effect = STATES[swing.state]
    late = swing.state != WELL and target.rules.preset == BLOW_BY_BLOW
    when = f", once {on.whose} turn ends" if late else ""
    return headline, f"{words} {capital(on.who)} {effect}{when}."
