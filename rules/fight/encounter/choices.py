"""What a simulated combatant does next: whatever makes the rest of its turn most harmful."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from rules.attacks import NATURAL
from rules.fight import tactics
from rules.fight.encounter import arms, costs
from rules.fight.encounter.actions import Action
from rules.fight.encounter.distance import Carrying
from rules.fight.encounter.repertoire import actions_of
from rules.fight.odds import odds_of
from rules.fight.spending import POWERFUL, QUICK, SECONDARY
from rules.fight.state import Combatant, Stance
from rules.fight.strikes import Strike
from rules.numbers import HALF, Number, ratio

EFFECT_AT = HALF  # in real time, how far through its action a blow lands
_READYING = ("draw", "clip", "load", "reload")


class NextAction(NamedTuple):
    action: Action
    lands_at: Number  # in real time, in turns from the start of this one
    soon: float  # the same, to sort by


def choice(who: Combatant, foe: Stance, tactic: str, carrying: Carrying) -> NextAction | None:
    if who.out:
        return None
    play = who.play
    turn = play.spent, play.secondary_spent, play.swung
    weapons = who.loadout, carrying, play.drawn, play.unloaded, play.used
    same = choice, foe, tactic, who.effort, turn, weapons
    return who.shared(same, lambda: _first(who, _plan(who, foe, tactic, carrying)))


def whole_turn(
    who: Combatant, foe: Stance, tactic: str, carrying: Carrying = None
) -> tuple[list[Action], Combatant]:
    """What it does in a turn in which nothing befalls it, and who it then is."""
    who, taken = who.then(costs.begun), []
    while chosen := choice(who, foe, tactic, carrying):
        taken.append(chosen.action)
        who = who.then(costs.done, chosen.action, False)
    return taken, who.then(costs.finished, False)


def _first(who: Combatant, actions: list[Action]) -> NextAction | None:
    if not actions:
        return None
    time = who.play.spent + EFFECT_AT * costs.cost_of(who, actions[0]).cost
    return NextAction(actions[0], time, float(time))


def _plan(who: Combatant, foe: Stance, tactic: str, carrying: Carrying) -> list[Action]:
    """A loaded shot is fired first. Else each weapon is tried as the lead, quick and powerful."""
    known = actions_of(who)
    if carrying is not None:
        known = {key: action for key, action in known.items() if action.weapon in carrying}

    def harm(action: Action) -> Number:
        return who.shared((action, foe), lambda: _harm(known, action, foe))

    def harm_a_turn(actions: list[Action]) -> Number:
        """In real time an action may run on into the next turn, so its time counts too."""
        if not who.rules.real_time:
            return sum(map(harm, actions))
        timed = [each for each in actions if each.cost != SECONDARY]
        time = max(1 - who.play.spent, sum(costs.cost_of(who, each).cost for each in timed))
        extra = sum(harm(each) for each in actions if each.cost == SECONDARY)
        lead = ratio(sum(map(harm, timed)), time) if timed else 0
        return lead + extra * min(1, who.effort.actions)

    def worth_trying(style: str) -> list[Action]:
        found = [a for a in known.values() if a.blow and a.style == style and harm(a)]
        return _without_lesser_limbs(found, harm)

    leads = worth_trying(QUICK)
    rest = sorted((a for a in leads if a.attack and a.attack.melee), key=harm, reverse=True)
    rest += [a for a in known.values() if a.cost == SECONDARY and harm(a)]
    orders: dict[str, list[list[Action]]] = {QUICK: [], POWERFUL: []}
    for lead in leads:
        keys = (f"{style}:{lead.name}" for style in (QUICK, "draw and shoot", *_READYING))
        order = [*(known[key] for key in keys if key in known), *rest]
        slow = lead.attack and arms.reload_turns(lead.attack.weapon)
        if slow and _is_worthwhile(who, lead):
            return _following(who, order)
        orders[QUICK].append(order)
    if tactic != tactics.QUICK:
        orders[POWERFUL] = [
            [a, *rest] for a in worth_trying(POWERFUL) if not costs.obstacle(who, a)
        ]
    if tactic == tactics.POWERFUL and orders[POWERFUL]:
        orders[QUICK] = []
    plans = (_following(who, order) for order in orders[QUICK] + orders[POWERFUL])
    return max(plans, key=harm_a_turn, default=[])


def _without_lesser_limbs(attacks: list[Action], harm: Callable[[Action], Number]) -> list[Action]:
    """Of each kind of natural weapon, the best two: one of them may be wanted as the secondary."""
    lesser, seen = set(), Counter[str]()
    for action in sorted(attacks, key=harm, reverse=True):
        if action.attack and action.attack.state == NATURAL:
            seen[action.attack.weapon.kind] += 1
            if seen[action.attack.weapon.kind] > 2:
                lesser.add(action)
    return [action for action in attacks if action not in lesser]


def _harm(known: dict[str, Action], action: Action, foe: Stance) -> Number:
    """The mean of an attack. Readying a weapon earns its share of the shot."""
    if action.blow:
        return odds_of(Strike(action.blow, foe.sheet)).harm.number
    shot = known[f"{QUICK}:{action.weapon}"]
    assert shot.attack
    return ratio(_harm(known, shot, foe), 1 + max(1, arms.reload_turns(shot.attack.weapon)))


def _following(who: Combatant, order: list[Action]) -> list[Action]:
    """A turn of always taking the first that is possible."""
    taken: list[Action] = []
    while action := next((each for each in order if who.ask(_is_worthwhile, each)), None):
        taken.append(action)
        who = who.then(costs.done, action, False)
    return taken


def _is_worthwhile(who: Combatant, action: Action) -> bool:
    if action.style in ("clip", "load", "reload"):
        shot = actions_of(who).get(f"{QUICK}:{action.weapon}")
        weapon = shot and shot.attack and shot.attack.weapon
        if not (weapon and arms.is_empty(who, weapon)) or arms.supply(who, weapon) == 0:
            return False
    in_hand = action.key in actions_of(who)
    return in_hand and bool(action.applies(who)) and not costs.obstacle(who, action)
