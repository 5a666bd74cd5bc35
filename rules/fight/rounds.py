"""What happens to one combatant. Each function returns its new state, or raises `Refused`."""

from rules.character import WIELDED
from rules.fight.positions import EVADING, FLANKING, STANDING
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Harm
from rules.numbers import Number, exact
from rules.ruleset import BASIC
from rules.spelling import Refused, bounded, quoted
from rules.turns import Condition

STUN_RECOVERY = 1  # a turn


def recovered(stun: Number) -> Number:
    return exact(max(0, stun - STUN_RECOVERY))


def take(who: Combatant, harm: Harm) -> Play:
    return _with_damage(who, who.play.lasting + harm.lasting, who.play.stun + harm.stun)


def heal(who: Combatant, harm: Harm) -> Play:
    play = who.play
    return _with_damage(who, max(0, play.lasting - harm.lasting), max(0, play.stun - harm.stun))


def _with_damage(who: Combatant, lasting: Number, stun: Number) -> Play:
    # Real time has no later moment at which to look at damage. Basic looks before the first turn.
    play = who.play
    begun = play.turn > 1 or play.waiting or play.spent or play.secondary_spent
    at_once = who.rules.real_time or (who.rules.preset == BASIC and not begun)
    unfelt = 0 if at_once else lasting + stun - who.felt
    return play.but(lasting=bounded(lasting), stun=bounded(stun), unfelt=exact(unfelt))


def struck(who: Combatant, harm: Harm) -> Play:
    """Being hit spoils an aim, even when it does no harm."""
    return take(who, harm).but(position=who.position.after_aim or who.play.position)


def shot(who: Combatant) -> Play:
    """A missile attack uses up an aim."""
    play = swung(who)
    return play.but(position=who.position.after_aim or play.position)


def swung(who: Combatant) -> Play:
    """An aimed or flanking +1 belongs to one attack."""
    position = STANDING if who.play.position == FLANKING else who.play.position
    return who.play.but(position=position)


def _recover(play: Play) -> Play:
    return play.but(stun=recovered(play.stun), unfelt=0)


def after_recovery(who: Combatant) -> Condition:
    return who.at(who.play.lasting + recovered(who.play.stun))[0]


def start_turn(who: Combatant) -> Play:
    """Only Basic waits between turns, since it recovers at the start of one."""
    fresh = who.play.but(waiting=False, spent=0, secondary_spent=False)
    return _recover(fresh.but(turn=who.play.turn + 1))


def end_turn(who: Combatant) -> Play:
    play = swung(who)
    if play.position == EVADING and play.turn > play.position_turn:
        play = play.but(position=STANDING)
    if who.rules.preset == BASIC:
        return play.but(waiting=True)
    # In real time, an action that outlasts the turn runs on into the next.
    spent = exact(max(0, play.spent - 1)) if who.rules.real_time else 0
    return _recover(play.but(turn=play.turn + 1, spent=spent, secondary_spent=False))


def take_position(who: Combatant, position: str) -> Play:
    return who.play.but(position=position, position_turn=who.play.turn)


def wield(who: Combatant, slot: str, name: str) -> Play:
    """Puts a weapon in one hand; an empty name empties it."""
    owned = who.weapons_at_hand
    if name and name not in owned:
        raise Refused(f"{who.sheet.name} is not carrying a weapon named {quoted(name)}.")
    hands = {each: who.wielding(each) for each in WIELDED}
    if name and owned[name] == 1:
        hands = {each: "" if held == name else held for each, held in hands.items()}
    hands[slot] = name
    as_built = who.having(Play(gone=who.play.gone))
    if all(as_built.wielding(each) == held for each, held in hands.items()):
        return who.play.but(switched=False, primary="", secondary="")
    return who.play.but(switched=True, primary=hands["primary"], secondary=hands["secondary"])
