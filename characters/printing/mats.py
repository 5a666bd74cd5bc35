"""The four damage trackers and the sheet's own boxes, each fitted to the game's turn system."""

from characters.display.presentation import Presentation
from characters.display.tables import Data
from characters.printing.traits import with_uses
from rules import turns
from rules.names import listed
from rules.numbers import count, show
from rules.ruleset import BASIC, BLOW_BY_BLOW, HACK_AND_SLASH
from rules.sheet import Sheet
from rules.trackers import Group, Stage, health_by_action, stages

TRACKERS = {
    "pools": "Traditional Pools",
    "branches": "Branches and Leaves",
    "calendar": "Calendar",
    "racetrack": "Racetrack",
}
_SLIDE = "Slide a marker toward 0 as you spend actions."
_MARKERS = (
    "Start two markers on 0, one for lasting and one for total damage, and move them on a cell "
    "for each point. When total damage reaches a shaded cell,"
)
_LEAVES = "Put a counter on each leaf. Harm moves counters from the top row down into"
USES_BY_ACTION = {
    "pools": "Fill each pool with counters, and put one for each action in Ready. Harm moves "
    "counters from the top action’s pool onward into Lasting or Stun; when a full pool empties, "
    "move an action to Hurt.",
    "branches": f"{_LEAVES} Lasting or Stun; when a full row empties, its action is lost. {_SLIDE}",
    "calendar": f"{_MARKERS} that action is lost. {_SLIDE}",
    "racetrack": f"{_MARKERS} that action is lost. {_SLIDE}",
}
USES_BY_STAGE = {
    "pools": "Fill each pool with counters. Harm moves them from the first pool onward into "
    "Lasting or Stun, and the last pool that has lost one gives your condition.",
    "branches": f"{_LEAVES} Lasting or Stun, and the last row that has lost one gives your "
    "condition.",
    "calendar": f"{_MARKERS} your condition changes.",
    "racetrack": f"{_MARKERS} your condition changes.",
}
MOST_ON_A_SHEET = 20  # boxes
TOO_MUCH = "There is too much here for counters, so keep the damage in pencil."
RECOVERY = {
    BASIC: "One stun heals at the start of each turn, and only then does damage count.",
    BLOW_BY_BLOW: "One stun heals at the end of each turn.",
    HACK_AND_SLASH: "One stun heals each turn.",
}


def mat(sheet: Sheet, tracker: str) -> Data:
    rules, second = sheet.rules, sheet.secondary.attack
    track = (_by_action if rules.preset == BLOW_BY_BLOW else _by_stage)(sheet, tracker)
    limits = turns.thresholds(sheet.health.number, rules)
    words = listed(f"{label.lower()} {show(limit.number)}" for label, limit in limits.items())
    parts = " Keep parts of a point in pencil." if rules.fractions and track["groups"] else ""
    return track | {
        "layout": "mat",
        "tracker": tracker if track["groups"] else "pencil",
        "name": sheet.name,
        "game": sheet.game.name,
        "system": rules.title,
        "subtitle": f"{TRACKERS[tracker]} damage tracker",
        "limits": f"You are {words} total damage. {RECOVERY[rules.preset]}{parts}",
        "secondary": second.name if second else "none at present",
        "uses": with_uses(Presentation(sheet)),
    }


def wound_boxes(sheet: Sheet) -> list[Data]:
    """A box for each point of damage, in stretches that say what reaching them does."""
    if sheet.rules.preset == BLOW_BY_BLOW:
        shares = health_by_action(sheet.health.number, sheet.effective_speed.number)
        stretches: dict[str, list[str]] = {}
        for cell in (cell for group in shares.groups for cell in group.cells):
            left = turns.condition(shares.health, shares.actions, cell, sheet.rules).actions
            stretches.setdefault(count(left.number, "action"), []).append(show(cell))
    else:
        found = stages(sheet.health.number, sheet.rules)
        stretches = {
            _stage(each, sheet)["stop"]: list(map(show, each.cells)) for each in found if each.cells
        }
    if not 0 < sum(map(len, stretches.values())) <= MOST_ON_A_SHEET:
        return []
    return [{"name": name, "boxes": boxes} for name, boxes in (stretches | {"Out": [""]}).items()]


def _by_action(sheet: Sheet, tracker: str) -> Data:
    shares = health_by_action(sheet.health.number, sheet.effective_speed.number)
    pencil = f"{TOO_MUCH} An action is lost each time the total grows by the toughness."
    figures = {"Health": shares.health, "Toughness": shares.toughness, "Actions": shares.actions}
    return {
        "by_action": True,
        "use": USES_BY_ACTION[tracker] if shares.groups else pencil,
        "figures": [(label, show(number)) for label, number in figures.items()],
        "groups": [_group(group) for group in shares.groups],
        "end": {"stop": "0", "fate": "no actions left"},
    }


def _group(group: Group) -> Data:
    fate = "kept until out" if group.lost_at is None else f"lost at {group.lost_at} damage"
    return {
        "stop": str(group.action),
        "points": count(group.points, "point"),
        "fate": fate if group.action else "no actions",
        "cells": [{"label": show(cell), "shaded": cell == group.lost_at} for cell in group.cells],
    }


def _by_stage(sheet: Sheet, tracker: str) -> Data:
    health, rules = sheet.health.number, sheet.rules
    found = stages(health, rules)
    limits = turns.thresholds(health, rules)
    figures = {"Health": sheet.health} | limits
    out = show(limits[turns.THRESHOLDS["out_above"]].number)
    return {
        "by_action": False,
        "use": USES_BY_STAGE[tracker] if found else TOO_MUCH,
        "figures": [(label, show(value.number)) for label, value in figures.items()],
        "groups": [_stage(stage, sheet) for stage in found],
        "end": {"stop": "Out", "fate": f"above {out} damage"},
    }


def _stage(stage: Stage, sheet: Sheet) -> Data:
    changes = {
        "hurt_from": ("hurt", "half movement and one quick action"),
        "slowed_above": ("slowed", f"movement ×\xa0{show(sheet.rules.slowed_to)}"),
        "reduced_above": ("reduced", "only reduced actions"),
    }
    begins = f"{'above' if sheet.rules.real_time else 'from'} {show(stage.limit)} damage"
    effects = ", ".join(changes[key][1] for key in stage.passed)
    return {
        "stop": listed(changes[key][0] for key in stage.new).capitalize() or "Well",
        "points": count(len(stage.cells), "point"),
        "fate": f"{begins}: {effects}" if effects else "no penalty",
        "cells": [
            {"label": show(cell), "shaded": bool(effects) and cell == stage.cells[0]}
            for cell in stage.cells
        ],
    }
