"""Every action that can be taken by name, and when each applies."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from rules.attacks import EASY, NATURAL, Attack
from rules.equipment import AnyWeapon
from rules.fight import grappling, rounds
from rules.fight.encounter import arms
from rules.fight.positions import (
    AIMING,
    AIMING_DOWN,
    DOMINANT,
    DOMINANT_DOWN,
    DOWN,
    EVADING,
    FLANKING,
    GROUND,
    POSITIONS,
    STANDING,
)
from rules.fight.spending import AIMED, COUNTER, POWERFUL, QUICK, SECONDARY, SPRINT
from rules.fight.state import Combatant, Play
from rules.fight.strikes import Blow, at_hand, blow_with, extended
from rules.ruleset import BASIC, BLOW_BY_BLOW
from rules.sheet import Sheet

# What an action costs, besides the keys of `spending`.
FREE, TURN, DRAW_AND_SHOOT = "free", "turn", "draw-and-shoot"
FOE, ALLY = "foe", "ally"
ATTACKS, MORE, GRAPPLING = "Attacks", "Other attacks", "Grappling"
TURNS, STANCE, MOUNTED = "Defense and timing", "Stance and movement", "Mounted"
STRIKE = "strike"

# What an action may need to be told.
OUT_OF_REACH, ON_TOP, SAME_WAY, HEIGHT = "out-of-reach", "on-top", "same-way", "height"


@dataclass(frozen=True, eq=False)
class Action:
    """`verb` says what it does to others, and `does` what it does to the one who takes it."""

    key: str
    name: str
    group: str
    cost: str = QUICK
    told: str = ""  # for the log, after the name of who did it
    note: str = ""
    verb: str = ""
    aims_at: str = ""
    asks: tuple[str, ...] = ()
    applies: Callable[[Combatant], object] = bool
    does: Callable[[Combatant], Play] = lambda who: who.play
    attack: Attack | None = None
    blow: Blow | None = None


def actions_of(who: Combatant) -> dict[str, Action]:
    """By key, all that its weapons and the game's rules have, whether or not they apply now."""
    return who.shared((who.kit, actions_of), lambda: {a.key: a for a in _actions(who.sheet)})


def _actions(sheet: Sheet) -> Iterator[Action]:
    ready = [attack for attack in at_hand(sheet) if attack.attacks.number]
    for place, attack in enumerate(ready):
        unarmed = attack.state == NATURAL != ready[0].state
        spare = unarmed or (place and attack is sheet.secondary.attack)
        # Two of one weapon, one in each hand, are one set of actions.
        if attack.name not in (each.name for each in ready[:place]):
            yield from _with_weapon(attack, MORE if spare else ATTACKS)
    if second := sheet.secondary.attack:
        yield _strike(second, SECONDARY, ATTACKS, SECONDARY)
    for blow, powerful, words in grappling.moves(sheet):
        verb = blow.name.lower()
        yield Action(
            verb,
            blow.name,
            GRAPPLING,
            POWERFUL if powerful else QUICK,
            note=words,
            verb=verb,
            aims_at=FOE,
            asks=(HEIGHT, ON_TOP) if verb == "throw" else (),
            applies=_is_held if verb == "reversal" else bool,
            blow=blow,
        )
    yield from _ANYONES
    yield from {BASIC: _BASIC, BLOW_BY_BLOW: _BLOW_BY_BLOW}.get(sheet.rules.preset, ())
    yield from _MOUNTED if sheet.rules.mounted_combat else ()


def _is_held(who: Combatant) -> bool:
    return bool(who.position.in_hold) and who.play.position not in (DOMINANT, DOMINANT_DOWN)


def _is_free(who: Combatant) -> bool:
    return not who.position.in_hold


def is_upright(who: Combatant) -> bool:
    return who.play.position not in DOWN and _is_free(who)


def _is_lying(who: Combatant) -> bool:
    return who.play.position in DOWN and _is_free(who)


def _taking(position: str) -> Callable[[Combatant], Play]:
    return lambda who: replace(rounds.take_position(who, position), braced=False)


def _aiming(who: Combatant) -> Play:
    return rounds.take_position(who, AIMING_DOWN if _is_lying(who) else AIMING)


def _can_aim(who: Combatant) -> bool:
    shoots = any(not attack.melee for attack in at_hand(who.sheet))
    return shoots and _is_free(who) and not who.position.after_aim


def _strike(attack: Attack, style: str, group: str, cost: str = QUICK) -> Action:
    blow = blow_with(attack, style == POWERFUL)
    if cost == AIMED:
        blow = replace(blow, attack=extended(blow.attack, POSITIONS[FLANKING].modifier(blow.kind)))
    return Action(
        f"{style or QUICK}:{attack.name}",
        f"{attack.name}, {style}" if style else attack.name,
        group,
        cost,
        verb=STRIKE,
        aims_at=FOE,
        attack=attack,
        blow=blow,
    )


def _with_weapon(attack: Attack, group: str) -> Iterator[Action]:
    weapon, bow = attack.weapon, attack.weapon.kind == "bow"

    def ready(who: Combatant) -> bool:
        return not arms.is_empty(who, weapon) and (not bow or who.play.drawn == weapon.name)

    yield replace(_strike(attack, "", group), applies=ready)
    if attack.powerful_damage.number is not None:
        yield replace(_strike(attack, POWERFUL, group, POWERFUL), applies=ready)
    aimed = _strike(attack, "flanking" if attack.melee else "aimed", MORE, AIMED)
    yield replace(aimed, applies=lambda who: ready(who) and _is_free(who))
    yield replace(
        _strike(attack, "defending", MORE, POWERFUL),
        note="Evade, and attack once.",
        applies=lambda who: ready(who) and is_upright(who),
        does=_taking(EVADING),
    )
    if bow:
        yield from _archery(attack, group)
    yield from _loading(weapon, group)


def _archery(attack: Attack, group: str) -> Iterator[Action]:
    name, light = attack.name, attack.usability.grade == EASY

    def slack(who: Combatant) -> bool:
        return who.play.drawn != name and not arms.is_empty(who, attack.weapon)

    if light:
        yield replace(_strike(attack, "draw and shoot", group, DRAW_AND_SHOOT), applies=slack)
    yield Action(
        f"draw:{name}",
        f"Draw {name}",
        group,
        QUICK if light else TURN,
        f"draws {name}",
        applies=slack,
        does=lambda who: replace(who.play, drawn=name),
        attack=attack,
    )
    yield Action(
        f"ease:{name}",
        f"Let down {name}",
        group,
        FREE,
        f"lets down {name}",
        applies=lambda who: who.play.drawn == name,
        does=lambda who: replace(who.play, drawn=""),
    )


def _loading(weapon: AnyWeapon, group: str) -> Iterator[Action]:
    name, clip = weapon.name, arms.clip(weapon)

    def wants(who: Combatant) -> int:
        return arms.lacks(who, weapon)

    if arms.reload_turns(weapon):
        yield Action(
            f"reload:{name}",
            f"Reload {name}",
            group,
            TURN,
            f"is reloading {name}",
            "It goes on by itself in each turn in which nothing else is done.",
            applies=wants,
            does=lambda who: arms.reloaded(replace(who.play, reloading=name)),
        )
    if clip:
        yield Action(
            f"load:{name}",
            f"Load {name}",
            group,
            told=f"loads a round into {name}",
            applies=wants,
            does=lambda who: arms.loaded(who, weapon, 1),
        )
        yield Action(
            f"clip:{name}",
            f"Replace the clip of {name}",
            group,
            POWERFUL,
            f"replaces the clip of {name}",
            applies=lambda who: clip > 1 and wants(who),
            does=lambda who: arms.loaded(who, weapon, clip),
        )
    if clip or arms.reload_turns(weapon):
        yield Action(
            f"unload:{name}",
            f"Unload {name}",
            MORE,
            told=f"unloads {name}",
            applies=lambda who: not arms.is_empty(who, weapon),
            does=lambda who: arms.loaded(who, weapon, -(arms.reload_turns(weapon) or 1)),
        )


EVADE = Action(
    "evade",
    "Evade",
    TURNS,
    told="evades",
    applies=is_upright,
    does=_taking(EVADING),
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
    Action("drop", "Drop", STANCE, QUICK, "drops", applies=is_upright, does=_taking(GROUND)),
    Action(
        "stand",
        "Stand up",
        ATTACKS,
        POWERFUL,
        "stands up",
        applies=lambda who: _is_lying(who) and not who.play.braced,
        does=_taking(STANDING),
    ),
    Action(
        "brace",
        "Brace",
        ATTACKS,
        told="braces to stand",
        applies=lambda who: _is_lying(who) and not who.play.braced,
        does=lambda who: replace(who.play, braced=True),
    ),
    Action(
        "rise",
        "Stand up",
        ATTACKS,
        told="stands up",
        applies=lambda who: _is_lying(who) and who.play.braced,
        does=_taking(STANDING),
    ),
    Action("quick", "Another quick action", STANCE, told="takes a quick action"),
    Action("powerful", "Another powerful action", STANCE, POWERFUL, "takes a powerful action"),
    Action(
        "pack-down",
        "Drop the pack",
        STANCE,
        FREE,
        "drops the pack",
        applies=lambda who: any(held.state == "carried" for held in who.sheet.holdings),
        does=lambda who: rounds.set_pack(who, True),
    ),
    Action(
        "pack-up",
        "Pick up the pack",
        STANCE,
        told="picks up the pack",
        applies=lambda who: who.play.pack_dropped,
        does=lambda who: rounds.set_pack(who, False),
    ),
    Action("fall", "A fall", STANCE, FREE, verb="fall", asks=(HEIGHT,)),
)


def _guarding(who: Combatant) -> Play:
    return replace(who.play, guarding=True)


_BASIC = (
    Action("counter", "Counterattack", TURNS, COUNTER, "waits to counterattack", does=_guarding),
    Action("cover", "Cover", TURNS, COUNTER, verb="cover", aims_at=ALLY, does=_guarding),
    Action(
        "delay",
        "Delay",
        TURNS,
        FREE,
        note="Choose whom to follow. The new place is kept.",
        verb="delay",
        aims_at=ALLY,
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
        does=lambda who: replace(who.play, constant=True),
    ),
    Action(
        "inconstant",
        "End constant defense",
        TURNS,
        FREE,
        "gives up a constant defense",
        applies=lambda who: who.play.constant,
        does=lambda who: replace(who.play, constant=False),
    ),
    Action("sprint", "Sprint", STANCE, SPRINT, "sprints", applies=lambda who: who.rules.sprinting),
)
_MOUNTED = (
    Action("saddle", "Stay in the saddle", MOUNTED, FREE, verb="check"),
    Action("rein", "Hold the mount back", MOUNTED, FREE, verb="check"),
    Action("calm", "Keep the mount from fleeing", MOUNTED, FREE, verb="check"),
    Action("ram", "Ram", MOUNTED, verb="ram", aims_at=FOE, asks=(SAME_WAY,)),
)
