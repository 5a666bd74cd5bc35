"""What an action costs one combatant, and what stands in its way."""

from rules.attacks import EASY, NATURAL, Attack
from rules.fight import rounds
from rules.fight.encounter import arms
from rules.fight.encounter.actions import DRAW_AND_SHOOT, FREE, STRIKE, TURN, Action
from rules.fight.positions import EVADING
from rules.fight.spending import (
    COUNTER,
    POWERFUL,
    QUICK,
    REDUCED,
    SECONDARY,
    Spending,
    charged,
    left,
    spendings,
)
from rules.fight.state import Combatant, Play, count_of, counted
from rules.load import none_left
from rules.numbers import show_in
from rules.ruleset import BASIC

_NOTHING = Spending(FREE, 0, "", "")
_BEGUN = "It takes the whole turn."


def cost_of(who: Combatant, action: Action) -> Spending:
    play, cost = who.play, action.cost
    if cost == FREE:
        return _NOTHING
    turn = who.loadout, who.felt, play.spent, play.secondary_spent, play.waiting
    options = who.shared(turn, lambda: {each.key: each for each in spendings(who)})
    quick = options.get(QUICK) or options[REDUCED]
    unfit = quick._replace(price="", obstacle=quick.obstacle or "You are too hurt.")
    if cost == TURN:
        begun = _BEGUN if play.spent or play.secondary_spent else ""
        whole = max(1, quick.cost) if who.rules.real_time else who.effort.actions
        return Spending(TURN, whole, "the whole turn", quick.obstacle or begun)
    if cost == DRAW_AND_SHOOT:
        return _two_quick(who, quick, options.get(POWERFUL, unfit))
    if cost == SECONDARY and who.rules.real_time:
        # s attacks and this one in a turn come to the same as actions of 1/(s+1) each.
        late = "It comes once a turn, and only with a combo." if play.secondary_spent else ""
        busy = "" if play.swung else quick.obstacle
        obstacle = (late or busy) if who.effort.secondary else unfit.obstacle
        return Spending(SECONDARY, 0, "with the combo", obstacle)
    if cost == QUICK and action.attack and action.attack.usability.grade != EASY:
        return options.get(POWERFUL, quick) if who.rules.real_time else quick
    return quick if cost == QUICK else options.get(cost, unfit)


def _two_quick(who: Combatant, quick: Spending, powerful: Spending) -> Spending:
    both = 2 * quick.cost
    if who.rules.real_time:
        two = quick._replace(cost=both, price=show_in(both * who.rules.turn, "s"))
        return two if powerful.obstacle or both <= powerful.cost else powerful
    if left(who).number >= both or powerful.obstacle:
        short = "" if left(who).number >= both else "Not enough actions are left."
        return quick._replace(cost=both, price="2 actions", obstacle=quick.obstacle or short)
    return powerful


def obstacle(who: Combatant, action: Action, answering: bool = False) -> str:
    """Why not now, leaving aside whose turn it is. A counterattack has been paid for."""
    if action.verb == "fall":
        return ""
    if who.out:
        return "You are out."
    if _is_bow_in_the_way(who, action):
        return f"{who.play.drawn} is drawn: shoot, or let it down."
    if action.attack and arms.supply(who, action.attack.weapon) == 0:
        return none_left(getattr(action.attack.weapon, "ammunition", ""))
    attack = action.attack
    if attack and action.verb == STRIKE:
        if arms.is_empty(who, attack.weapon):
            return "It is not loaded."
        undrawn = attack.weapon.kind == "bow" and who.play.drawn != attack.name
        if undrawn and action.cost != DRAW_AND_SHOOT:
            return "It is not drawn."
    return "" if answering else cost_of(who, action).obstacle or _too_often(who, action)


def _is_bow_in_the_way(who: Combatant, action: Action) -> bool:
    drawn = who.play.drawn
    in_hand = any(attack.ready and attack.name == drawn for attack in who.sheet.attacks)
    return in_hand and action.weapon != drawn and action.cost not in (FREE, COUNTER)


def _too_often(who: Combatant, action: Action) -> str:
    attack = action.attack
    if not attack or action.verb != STRIKE:
        return ""
    made = count_of(who.play.swung, attack.name)
    if made and attack.usability.grade != EASY:
        return f"It is {attack.usability.label}, and attacks once a turn."
    both = made and (action.cost == SECONDARY or who.play.secondary_spent)
    if both and is_only_secondary(who, attack):
        return "It cannot both lead and make the secondary attack."
    return ""


def is_only_secondary(who: Combatant, attack: Attack) -> bool:
    """It makes the secondary attack, and has no twin that could lead."""
    twins = attack.state == NATURAL and getattr(attack.weapon, "quantity", 1) > 1
    twins |= who.wielding("primary") == who.wielding("secondary") == attack.name
    return attack is who.sheet.secondary.attack and not twins


def done(who: Combatant, action: Action, answering: bool = False) -> Play:
    """After paying for it and doing it. What is overruled costs all that is left, and no more."""
    play = who.play
    cost = _NOTHING if answering else cost_of(who, action)
    if cost is not _NOTHING and not play.waiting:
        play = charged(who, cost).but(reloading="")
        if not who.rules.real_time:
            play = play.but(spent=min(play.spent, max(who.play.spent, who.effort.actions)))
        elif who.play.spent >= 1:  # No time was left.
            play = play.but(spent=who.play.spent)
    attack = action.attack
    if attack and action.verb == STRIKE:
        paid = who.having(play)
        play = rounds.swung(paid) if attack.melee else arms.fired(paid, attack.weapon)
        # Easy weapons are not counted past one, which keeps a forecast's states few.
        first = not count_of(play.swung, attack.name)
        play = play.but(swung=counted(play.swung, attack.name, first))
    return action.does(who.having(play))


def begun(who: Combatant) -> Play:
    """As its turn comes."""
    play = who.play.but(guarding=False, waiting=who.rules.preset == BASIC)
    return rounds.start_turn(who.having(play.but(swung=()))) if play.waiting else play


def finished(who: Combatant, counts_turns: bool) -> Play:
    """As its turn ends."""
    play = who.play.but(waiting=False, swung=())
    if play.reloading and not (play.spent or play.secondary_spent or who.out):
        play = arms.reloaded(play)
    play = rounds.end_turn(who.having(play))
    play = play.but(spent=play.spent if who.rules.real_time else 0, secondary_spent=False)
    if counts_turns:
        return play
    # A forecast keeps its states few. Only an evasion needs the count, and only the difference.
    since = play.turn - play.position_turn if play.position == EVADING else 1
    return play.but(turn=2, position_turn=2 - since)


def entering(who: Combatant) -> Play:
    """As a fight begins: wounds count, position and weapons are as they were, and guns loaded."""
    play = rounds.swung(who)
    return Play(
        lasting=play.lasting,
        stun=play.stun,
        position=play.position,
        switched=play.switched,
        primary=play.primary,
        secondary=play.secondary,
        waiting=who.rules.preset == BASIC,
        uses_spent=play.uses_spent,
    )


def leaving(who: Combatant) -> Play:
    """As a fight ends. Lasting damage and spent uses stay, as does what the spoils depend on."""
    play = who.play
    return Play(
        lasting=play.lasting, uses_spent=play.uses_spent, used=play.used, seized=play.seized
    )
