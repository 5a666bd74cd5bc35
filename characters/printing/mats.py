"""The four damage trackers."""

from characters.printing.typesetter import Data
from rules import turns
from rules.numbers import count, show
from rules.ruleset import BLOW_BY_BLOW
from rules.sheet import Sheet
from rules.trackers import Group, deal

TRACKERS = {
    "pools": "Traditional Pools",
    "branches": "Branches and Leaves",
    "calendar": "Calendar",
    "racetrack": "Racetrack",
}
_SLIDE = "Slide a marker toward 0 as you spend actions."
_MARKERS = (
    "Start two markers on 0, one for lasting and one for total damage, and move them on a cell "
    "for each point. When total damage reaches a shaded cell, that action is lost."
)
USES = {
    "pools": "Fill each pool with counters, and put one for each action in Ready. Harm moves "
    "counters from the top action’s pool onward into Lasting or Stun; when a full pool empties, "
    "move an action to Hurt.",
    "branches": "Put a counter on each leaf. Harm moves counters from the top row down into "
    f"Lasting or Stun; when a full row empties, its action is lost. {_SLIDE}",
    "calendar": f"{_MARKERS} {_SLIDE}",
    "racetrack": f"{_MARKERS} {_SLIDE}",
}
TOO_MUCH = (
    "There is too much here for counters, so keep the damage in pencil. "
    "An action is lost each time the total grows by the toughness."
)


def mat(sheet: Sheet, tracker: str) -> Data:
    dealt, second = deal(sheet.health.number, sheet.effective_speed.number), sheet.secondary.attack
    return {
        "layout": "mat",
        "tracker": tracker if dealt.groups else "pencil",
        "name": sheet.name,
        "game": sheet.game.name,
        "system": sheet.rules.title,
        "subtitle": f"{TRACKERS[tracker]} damage tracker",
        "use": USES[tracker] if dealt.groups else TOO_MUCH,
        "limits": _limits(sheet),
        "figures": [
            ("Health", show(dealt.health)),
            ("Toughness", show(dealt.toughness)),
            ("Actions", show(dealt.actions)),
        ],
        "groups": [_group(group) for group in dealt.groups],
        "secondary": second.name if second else "none at present",
    }


def _group(group: Group) -> Data:
    fate = "kept until out" if group.lost_at is None else f"lost at {group.lost_at} damage"
    return {
        "action": str(group.action),
        "points": count(group.points, "point"),
        "fate": fate if group.action else "no actions",
        "cells": [{"label": show(cell), "loses": cell == group.lost_at} for cell in group.cells],
    }


def _limits(sheet: Sheet) -> str:
    limits = turns.thresholds(sheet.health.number, sheet.rules)
    words = ", ".join(f"{label.lower()} {show(limit.number)}" for label, limit in limits.items())
    if sheet.rules.preset == BLOW_BY_BLOW:
        return f"You are {words} total damage. One stun heals at the end of each turn."
    return (
        f"The mat shows the Blow by Blow figures. Under {sheet.rules.title}, which this game uses, "
        f"you are {words} total damage."
    )
