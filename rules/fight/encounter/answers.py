"""What the rules let others do about an attack. Play never waits for it."""

from collections.abc import Iterator

from rules.attacks import HANDY
from rules.fight.encounter import costs
from rules.fight.encounter.actions import DRAW_AND_SHOOT, STRIKE, Action, is_upright
from rules.fight.encounter.repertoire import EVADE, actions_of
from rules.fight.encounter.table import Fight, OpenAnswer, Participant
from rules.fight.positions import EVADING
from rules.fight.spending import QUICK, SECONDARY
from rules.fight.state import Combatant, Play
from rules.fight.strikes import at_hand
from rules.ruleset import BASIC, BLOW_BY_BLOW

COUNTER, COVER, INTERFERE, FORMATION = "counter", "cover", "interfere", "formation"
LET_GO, SADDLE, FALL = "let-go", "saddle", "fall"  # each is also the key of its action
MANNERS = {
    COUNTER: "counterattacks",
    COVER: "gives cover",
    INTERFERE: "interferes",
    FORMATION: "acts in formation",
}


def offer(one: Participant, new: OpenAnswer) -> None:
    one.offers = (*(each for each in one.offers if each[:2] != new[:2]), new)


def withdraw(one: Participant, kind: str) -> None:
    one.offers = tuple(each for each in one.offers if each.kind != kind)


def is_offered(one: Participant, kind: str) -> bool:
    return any(each.kind == kind for each in one.offers)


def guards_of(fight: Fight, target: Participant) -> list[Participant]:
    """Under Basic, those who wait for an attack on the target: itself, or whoever covers it."""
    return [
        each
        for each in fight.order
        if each.who.play.guarding and (each.ward or each.key) == target.key and not each.who.out
    ]


def plain_attacks(who: Combatant, free: bool) -> list[Action]:
    """The normal attacks that it could make now."""
    costs_of_one = (QUICK, DRAW_AND_SHOOT) if free else (QUICK, DRAW_AND_SHOOT, SECONDARY)
    return [
        action
        for action in actions_of(who).values()
        if action.verb == STRIKE and action.cost in costs_of_one and action.applies(who)
        if not who.ask(costs.obstacle, action, free)
    ]


def counters(one: Participant, against: str, in_reach: bool) -> list[Action]:
    """One at each attacker in reach, or with a missile weapon at as many as it has actions."""
    if against in one.struck:
        return []
    shots = len(one.struck) < one.who.effort.actions
    ready = one.who.ask(plain_attacks, True)
    return [each for each in ready if each.attack and (in_reach if each.attack.melee else shots)]


def takes_the_hit(guard: Participant, melee: bool, in_reach: bool) -> bool:
    """A coverer who can neither reach the attacker nor parry."""
    ready = [each for each in at_hand(guard.who.sheet) if each.attacks.number]
    reaches = any(in_reach or not each.melee for each in ready)
    parries = melee and any(each.melee and each.usability.grade in HANDY for each in ready)
    return bool(guard.ward) and not (reaches or parries)


def answered_by(one: Participant, action: Action, target: Participant) -> OpenAnswer | None:
    """The counterattack or cover that this attack would be, which is then free."""
    if not one.who.play.guarding:
        return None
    for each in one.offers:
        if each.against == target.key and action in counters(one, each.against, each.in_reach):
            return each
    return None


def manner(fight: Fight, one: Participant, target: Participant | None) -> str:
    """Under Blow by Blow, what it is to act out of turn."""
    if fight.rules.preset != BLOW_BY_BLOW or not fight.active or one is fight.active:
        return ""
    by, on = fight.clash or ("", "")
    ally = fight.find(on)
    if target and target.key == by and ally and ally is not one and ally.side == one.side:
        return COVER
    return FORMATION if one.side == fight.active.side else INTERFERE


def _evading(who: Combatant) -> Play:
    return out_of_turn(who.having(costs.done(who, EVADE)))


def out_of_turn(who: Combatant) -> Play:
    """The coming turn is one's next, so an evasion begun before it ends with it."""
    return who.play.but(position_turn=who.play.turn - 1)


def keep_up_defense(fight: Fight, one: Participant) -> None:
    """Constant defense spends an action on evasion at the first attack after one's turn."""
    who = one.who
    able = is_upright(who) and who.play.position != EVADING and not costs.obstacle(who, EVADE)
    if able and one is not fight.active and fight.rules.preset == BLOW_BY_BLOW:
        one.who = who.then(_evading)
        fight.tell(one, "evades, in constant defense")


def open_answers(
    fight: Fight, one: Participant
) -> Iterator[tuple[str, Action, Participant | None]]:
    """Each as its kind, the action that takes it up, and its target."""
    offers = () if one.who.out else one.offers
    for each in offers:
        target = fight.find(each.against)
        if each.kind in (LET_GO, SADDLE, FALL):
            action = actions_of(one.who).get(each.kind)
            if action and action.applies(one.who):
                yield each.kind, action, None
        elif target and one.who.play.guarding and fight.rules.preset == BASIC:
            ready = [] if target.who.out else counters(one, each.against, each.in_reach)
            yield from ((each.kind, action, target) for action in ready[:1])
    by, on = (fight.find(key) for key in fight.clash or ("", ""))
    if by and on and by.side != on.side and not (by.who.out or one is by):
        target = by if one.side == on.side else on
        kind = manner(fight, one, target)
        if kind and not target.who.out:
            yield from ((kind, action, target) for action in one.who.ask(plain_attacks, False)[:1])
