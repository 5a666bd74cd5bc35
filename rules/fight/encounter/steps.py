"""Taking an action, or a ruling. Every way to attack goes through `act`."""

from rules.character import WIELDED
from rules.fight import loadout, rounds, uses
from rules.fight.encounter import answers, arms, blows, checks, costs, holds, mounted
from rules.fight.encounter.actions import FREE, MOUNTED, Action
from rules.fight.encounter.repertoire import actions_of
from rules.fight.encounter.table import PLAIN, Fight, LogLine, Participant, Terms
from rules.fight.positions import EVADING, POSITIONS
from rules.fight.state import Combatant, Play, count_of
from rules.fight.strikes import Harm
from rules.ruleset import BASIC
from rules.spelling import Refused

NOTHING_TO_HEAL = "There is nothing to heal."


def open_actions(fight: Fight, one: Participant) -> list[Action]:
    """Those that apply, though something may be in their way."""
    found = [each for each in actions_of(one.who).values() if each.applies(one.who)]
    if fight.alone:
        return [each for each in found if not each.only_at_table]
    rides = bool(fight.find(one.mount))
    return [each for each in found if rides or each.group != MOUNTED]


def action_named(fight: Fight, one: Participant, key: str) -> Action:
    for action in open_actions(fight, one):
        if action.key == key:
            return action
    raise Refused(f"{one.name} can no longer do that.")


def obstacle(
    fight: Fight, one: Participant, action: Action, target: Participant | None = None
) -> str:
    """Why not now. The game master may overrule any of these."""
    if target and one.offers and answers.answered_by(one, action, target):
        return ""
    basic = fight.rules.preset == BASIC
    timed = action.cost != FREE or action.verb == "delay"
    if basic and timed and one is not fight.active and not one.who.out:
        return "It is not your turn."
    if why := one.who.ask(costs.obstacle, action):
        return why
    if action.verb == "delay":
        if one.who.play.spent or one.who.play.secondary_spent:
            return "The turn has already been used."
        return "They have had their turn in this round." if target and target.done else ""
    if action.verb == "let-go" and not (holds.is_dominant(one) or _may_break_off(fight, one)):
        return "Only when dominant, or after the other has failed."
    if target and action.verb == "disarm" and not arms.held(target.who):
        return "They hold no weapon."
    if target and basic and action.blow and _splits_badly(one.struck, target.key):
        return "A combo that is split attacks each target only once."
    return ""


def _may_break_off(fight: Fight, one: Participant) -> bool:
    return answers.is_offered(one, answers.LET_GO) or not fight.find(one.opponent)


def _splits_badly(struck: tuple[str, ...], key: str) -> bool:
    return len(struck) > 1 and 1 < len({*struck, key}) <= len(struck)


def act(
    fight: Fight,
    one: Participant,
    action: Action,
    target: Participant | None = None,
    terms: Terms = PLAIN,
) -> None:
    """Raises `Refused` before it changes anything."""
    if action.aims_at and target in (None, one) and not fight.alone:
        raise Refused(f"{action.name}: Choose a target.")
    if why := obstacle(fight, one, action, target):
        if not terms.overruled or (action.verb == "delay" and one is not fight.active):
            raise Refused(f"{action.name}: {why}")
        fight.tell(one, "has the game master’s leave")
    answer = answers.answered_by(one, action, target) if target and one.offers else None
    out_of_turn = fight.active and one is not fight.active and action.cost != FREE
    if answer or out_of_turn:
        manner = answer.kind if answer else answers.manner(fight, one, target)
        fight.tell(one, answers.MANNERS.get(manner, "acts out of turn"))
    who = one.who
    one.who = who.then(costs.done, action, bool(answer))
    begins_evading = one.who.play.position == EVADING and who.play.position != EVADING
    if begins_evading and answers.manner(fight, one, None):
        one.who = one.who.then(answers.out_of_turn)
    rearmed = one.who.sheet is not who.sheet  # by a throw, say, which takes its traits along
    if action.told:
        fight.tell(one, action.told)
    if action.blow and target:
        one.target, one.struck = target.key, (*one.struck, target.key)
        blows.attack(fight, one, who, action, target, terms, bool(answer))
    elif action.blow:
        checks.attack_no_one(fight, one, who, action, terms)
    elif action.verb:
        _affect(fight, one, action, target, terms)
    if rearmed:
        fight.follow_up(one, who)


def _affect(
    fight: Fight, one: Participant, action: Action, target: Participant | None, terms: Terms
) -> None:
    match action.verb, target:
        case "cover", Participant() as ward:
            one.ward = ward.key
            fight.tell(one, "covers", ward)
        case "delay", Participant() as leader:
            fight.delay(one, leader)
        case "ram", Participant() as struck:
            mounted.ram(fight, one, struck, terms)
        case "ram", None:
            mounted.ram_no_one(fight, one, action, terms)
        case "set-down", _:
            _put_container(fight, one, action, "stored")
        case "lift", _:
            _put_container(fight, one, action, "carried")
        case "check", _:
            mounted.check(fight, one, action, terms)
        case "fall", _:
            answers.withdraw(one, answers.FALL)
            blows.fall(fight, one, terms)
        case "let-go", _:
            answers.withdraw(one, answers.LET_GO)
            holds.release(fight, one)


def _put_container(fight: Fight, one: Participant, action: Action, state: str) -> None:
    assert action.container is not None
    built = loadout.with_container(one.who.built, action.container, state)
    fight.become(one, Combatant(built, one.who.play))


def settle(fight: Fight, key: str, approved: bool) -> None:
    """A hit that waited lands, or comes to nothing."""
    hit = next((each for each in fight.pending if each.key == key), None)
    if hit is None:
        raise Refused("That hit has already been settled.")
    fight.pending.remove(hit)
    does = "has a hit approved on" if approved else "has a hit turned down on"
    harm = Harm(hit.lasting, hit.stun) if approved else Harm()
    fight.log.append(LogLine(fight[hit.who], does, fight[hit.whom], harm=harm))
    if approved:
        blows.land(fight, hit)


def _felt(who: Combatant) -> Play:
    return who.play.but(unfelt=0)


def wound(fight: Fight, one: Participant, harm: Harm, healing: bool) -> None:
    """From outside the exchange of blows, such as a trap or a potion."""
    after = one.who.then(rounds.heal if healing else rounds.take, harm)
    if after.damage == one.who.damage:
        raise Refused(NOTHING_TO_HEAL if healing else "There is nothing to take.")
    if healing:
        harm = Harm(one.who.play.lasting - after.play.lasting, one.who.play.stun - after.play.stun)
    fight.log.append(LogLine(one, "is healed" if healing else "takes damage", harm=harm))
    fight.become(one, after if fight.round else after.then(_felt))


def place(fight: Fight, one: Participant, position: str) -> None:
    """The game master's ruling."""
    if not POSITIONS[position].in_hold:
        holds.release(fight, one)
    holds.put(one, position)
    fight.tell(one, f"is now: {POSITIONS[position].name.lower()}")


def _wielding(who: Combatant, slot: str, name: str) -> Play:
    return rounds.wield(who, slot, name).but(drawn="", reloading="")


def wield(fight: Fight, one: Participant, slot: str, name: str) -> None:
    if one.who.out:
        raise Refused(f"{one.name} is out.")
    who = one.who.then(_wielding, slot, name)
    # It leaves its container for good, and so stays at hand if that is dropped.
    wanted = sum(who.wielding(each) == name for each in WIELDED) + count_of(who.play.gone, name)
    built = loadout.unpacked(who.built, name, wanted - sum(w.name == name for w in who.play.taken))
    fight.tell(one, f"takes {name} in hand" if name else "puts a weapon away")
    fight.become(one, who if built is who.built else Combatant(built, who.play))


def use_trait(fight: Fight, one: Participant, name: str) -> None:
    """It costs no action, and need not wait for one's turn: the trait's words say if it should."""
    one.who = one.who.then(uses.spend, name)
    left = uses.uses_left(one.who.sheet.game.trait[name], dict(one.who.play.uses_spent))
    fight.log.append(LogLine(one, f"uses {name}", how=f"({left} left)", private=True))


def restore_uses(fight: Fight, one: Participant, name: str = "") -> None:
    """Of one trait or, with no name, of all."""
    one.who = one.who.then(uses.restore, name)
    does = f"has the uses of {name or 'every trait'} again"
    fight.log.append(LogLine(one, does, private=True))
