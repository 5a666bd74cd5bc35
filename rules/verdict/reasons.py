"""Why a duel goes as it does, where the size of the two would lead one to expect otherwise."""

from rules.fight.offense import Offense
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Strike
from rules.numbers import Number
from rules.sheet import Sheet
from rules.verdict.outcomes import CLEAR, Outcome, tenths

SELDOM = 3  # times in 10, at most


def outsizes(one: Sheet, other: Sheet) -> Number:
    """By how many steps of power, which is the rules' measure of size."""
    return one.template.power - other.template.power


def reason_for(outcome: Outcome, who: Combatant, foe: Sheet, number: int) -> str:
    ours, theirs = Offense(who.sheet, foe), Offense(foe, who.sheet)
    if ours.harmless:
        return "Neither can hurt the other." if theirs.harmless else "You cannot hurt it."
    if theirs.harmless:
        return "It cannot hurt you."
    larger = outsizes(foe, who.sheet)
    daunting = number > 1 or larger > 1  # so that even a close fight needs a reason
    upset = outcome.lead > -CLEAR if daunting else outcome.lead >= CLEAR and larger > 0
    if upset and _hits(theirs) <= SELDOM:
        danger = ", but one blow could fell you" if _could_fell(theirs, who) else ""
        return f"{'They seldom hit' if number > 1 else 'It seldom hits'} you{danger}."
    if upset and larger > 0 and 10 - _hits(ours) <= SELDOM:
        return "You seldom miss."
    if outcome.lead <= -CLEAR and larger < 0 and _hits(ours) <= SELDOM:
        return "You miss too often."
    return ""


def _hits(offense: Offense) -> int:
    """In 10, with its surest attack."""
    return max(tenths(offense.odds(each).hit.number) for each in offense.attacks)


def _could_fell(offense: Offense, target: Combatant) -> bool:
    strikes = [Strike(each.blow, target.sheet) for each in offense.attacks if each.blow]
    worst = max(sum(harm) for strike in strikes for _, harm in strike.table().values())
    return target.having(Play(lasting=worst)).out
