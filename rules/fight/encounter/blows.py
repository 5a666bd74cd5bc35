"""An attack or a grapple: its roll, its harm, and where it leaves both sides."""

from collections.abc import Collection
from dataclasses import replace

from rules.explain import Term, Value
from rules.fight import grappling, hazards, rounds, uses
from rules.fight.encounter import answers, arms, holds
from rules.fight.encounter.actions import ON_TOP, OUT_OF_REACH, STRIKE, Action
from rules.fight.encounter.repertoire import actions_of
from rules.fight.encounter.table import (
    PLAIN,
    Fight,
    LogLine,
    OpenAnswer,
    Participant,
    PendingHit,
    Reminder,
    Terms,
    Working,
)
from rules.fight.loadout import Taken
from rules.fight.positions import COUNTER, FROM_ABOVE, MISSILE, OUTSIDE
from rules.fight.state import Combatant
from rules.fight.strikes import (
    FAILURE,
    HALF_SUCCESS,
    RULED,
    SUCCESS,
    Blow,
    Dice,
    Harm,
    Strike,
    StrikeOutcome,
    extended,
    result_of,
)
from rules.numbers import Number

HOLDS = ("hold", "wrench", "choke", "reversal")
_STRUCK = {SUCCESS: "hits", HALF_SUCCESS: "grazes", FAILURE: "misses"}
_STYLES = ("powerful", "aimed", "flanking", "defending")


class _Outcomes(dict[tuple[Dice, str], StrikeOutcome]):
    def __init__(self, strike: Strike) -> None:
        self.strike = strike

    def __missing__(self, throw: tuple[Dice, str]) -> StrikeOutcome:
        outcome = self[throw] = self.strike.resolve(*throw)
        return outcome


def modified(who: Combatant, blow: Blow, relation: str) -> Value:
    """The attack, from the position that it is made in."""
    return extended(blow.attack, who.position.modifier(blow.kind, relation))


def set_against(blow: Blow, target: Combatant, foe: str, circumstances: Collection[str]) -> Strike:
    """`foe` is what the attacker is to the target."""
    defense = target.defense(blow.kind, foe, circumstances)
    if blow.takedown:
        defense = extended(defense, grappling.leverage(target.sheet))
    return Strike(blow, target.sheet, defense)


def _aimed(
    who: Combatant, blow: Blow, foe: Combatant, relations: tuple[str, str], given: Collection[str]
) -> _Outcomes:
    blow = replace(blow, attack=modified(who, blow, relations[0]))
    return _Outcomes(set_against(blow, foe, relations[1], given))


def attack(
    fight: Fight,
    one: Participant,
    who: Combatant,
    action: Action,
    target: Participant,
    terms: Terms,
    countering: bool,
) -> None:
    """`who` is the attacker as it was before it paid, with its aim and its weapon."""
    blow = action.blow
    assert blow
    melee = blow.kind != MISSILE
    countered = False
    # A counter is not countered in turn, and nobody can answer what they cannot see.
    guards = [] if countering else answers.guards_of(fight, target)
    if guards:
        target, countered = _guarded(fight, one, target, guards, melee, terms)
    if target.who.play.constant:
        answers.keep_up_defense(fight, target)
    given = (FROM_ABOVE,) if FROM_ABOVE in terms.given and not melee else ()
    circumstances = (*given, COUNTER) if countering or countered else given
    foe = target.who
    relations = holds.relation(one, target), holds.relation(target, one)
    same = action, who.play.position, foe.stance, relations, circumstances
    outcomes = who.shared(same, lambda: _aimed(who, blow, foe, relations, circumstances))
    dice = fight.thrown(terms)
    outcome = outcomes[dice, terms.ruled]
    fight.clash = one.key, target.key
    if fight.logs:
        line = _line(one, action, target, outcomes.strike, dice, outcome, terms)
        hit_with = () if outcome.result == FAILURE else reminders(who, action)
        fight.log.append(line._replace(reminders=hit_with))
    if fight.rules.mounted_combat:
        for rider in fight.order:
            if rider.mount in fight.clash:
                answers.offer(rider, OpenAnswer(answers.SADDLE))
    if outcome.result == FAILURE:
        if action.verb != STRIKE and relations[1] != OUTSIDE:
            answers.offer(target, OpenAnswer(answers.LET_GO))
    elif action.verb == STRIKE and not terms.waits_as:
        fight.become(target, foe.then(rounds.struck, outcome.harm))
    else:
        about = terms.waits_as, one.key, target.key, action.verb, outcome.result
        hit = PendingHit(*about, outcome.level.number, *outcome.harm, terms.metres, terms.sharpness)
        hit = hit._replace(on_top=ON_TOP in terms.given)
        if terms.waits_as:
            fight.pending.append(hit)
            fight.tell(one, "waits for the game master’s approval")
        else:
            land(fight, hit)


def reminders(who: Combatant, action: Action) -> tuple[Reminder, ...]:
    """What the table must apply if this hits. A trait of effects alone is already counted."""
    if not action.attack or action.verb != STRIKE:
        return ()
    spent = dict(who.play.uses_spent)
    return tuple(
        Reminder(trait, uses.uses_left(trait, spent))
        for trait in uses.delivered_by(action.attack.weapon, who.sheet)
        if trait.description or trait.uses or not trait.effects
    )


def _guarded(
    fight: Fight,
    one: Participant,
    target: Participant,
    guards: list[Participant],
    melee: bool,
    terms: Terms,
) -> tuple[Participant, bool]:
    """Who takes the attack, and whether anyone can answer it."""
    in_reach = melee and OUT_OF_REACH not in terms.given
    countered = False
    guards = [guard for guard in guards if guard is not one]
    for guard in guards:
        if not one.hidden and answers.counters(guard, one.key, in_reach):
            kind = answers.COVER if guard.ward else answers.COUNTER
            answers.offer(guard, OpenAnswer(kind, one.key, in_reach))
            countered = True
    shield = next((each for each in guards if answers.takes_the_hit(each, melee, in_reach)), None)
    if shield:
        fight.tell(shield, "steps in front of", target)
    return shield or target, countered


def workings(
    one: Participant, target: Participant, strike: Strike, dice: Dice, outcome: StrikeOutcome
) -> tuple[Working, ...]:
    attack = extended(strike.blow.attack, [Term("Die", dice[0])])
    defense = extended(strike.defense, [Term("Die", dice[1])])
    lead = [Term("Attack", attack.number), Term("Defense", -defense.number)]
    ruled_by = outcome.level.number - (attack.number - defense.number)
    ruling = [Term(RULED, ruled_by)] if ruled_by else []
    found = [
        Working("Attack", attack, (one,)),
        Working("Defense", defense, (target,)),
        Working("Success level", Value("roll", lead + ruling), (one, target)),
    ]
    if strike.blow.damage and (outcome.result != FAILURE or any(outcome.harm)):
        found.append(Working("Damage", strike.blow.damage, (one,)))
        found.append(Working("Harm", outcome.amount, (one, target)))
    return tuple(found)


def aside_of(dice: Dice, result: str, terms: Terms) -> str:
    how = " (typed)" if terms.typed else ""
    verdict = "ruled a " if terms.ruled else ""
    return f"dice {dice[0]} and {dice[1]}{how}, {verdict}{result}"


def _line(
    one: Participant,
    action: Action,
    target: Participant,
    strike: Strike,
    dice: Dice,
    outcome: StrikeOutcome,
    terms: Terms,
) -> LogLine:
    missed = outcome.result == FAILURE
    aside = aside_of(dice, outcome.result, terms)
    if action.verb == STRIKE:
        does, how = _STRUCK[outcome.result], f"with {strike.blow.name}"
        aside = f"{action.style}, {aside}" if action.style in _STYLES else aside
    else:
        does, how = f"{'fails with' if missed else 'gets'} a {action.verb} on", ""
    harmless = bool(strike.blow.damage) and not (missed or any(outcome.harm))
    sums = workings(one, target, strike, dice, outcome)
    return LogLine(one, does, target, how, outcome.harm, aside, sums, harmless)


def land(fight: Fight, hit: PendingHit) -> None:
    one, target = fight[hit.who], fight[hit.whom]
    hurt = Harm(hit.lasting, hit.stun)
    target.who = target.who.then(rounds.struck, Harm())
    if hit.verb in HOLDS:
        holds.grip(fight, one, target, hit.result == SUCCESS)
    elif hit.verb == "disarm":
        _disarm(fight, one, target, hit.result == SUCCESS)
    elif hit.verb == "throw":
        _throw(fight, one, target, hit)
    elif hit.verb != STRIKE and _loses_footing(fight, one, target, hit.level):
        fall(fight, target, PLAIN)
    if any(hurt):
        fight.become(target, target.who.then(rounds.take, hurt))
    if target.who.out:
        holds.release(fight, target)


def _disarm(fight: Fight, one: Participant, target: Participant, clean: bool) -> None:
    if weapon := arms.held(target.who):
        kept = clean and grappling.free_hands(one.who.sheet) > 0
        if kept:
            fight.tell(one, "takes the weapon of", target)
            taken = Taken.out_of(target.who.sheet.game, weapon)
            fight.become(one, one.who.then(arms.seized, taken))
        else:
            fight.tell(target, "drops the weapon")
        fight.become(target, target.who.then(arms.disarmed, weapon.name, not kept))


def _loses_footing(fight: Fight, one: Participant, target: Participant, level: Number) -> bool:
    dice = fight.dice()
    force = Value("grappling", [Term("Success level", level), Term("Die", dice[0])])
    footing = extended(target.who.sheet.missile_defense, [Term("Die", dice[1])])
    falls = result_of(force.number - footing.number) == SUCCESS
    sums = Working("Force", force, (one, target)), Working("Footing", footing, (target,))
    does = "fails the check against falling" if falls else "keeps their feet"
    fight.log.append(LogLine(target, does, aside=f"{dice[1]} against {dice[0]}", workings=sums))
    return falls


def _throw(fight: Fight, one: Participant, target: Participant, hit: PendingHit) -> None:
    fall(fight, target, Terms(metres=hit.metres, sharpness=hit.sharpness), was_thrown=True)
    hold = actions_of(one.who).get("hold")
    if hit.on_top and hold and hold.blow:
        holds.grip(fight, one, target, True)
        unrolled(fight, one, "lands on top of", target, hold.blow)


def unrolled(fight: Fight, one: Participant, does: str, target: Participant, blow: Blow) -> None:
    """A hit that needs no roll. A die still says which armor it meets."""
    strike = Strike(blow, target.who.sheet)
    die = fight.dice()[1]
    amount = strike.amount(SUCCESS, strike.armor.get(die))[0]
    harm = strike.harm_at(1, amount)
    sums = (Working("Harm", amount, (one, target)),)
    fight.log.append(LogLine(one, does, target, harm=harm, workings=sums))
    fight.become(target, target.who.then(rounds.struck, harm))


def fall(fight: Fight, one: Participant, terms: Terms, was_thrown: bool = False) -> None:
    strike = hazards.fall(one.who.sheet, terms.metres, terms.sharpness, was_thrown)
    own, grounds = fight.thrown(terms)
    outcome = strike.resolve((grounds, own), terms.ruled)
    sums = workings(one, one, strike, (grounds, own), outcome)
    does = "falls" if any(outcome.harm) else "falls, and rolls clear"
    fight.log.append(LogLine(one, does, None, "", outcome.harm, f"{own} against {grounds}", sums))
    holds.fell(fight, one)
    fight.become(one, one.who.then(rounds.struck, outcome.harm))
