"""A game's numbers for a game engine: plain decimals, with units in the keys."""

import json
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from rules import turns
from rules.at_work import HeldTrait
from rules.attacks import Attack
from rules.cover import FACES, protection
from rules.equipment import BONUS_PRICES, DAMAGE_KINDS, Weapon
from rules.fight.rounds import STUN_RECOVERY
from rules.fight.timing import in_seconds, per_second, stamina
from rules.fight.uses import delivered_by
from rules.game import Game
from rules.numbers import Number, ratio
from rules.sheet import Sheet, untrained
from rules.traits import Trait

PLACES = 4  # more would let a small number print with an exponent


def engine_json(game: Game, characters: Iterable[Sheet]) -> str:
    """What is retired stays out, unless one of the characters has it."""
    rules, sheets = game.rules, list(characters)
    played = {sheet.template.name for sheet in sheets}
    held = {holding.item.name for sheet in sheets for holding in sheet.holdings}
    templates = [each for each in game.templates if not each.retired or each.name in played]
    weapons = [each for each in game.weapons if not each.retired or each.name in held]
    export = {
        "format": "mano-a-mano-engine",
        "version": 1,
        "name": game.name,
        "turn_system": rules.preset,
        "turn_s": rules.turn,
        "stun_recovery_per_s": ratio(STUN_RECOVERY, rules.turn),
        "damage_degrees": rules.damage_degrees,
        "templates": [
            _fighter(untrained(game, each), game) | {"retired": each.retired} for each in templates
        ],
        "weapons": [_weapon(weapon, game) for weapon in weapons],
        "characters": [_fighter(sheet, game) for sheet in sheets],
    }
    return json.dumps(export, indent=1, ensure_ascii=False, default=_decimal) + "\n"


def _decimal(number: Fraction) -> int | float:
    near = round(number, PLACES)
    return near.numerator if near.denominator == 1 else float(near)


def _weapon(weapon: Weapon, game: Game) -> dict[str, Any]:
    return {
        "name": weapon.name,
        "kind": weapon.kind,
        "ability": weapon.ability,
        "price_cp": game.rules.cp(game.price_of(weapon).number),
        "mass_kg": weapon.mass,
        "size": weapon.size,
        "hands": weapon.hands,
        "reach_m": weapon.reach,
        "max_range_m": weapon.max_range.number,
        "sharpness": weapon.sharpness,
        "damage_kind": weapon.damage_kind,
        **{f"{bonus}_bonus": getattr(weapon, bonus) for bonus in BONUS_PRICES},
        "reload_s": weapon.reload_turns * game.rules.turn,
        "shots": weapon.shots,
        "retired": weapon.retired,
        **_if_any(
            price_is_set=weapon.fixed_points is not None,
            traits=[_trait(game.trait[name]) for name in weapon.traits],
        ),
    }


def _if_any(**values: Any) -> dict[str, Any]:
    """A game without traits or set prices shows no sign of them."""
    return {key: value for key, value in values.items() if value}


def _trait(trait: Trait) -> dict[str, Any]:
    effects = [{"to": e.to, "ability": e.ability, "amount": e.amount} for e in trait.effects]
    return {
        "name": trait.name,
        "description": trait.description,
        "uses": trait.uses,
        "effects": effects,
    }


def _held(held: HeldTrait) -> dict[str, Any]:
    sources = [giver.name for giver in held.givers]
    return _trait(held.trait) | {"sources": sources, "bought": held.bought}


def _fighter(sheet: Sheet, game: Game) -> dict[str, Any]:
    rules, body, durations = sheet.rules, sheet.body, sheet.durations
    limits = turns.thresholds_by_key(sheet.health.number, rules)
    return {
        "name": sheet.name,
        "template": sheet.template.name,
        "price_cp": rules.cp(sheet.cp.total.number),
        "effective_speed": sheet.effective_speed.number,
        **{name: getattr(body, name).number for name in ("agility", "absorption", "power")},
        "health": sheet.health.number,
        "damage_thresholds": {key: limit.number for key, limit in limits.items()},
        "slowed_movement_share": rules.slowed_to if rules.real_time else None,
        "reach_m": body.reach.number,
        "load_kg": sheet.load.number,
        "carrying_capacity_kg": sheet.carrying_capacity.number,
        "movement_m_per_s": {
            mode: per_second(value, sheet).number
            for mode, value in sheet.movement._asdict().items()
        },
        "stamina_s": {role: in_seconds(v, sheet).number for role, v in stamina(sheet).items()},
        "action_s": (
            {kind: value.number for kind, value in durations._asdict().items()}
            if durations and rules.real_time
            else None
        ),
        "melee_defense": sheet.melee_defense.number,
        "missile_defense": sheet.missile_defense.number,
        "secondary_attack": sheet.secondary.attack and sheet.secondary.attack.name,
        "armor_by_die": {kind: _armor(sheet, kind) for kind in DAMAGE_KINDS},
        "abilities": {
            name: rating.modifier.number
            for name, rating in sheet.ratings.items()
            # Neither its player's unused ones, nor unused ones that are retired.
            if rating.modifier.number or (name in game.ability and not game.ability[name].retired)
        },
        "attacks": [_attack(attack, sheet) for attack in sheet.attacks],
        **_if_any(traits=[_held(each) for each in sheet.traits.values()]),
    }


def _armor(sheet: Sheet, kind: str) -> list[Number]:
    pieces, special = protection(sheet.armor, kind, sheet.rules), sheet.rules.special_armor
    return [pieces[f].absorption_against(kind, special) if f in pieces else 0 for f in FACES]


def _attack(attack: Attack, sheet: Sheet) -> dict[str, Any]:
    return {
        "name": attack.name,
        "state": attack.state,
        "kind": attack.weapon.kind,
        "usability": attack.usability.grade,
        "attacks_per_s": ratio(attack.attacks.number, sheet.rules.turn),
        "attack": attack.attack.number,
        "parry": attack.parry.number,
        "damage": attack.damage.number,
        "powerful_damage": attack.powerful_damage.number,
        "sharpness": attack.weapon.sharpness,
        "damage_kind": attack.weapon.damage_kind,
        "reach_m": attack.reach.number,
        **_if_any(traits=[_trait(each) for each in delivered_by(attack.weapon, sheet)]),
    }
