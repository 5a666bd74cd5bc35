"""A character's plan as its player reads it."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from characters.live.page import Block, Page, fingerprint
from characters.storage.drafts import CharacterDraft
from rules.game import Game
from rules.names import listed, some_of
from rules.numbers import show
from rules.plans.buying import Purchase, affordable
from rules.plans.stages import Plan, Stage, plan_of
from rules.ruleset import Ruleset
from rules.sheet import Sheet

MOST_NAMED = 4  # so that a label still fits on a button
# What is often changed, and has no bearing on a plan.
_ASIDE = {"name": "", "description": "", "notes": "", "money": "", "lasting": 0, "stun": 0}


class Offer(NamedTuple):
    """The button that buys."""

    key: str  # of all that it buys, and the price
    label: str


class Line(NamedTuple):
    """The plan in one line: its next goal."""

    goal: str
    standing: str  # empty where it is so many CP away
    offer: Offer | None
    primary: bool


class GoalRow(NamedTuple):
    goal: str
    standing: str
    words: str
    is_open: bool
    shows_price: bool
    can_go_first: bool


def draw_plan(page: Page, draft: CharacterDraft, before: Page | None, *, whole: bool) -> None:
    """The line, and if `whole`, every goal too."""
    character = draft.frozen
    if not character.plan:
        page.block("plan.line", "panels/plan/line.html", None)
        if whole:
            _draw_goals(page, {})
        return
    made_of = replace(character, **_ASIDE), [goal.number for goal in character.plan]  # type: ignore[arg-type]
    page.draw_or_keep("plan", before, made_of, partial(_draw, draft.sheet, whole))


def _line_on(page: Page) -> Line | None:
    return cast(Line | None, cast(Block, page.outputs["plan.line"]).shape)


def offer_on(page: Page) -> Offer | None:
    line = _line_on(page)
    return line.offer if line else None


def is_saving(page: Page) -> bool:
    """Whether the plan has a use for the unspent CP."""
    line = _line_on(page)
    return bool(line and (line.offer or not line.standing))


def _draw(sheet: Sheet, whole: bool, page: Page) -> None:
    plan = plan_of(sheet)
    purchase = affordable(sheet, plan)
    nearest = min(plan.stages, key=lambda stage: (not stage.is_open, stage.reached))
    if nearest.away.number:
        page.figure("plan.next.away", f"Still to earn for {nearest.goal}", nearest.away)
    offer = offer_of(purchase, sheet.rules)
    line = Line(
        str(nearest.goal), _standing(nearest, purchase), offer, whole and not sheet.problems
    )
    page.block("plan.line", "panels/plan/line.html", line)
    if whole:
        page.figure("plan.price", "The plan’s price", plan.price)
        _draw_goals(page, _goal_rows(page, sheet.game, plan, purchase))


def _draw_goals(page: Page, rows: dict[str, GoalRow]) -> None:
    page.rows("plan.goals", "builder/plan/goal.html", rows)
    page.block("plan.total", "builder/plan/total.html", bool(rows))
    is_open = any(row.is_open for row in rows.values())
    page.block("plan.preview", "builder/plan/preview.html", is_open)


def _goal_rows(page: Page, game: Game, plan: Plan, purchase: Purchase) -> dict[str, GoalRow]:
    rows: dict[str, GoalRow] = {}
    for stage in plan.stages:
        goal = stage.goal
        shows_price = stage.price.number not in (0, stage.away.number)
        if shows_price:
            page.figure(f"plan.{goal.number}.price", f"Price of {goal}", stage.price)
        if stage.away.number:
            page.figure(f"plan.{goal.number}.away", f"Still to earn for {goal}", stage.away)
        rows[str(goal.number)] = GoalRow(
            goal=str(goal),
            standing=_standing(stage, purchase),
            words=_words(game, stage, purchase),
            is_open=stage.is_open,
            shows_price=shows_price,
            can_go_first=stage.is_open and any(row.is_open for row in rows.values()),
        )
    return rows


def _standing(stage: Stage, purchase: Purchase) -> str:
    if not stage.is_open:
        return "reached" if stage.reached else "out of reach"
    if stage.away.number:
        return ""
    return "must wait" if stage.goal is purchase.waiting else "within reach"


def _words(game: Game, stage: Stage, purchase: Purchase) -> str:
    said = [stage.obstacle]
    if stage.goal.occupation and stage.levels:
        levels = (f"{name} {show(levels)}" for name, levels in stage.levels.items())
        said.append(f"It takes {listed(levels)}.")
    if stage.replaces:
        said.append(f"It replaces {stage.replaces}, since the game allows no more occupations.")
    if stage.goal is purchase.waiting:
        said.append(purchase.why)
    if stage.is_open and stage.goal.occupation:  # The table judges this, so it stops nothing.
        training = game.occupation[stage.goal.occupation].training
        said.append(training and f"Also required: {training}")
    return " ".join(filter(None, said))


def offer_of(purchase: Purchase, rules: Ruleset) -> Offer | None:
    if not purchase.things:
        return None
    things = some_of(purchase.things, MOST_NAMED)
    label = (
        f"Buy {things} ({rules.show_cp(purchase.price)})" if purchase.price else f"Take {things}"
    )
    return Offer(fingerprint((purchase.things, purchase.price)), label)


def in_brief(stage: Stage, rules: Ruleset) -> str:
    """Such as "Captain: 7 CP away."."""
    if stage.obstacle:
        return f"{stage.goal}: out of reach. {stage.obstacle}"
    away = f"{rules.show_cp(stage.away.number)} away" if stage.away.number else "within reach"
    return f"{stage.goal}: {away}."
