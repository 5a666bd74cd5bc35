"""The timing panel of a real-time game."""

from typing import Any, NamedTuple

from characters.display.figures import Figure
from characters.live.editor import AnyEditor
from characters.live.page import Page
from characters.models import Character
from characters.panels.lanes import Lane, lane, seconds
from rules.explain import Value
from rules.fight import timing
from rules.movement import MODES
from rules.numbers import count, show
from rules.sheet import Sheet
from rules.spelling import Refused

ACTIONS = {"powerful": "Powerful", "reduced": "Reduced", "combo": "Combo", "dual": "Two weapons"}
SPAN = 2  # powerful actions across the timeline


class TimingChoice(NamedTuple):
    """A value to give a field, so that the speed matches the animations' lengths."""

    field: str
    value: str
    obstacle: str
    lasts: str = ""  # the action's duration, where the speed is only near


def draw_timing(editor: AnyEditor, page: Page, sheet: Sheet) -> None:
    choices = {"timing": (ACTIONS, timing.ANIMATED)} if sheet.rules.real_time else {}
    page.rows("timing.panel", "panels/odds/timing_panel.html", choices)
    if not choices:
        return
    shown = "timing" in editor.view
    durations = _durations(sheet)
    page.block(
        "timing", "panels/odds/timing.html", _overview(page, sheet, durations) if shown else None
    )
    fitting = _fitting(editor.view, durations) if shown else ("", "")
    page.block("timing.fit", "panels/odds/fitting.html", fitting)
    page.block(
        "timing.speed", "panels/odds/speed.html", _speed(editor, page, sheet) if shown else None
    )


def _durations(sheet: Sheet) -> dict[str, Value]:
    found = sheet.durations
    return {"reduced": found.powerful} | found._asdict() if found else {}


def _overview(page: Page, sheet: Sheet, durations: dict[str, Value]) -> dict[str, Any]:
    lanes: list[Lane] = []
    for key, label in ACTIONS.items() if durations else ():
        value = durations[key]
        page.show(Figure(f"timing.{key}", f"{label} action", seconds(value.number), value))
        span = SPAN * durations["powerful"].number
        lanes.append(lane(f"timing.{key}", label, value.number, span))
    paces = timing.paces(sheet)
    modes = [mode for mode in MODES if mode == "ground" or paces[0].modes[mode].number]
    rows = []
    for number, pace in enumerate(paces):
        keys = [f"timing.pace.{number}.{mode}" for mode in modes]
        for key, mode in zip(keys, modes, strict=True):
            page.figure(key, MODES[mode], pace.modes[mode])
        rows.append((pace.load, pace.damage, keys))
    stamina = []
    for role, turns in timing.stamina(sheet).items():
        lasts = timing.in_seconds(turns, sheet)
        text = f"{count(turns.number, 'turn')}, {seconds(lasts.number)}"
        page.show(Figure(f"timing.{role}", f"Fast {role}", text, lasts))
        stamina.append((f"timing.{role}", f"Fast {role}"))
    end = seconds(span) if lanes else ""
    columns = [MODES[mode] for mode in modes]
    return {"lanes": lanes, "end": end, "columns": columns, "rows": rows, "stamina": stamina}


def _fitting(view: Any, durations: dict[str, Value]) -> tuple[str, str]:
    """Advice on one animation, or an error."""
    duration = durations.get(view.get("action", ""))
    if not view.get("length", "").strip() or duration is None:
        return "", ""
    try:
        length = timing.LENGTH.read(view["length"])
    except Refused as refusal:
        return "", f"Length: {refusal}"
    trim, pad = timing.fit_animation(length, duration.number)
    if not trim and not pad:
        return "It fits exactly.", ""
    verb = "Trim" if trim else "Pad"
    lasts = seconds(duration.number)
    return (
        f"{verb} it by {seconds(trim or pad)} to fit {lasts}, "
        f"or keep it whole and adjust the action’s duration to {seconds(length)}."
    ), ""


def _speed(editor: AnyEditor, page: Page, sheet: Sheet) -> TimingChoice | None:
    if not editor.view.get("lengths", "").strip():
        return None
    try:
        lengths = timing.read_lengths(editor.view["lengths"])
        speed, lasts, exact = timing.offer_speed(
            lengths, editor.view.get("animated", ""), sheet.rules
        )
    except Refused as refusal:
        return TimingChoice("", "", f"Lengths: {refusal}")
    page.figure("timing.found", "Speed", speed)
    field, value = "speed", speed.number
    if isinstance(editor.subject, Character):
        field, value = "speed_bonus", timing.speed_bonus_for(sheet, speed.number)
    kind = editor.subject.kinds()[field]
    try:
        obstacle = kind.objection(kind.read(value), sheet.rules)
    except Refused:
        obstacle = f"{kind.label} would have to be {show(value)}, but is {kind.allowed()}."
    return TimingChoice(field, kind.typed(value), obstacle or "", "" if exact else seconds(lasts))
