"""The actions that a weapon gives: its attacks, and drawing and loading it."""

from collections.abc import Iterator
from dataclasses import replace

from rules.attacks import EASY, Attack
from rules.equipment import AnyWeapon
from rules.fight.encounter import arms
from rules.fight.encounter.actions import (
    DRAW_AND_SHOOT,
    FOE,
    FREE,
    MORE,
    STRIKE,
    TURN,
    Action,
    is_free,
    is_upright,
    taking,
)
from rules.fight.positions import (
    EVADING,
    FLANKING,
    POSITIONS,
)
from rules.fight.spending import AIMED, POWERFUL, QUICK
from rules.fight.state import Combatant
from rules.fight.strikes import blow_with, extended


def strike(attack: Attack, style: str, group: str, cost: str = QUICK) -> Action:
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


def with_weapon(attack: Attack, group: str) -> Iterator[Action]:
    weapon, bow = attack.weapon, attack.weapon.kind == "bow"

    def ready(who: Combatant) -> bool:
        return not arms.is_empty(who, weapon) and (not bow or who.play.drawn == weapon.name)

    # An empty weapon stays listed, to say why it cannot shoot. A light bow has "draw and shoot".
    light = bow and attack.usability.grade == EASY
    yield replace(strike(attack, "", group), applies=ready if light else bool)
    if attack.powerful_damage.number is not None:
        yield replace(strike(attack, POWERFUL, group, POWERFUL), applies=ready)
    aimed = strike(attack, "flanking" if attack.melee else "aimed", MORE, AIMED)
    yield replace(aimed, applies=is_free)
    yield replace(
        strike(attack, "defending", MORE, POWERFUL),
        note="Evade, and attack once.",
        applies=lambda who: ready(who) and is_upright(who),
        does=taking(EVADING),
    )
    if bow:
        yield from _archery(attack, group)
    yield from _loading(weapon, group)


def _archery(attack: Attack, group: str) -> Iterator[Action]:
    name, light = attack.name, attack.usability.grade == EASY

    def slack(who: Combatant) -> bool:
        return who.play.drawn != name and not arms.is_empty(who, attack.weapon)

    if light:
        yield replace(strike(attack, "draw and shoot", group, DRAW_AND_SHOOT), applies=slack)
    yield Action(
        f"draw:{name}",
        f"Draw {name}",
        group,
        QUICK if light else TURN,
        f"draws {name}",
        applies=slack,
        does=lambda who: who.play.but(drawn=name),
        attack=attack,
    )
    yield Action(
        f"ease:{name}",
        f"Let down {name}",
        group,
        FREE,
        f"lets down {name}",
        applies=lambda who: who.play.drawn == name,
        does=lambda who: who.play.but(drawn=""),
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
            does=lambda who: arms.reloaded(who.play.but(reloading=name)),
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
