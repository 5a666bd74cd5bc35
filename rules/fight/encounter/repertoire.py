"""Every action that a combatant can take by name."""

from collections.abc import Iterator

from rules.attacks import NATURAL
from rules.fight import grappling, rounds
from rules.fight.encounter import arms
from rules.fight.encounter.actions import (
    ALLY,
    ATTACKS,
    FOE,
    FREE,
    GRAPPLING,
    HEIGHT,
    MOUNTED,
    ON_TOP,
    SAME_WAY,
    SPARE,
    STANCE,
    TURNS,
    Action,
    is_free,
    is_held,
    is_lying,
    is_upright,
    taking,
)
from rules.fight.encounter.weapons import strike, with_weapon
from rules.fight.positions import (
    AIMING,
    AIMING_DOWN,
    EVADING,
    GROUND,
    STANDING,
)
from rules.fight.spending import COUNTER, POWERFUL, QUICK, SECONDARY, SPRINT
from rules.fight.state import Combatant, Play
from rules.fight.strikes import at_hand
from rules.ruleset import BASIC, BLOW_BY_BLOW
from rules.sheet import Sheet


def actions_of(who: Combatant) -> dict[str, Action]:
    """By key, all that its weapons and the game's rules have, whether or not they apply now."""

    def listed() -> dict[str, Action]:
        found = *_actions(who.sheet), *_with_containers(who.built)
        return {action.key: action for action in found}

    return who.shared((who.loadout, actions_of), listed)


def _actions(sheet: Sheet) -> Iterator[Action]:
    ready = [attack for attack in at_hand(sheet) if attack.attacks.number]
    for place, attack in enumerate(ready):
        unarmed = attack.state == NATURAL and ready[0].state != NATURAL
        spare = unarmed or (place and attack is sheet.secondary.attack)
        # Two of one weapon, one in each hand, are one set of actions.
        if attack.name not in (each.name for each in ready[:place]):
            yield from with_weapon(attack, SPARE if spare else ATTACKS)
    if second := sheet.secondary.attack:
        yield strike(second, SECONDARY, ATTACKS, SECONDARY)
    for verb, blow, powerful, words in grappling.moves(sheet):
        yield Action(
            verb,
            blow.name,
            GRAPPLING,
            POWERFUL if powerful else QUICK,
            note=words,
            verb=verb,
            aims_at=FOE,
            asks=(HEIGHT, ON_TOP) if verb == "throw" else (),
            applies=is_held if verb == "reversal" else bool,
            blow=blow,
        )
    yield from _ANYONES
    yield from {BASIC: _BASIC, BLOW_BY_BLOW: _BLOW_BY_BLOW}.get(sheet.rules.preset, ())
    if sheet.rules.mounted_combat:
        yield from _MOUNTED


def _with_containers(built: Sheet) -> Iterator[Action]:
    """Alone, these are pressed on the container's own row."""
    for place, held in enumerate(built.holdings):
        if held.room is None or held.around:
            continue
        # A stored row's number outlasts its place, so a late press cannot take another.
        number = place if held.number is None else held.number
        if held.state == "stored":
            verb, name, cost, told = "lift", "Pick up", QUICK, "picks up"
        else:
            verb, name, cost, told = "set-down", "Drop", FREE, "drops"
        yield Action(
            f"{verb} {number}",
            f"{name} {held.item.name}",
            STANCE,
            cost,
            f"{told} {held.item.name}",
            verb=verb,
            container=place,
            only_at_table=True,
        )


def _aiming(who: Combatant) -> Play:
    return rounds.take_position(who, AIMING_DOWN if is_lying(who) else AIMING)


def _can_aim(who: Combatant) -> bool:
    shoots = any(not attack.melee for attack in at_hand(who.sheet))
    return shoots and is_free(who) and not who.position.after_aim


EVADE = Action(
    "evade",
    "Evade",
    TURNS,
    told="evades",
    applies=is_upright,
    does=taking(EVADING),
)
_ANYONES = (
    EVADE,
    Action("aim", "Aim", ATTACKS, told="takes aim", applies=_can_aim, does=_aiming),
    Action(
        "pick-up",
        "Pick up the weapon",
        ATTACKS,
        told="picks up the weapon",
        applies=lambda who: who.play.dropped,
        does=lambda who: arms.picked_up(who, who.play.dropped[0][0]),
    ),
    Action(
        "let-go",
        "Let go",
        ATTACKS,
        FREE,
        "lets go",
        verb="let-go",
        applies=lambda who: who.position.in_hold,
    ),
    Action(
        "drop",
        "Drop to the ground",
        STANCE,
        QUICK,
        "drops",
        applies=is_upright,
        does=taking(GROUND),
    ),
    Action(
        "stand",
        "Stand up",
        ATTACKS,
        POWERFUL,
        "stands up",
        applies=lambda who: is_lying(who) and not who.play.braced,
        does=taking(STANDING),
    ),
    Action(
        "brace",
        "Brace",
        ATTACKS,
        told="braces to stand",
        applies=lambda who: is_lying(who) and not who.play.braced,
        does=lambda who: who.play.but(braced=True),
    ),
    Action(
        "rise",
        "Stand up",
        ATTACKS,
        told="stands up",
        applies=lambda who: is_lying(who) and who.play.braced,
        does=taking(STANDING),
    ),
    Action("quick", "Another quick action", STANCE, told="takes a quick action"),
    Action("powerful", "Another powerful action", STANCE, POWERFUL, "takes a powerful action"),
    Action("fall", "A fall", STANCE, FREE, verb="fall", asks=(HEIGHT,)),
)


def _guarding(who: Combatant) -> Play:
    return who.play.but(guarding=True)


_BASIC = (
    Action("counter", "Counterattack", TURNS, COUNTER, "waits to counterattack", does=_guarding),
    Action(
        "cover",
        "Cover",
        TURNS,
        COUNTER,
        verb="cover",
        aims_at=ALLY,
        does=_guarding,
        only_at_table=True,
    ),
    Action(
        "delay",
        "Delay",
        TURNS,
        FREE,
        note="Choose whom to follow. The new place is kept.",
        verb="delay",
        aims_at=ALLY,
        only_at_table=True,
    ),
)
_BLOW_BY_BLOW = (
    Action(
        "constant",
        "Constant defense",
        TURNS,
        FREE,
        "keeps up a constant defense",
        applies=lambda who: not who.play.constant,
        does=lambda who: who.play.but(constant=True),
        only_at_table=True,
    ),
    Action(
        "inconstant",
        "End constant defense",
        TURNS,
        FREE,
        "gives up a constant defense",
        applies=lambda who: who.play.constant,
        does=lambda who: who.play.but(constant=False),
        only_at_table=True,
    ),
    Action("sprint", "Sprint", STANCE, SPRINT, "sprints", applies=lambda who: who.rules.sprinting),
)
_MOUNTED = (
    Action("saddle", "Stay mounted", MOUNTED, FREE, verb="check", only_at_table=True),
    Action("rein", "Hold the mount back", MOUNTED, FREE, verb="check", only_at_table=True),
    Action("calm", "Keep the mount from fleeing", MOUNTED, FREE, verb="check", only_at_table=True),
    Action("ram", "Ram", MOUNTED, verb="ram", aims_at=FOE, asks=(SAME_WAY,)),
)
