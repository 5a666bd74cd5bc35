"""The odds and timing panels beside the builder's and the designer's sheet."""

from dataclasses import replace
from typing import Any

from characters.display.figures import Figure
from characters.live.editor import AnyEditor
from characters.live.page import Page
from characters.panels.contenders import Contenders
from characters.panels.timing import draw_timing
from rules.explain import Value
from rules.fight.encounter.distance import DISTANCE
from rules.fight.encounter.forecast import is_too_fast
from rules.fight.offense import Offense
from rules.fight.tactics import POWERFUL, QUICK
from rules.numbers import percent, rounded
from rules.sheet import Sheet, make_sheet, untrained
from rules.verdict.style import shooting_distance


def _contenders(editor: AnyEditor) -> Contenders:
    return Contenders(editor.game, editor.user, editor.catalogue)


def opponent_stamp(editor: AnyEditor) -> str:
    """Part of the page's stamp, so that the odds follow a character who is being edited."""
    against_character = editor.view.get("opponent", "").startswith("c")
    return editor.activity if "odds" in editor.view and against_character else ""


def _opponent(editor: AnyEditor, key: str, sheet: Sheet) -> Sheet | None:
    if key == editor.subject.handle:
        return sheet
    contenders = _contenders(editor)
    # The sheet's game is already at hand, and has the edit that is being made.
    if template := sheet.game.template.get(contenders.template_name(key) or ""):
        return untrained(sheet.game, template)
    if not (draft := contenders.draft(key)):
        return None
    foe = draft.sheet
    if f"t{draft.subject.template_id}" != editor.subject.handle:
        return foe
    # The opponent is of the template that is being designed, so the edit changes both.
    game = replace(foe.game, templates=(sheet.template,))
    return make_sheet(game, replace(foe.character, template=sheet.template.name))


def draw_panels(editor: AnyEditor, page: Page, sheet: Sheet) -> None:
    draw_timing(editor, page, sheet)
    shape = None
    if "odds" in editor.view:
        key = editor.view.get("opponent") or _contenders(editor).first
        shape = {"one": editor.subject.handle, "two": key}
        if foe := _opponent(editor, key, sheet):
            shape |= _draw_odds(page, sheet, foe)
            shape["distance"] = DISTANCE.typed(shooting_distance(sheet))
    page.block("odds", "panels/odds/odds.html", shape)


def _draw_odds(page: Page, sheet: Sheet, foe: Sheet) -> dict[str, Any]:
    page.words("odds.name.0", sheet.name)
    page.words("odds.name.1", foe.name)
    offenses = Offense(sheet, foe), Offense(foe, sheet)
    return {"sides": [_side(page, number, offense) for number, offense in enumerate(offenses)]}


def _side(page: Page, number: int, offense: Offense) -> dict[str, Any]:
    def harm(key: str, label: str, value: Value) -> str:
        page.show(Figure(key := f"odds.{number}.{key}", label, rounded(value.number), value))
        return key

    rows = []
    for place, (name, attack) in enumerate(offense.distinct_attacks):
        odds, key = offense.odds(attack), f"odds.{number}.{place}.hit"
        page.show(Figure(key, "Chance to hit", percent(odds.hit.number), odds.hit))
        rows.append((name, key, harm(f"{place}.harm", "Harm an attack", odds.harm)))
    side = {"number": number, "rows": rows, "harmless": offense.harmless}
    if is_too_fast(offense.who.sheet):
        return side
    if distance := shooting_distance(offense.who.sheet):
        shots = offense.opening(QUICK, distance)
        side["afar"] = harm("quick", "Harm in a turn of shooting", offense.harm(shots))
    else:
        side["quick"] = harm("quick", "Harm in a quick turn", offense.harm(offense.opening(QUICK)))
        if (heavy := offense.opening(POWERFUL)).powerful:
            side["powerful"] = harm("powerful", "Harm in a powerful turn", offense.harm(heavy))
    return side
