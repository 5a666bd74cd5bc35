"""Sheets as JSON, for scripts."""

from typing import Any

from rules.attacks import Attack
from rules.game import Game
from rules.numbers import to_json
from rules.sheet import Sheet, make_sheet
from rules.turns import Durations


def _numbers(source: object, *names: str) -> dict[str, Any]:
    return {name: to_json(getattr(source, name).number) for name in names}


def game_report(game: Game) -> dict[str, Any]:
    cp = game.rules.cp
    return {
        "templates": [
            {"name": each.name, "cp": to_json(cp(game.price_of(each).number))}
            for each in game.templates
        ],
        "equipment": [
            {"name": name, "cp": to_json(cp(game.price_of(item).number))}
            for name, item in game.item.items()
        ],
        "characters": [sheet_report(make_sheet(game, each)) for each in game.characters],
    }


def sheet_report(sheet: Sheet) -> dict[str, Any]:
    condition = sheet.condition
    report: dict[str, Any] = {
        "name": sheet.name,
        "cp": {k: to_json(sheet.rules.cp(v.number)) for k, v in sheet.cp._asdict().items()},
        **_numbers(sheet.body, "speed"),
        **_numbers(sheet, "effective_speed"),
        **_numbers(sheet.body, "agility", "absorption", "power", "reach"),
        **_numbers(sheet, "health", "carrying_capacity", "load", "encumbrance", "stride"),
        "movement": _numbers(sheet.movement, *sheet.movement._fields),
        "abilities": {name: to_json(r.modifier.number) for name, r in sheet.ratings.items()},
        "defense": {
            "melee": to_json(sheet.melee_defense.number),
            "missile": to_json(sheet.missile_defense.number),
        },
        "secondary_attack": sheet.secondary.attack is not None,
        "weapons": [_attack_report(attack) for attack in sheet.attacks],
        "condition": {"state": condition.state}
        | _numbers(condition, "actions", "movement_factor")
        | (_numbers(condition, "toughness", "penalty") if condition.toughness else {}),
    }
    if sheet.game.traits:
        report["traits"] = sorted(sheet.traits)
    else:
        del report["cp"]["traits"]
    if sheet.rules.real_time:
        names, durations = Durations._fields, sheet.durations
        report["seconds"] = _numbers(durations, *names) if durations else dict.fromkeys(names)
    return report | {"problems": sorted({problem.code for problem in sheet.problems})}


def _attack_report(attack: Attack) -> dict[str, Any]:
    return {"name": attack.name, "usability": attack.usability.grade} | _numbers(
        attack, "attacks", "attack", "parry", "damage", "powerful_damage", "reach", "max_range"
    )
