"""A character's goals, taken in order: what each costs, and the character that they lead to."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rules.at_work import is_in_use, is_inborn
from rules.character import WIELDED, Character, InventoryEntry
from rules.explain import Term, Value, at_least
from rules.game import Game
from rules.kits import settle_kits
from rules.names import listed
from rules.numbers import Number, count, show
from rules.plans.goals import MOST_GOALS, Goal
from rules.problems import Problem
from rules.sheet import Sheet, make_sheet
from rules.spelling import Refused
from rules.suggest.occupations import obstacle
from rules.suggest.requirements import MOST_WORK, legal_levels, levels_needed
from rules.traits import MOST_HELD

RULE = "plan"
Levels = Mapping[str, Number]


class Stage(NamedTuple):
    """One goal, after all those before it. One that is reached or has an obstacle does nothing."""

    goal: Goal
    levels: Levels  # to hold, of the abilities that rise
    price: Value
    away: Value  # what still has to be earned, for it and those before it
    replaces: str = ""  # an occupation
    reached: bool = False
    obstacle: str = ""

    @property
    def is_open(self) -> bool:
        return not (self.reached or self.obstacle)


class Plan(NamedTuple):
    stages: tuple[Stage, ...]
    price: Value


class _OutOfReach(Exception):
    """Says why."""


def in_order(goals: Iterable[Goal]) -> list[Goal]:
    return sorted(goals, key=lambda goal: -goal.priority)


def plan_of(sheet: Sheet) -> Plan:
    """It takes at most two sheets for each goal, and one search's work in all."""
    so_far = _in_play(sheet)
    stages, ahead = [], list[Term]()
    for goal in in_order(sheet.character.plan):
        nothing = Value(RULE, [], "points")
        stage = Stage(goal, {}, nothing, nothing)
        if is_reached(sheet, goal) and is_reached(so_far, goal):
            stages.append(stage._replace(reached=True))
            continue
        try:
            stage, so_far = _taken(so_far, stage)
        except _OutOfReach as why:
            stages.append(stage._replace(obstacle=str(why)))
            continue
        stages.append(stage._replace(away=_away(sheet, ahead, stage.price)))
        ahead.append(Term(str(goal), stage.price.number))
    note = "What the planned character would cost, less what it costs now."
    return Plan(tuple(stages), Value(RULE, ahead, "points", note))


def planned(game: Game, character: Character) -> Character:
    """As it would be with every goal that can be reached, whatever they cost."""
    if not character.plan:
        return character
    after = replace(character, plan=())
    for stage in plan_of(make_sheet(game, character)).stages:
        after = advanced(after, stage)
    with suppress(Refused):  # The purse may have no room for a kit's coins.
        after = settle_kits(game, character, after).character
    return after


def advanced(character: Character, stage: Stage) -> Character:
    if not stage.is_open:
        return character
    goal = stage.goal
    kept = [each for each in character.occupations if each != stage.replaces]
    return replace(
        character,
        abilities={**character.abilities, **stage.levels},
        traits=_with(character.traits, goal.trait),
        occupations=_with(kept, goal.occupation),
    )


def _with(names: Iterable[str], name: str | None) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*names, name] if name else names))


def is_reached(sheet: Sheet, goal: Goal) -> bool:
    game, character = sheet.game, sheet.character
    if goal.ability:
        return sheet.ratings[goal.ability].levels >= goal.levels
    if goal.trait:
        return goal.trait in character.traits or is_inborn(game, character, game.trait[goal.trait])
    return goal.occupation in character.occupations


def new_problem(before: Sheet, after: Sheet) -> Problem | None:
    """The first that has come or grown. The budget is left to those who spend it."""
    had = {(each.code, each.place, each.about): each.excess or 0 for each in before.problems}
    for each in after.problems:
        excess = had.get((each.code, each.place, each.about))
        if each.code != "over_budget" and (excess is None or (each.excess or 0) > excess):
            return each
    return None


def _in_play(sheet: Sheet) -> Sheet:
    """A plan is for play, where the allowance is closed and every occupation is open.

    Of what may be a thousand things, it keeps only those in hand and those that give a trait.
    """
    bearing = {
        (held.item.name, held.state): InventoryEntry(item=held.item.name, state=held.state)
        for held in sheet.holdings
        if is_in_use(held) and (held.item.traits or held.state in WIELDED)
    }
    light = replace(sheet.character, in_play=True, inventory=tuple(bearing.values()))
    return make_sheet(sheet.game, light)


def _taken(sheet: Sheet, stage: Stage) -> tuple[Stage, Sheet]:
    goal = stage.goal
    if is_reached(sheet, goal):
        return stage, sheet
    if goal.ability:
        _check_levels(sheet, goal.ability, goal.levels)
        stage = stage._replace(levels={goal.ability: goal.levels})
    elif goal.trait:
        _check_trait(sheet, goal.trait)
    else:
        stage = _qualified(sheet, stage)
    after = make_sheet(sheet.game, advanced(sheet.character, stage))
    if problem := new_problem(sheet, after):
        raise _OutOfReach(f"It would bring a problem. {problem.message}")
    terms = [
        Term(f"{name} {show(levels)}", sheet.ratings[name].price_of_reaching(levels))
        for name, levels in stage.levels.items()
    ]
    if goal.trait:
        terms.append(Term(goal.trait, sheet.game.trait[goal.trait].points))
    return stage._replace(price=Value(RULE, terms, "points")), after


def _check_levels(sheet: Sheet, name: str, levels: Number) -> None:
    rating = sheet.ratings[name]
    ability, most = rating.ability, rating.most_levels(sheet.rules.max_level)
    if ability.disability:
        raise _OutOfReach(f"{name} is a disability, so there is nothing to save for.")
    if ability.retired and not (rating.levels or rating.inborn):
        raise _OutOfReach(f"{name} is retired.")
    if not ability.priced:
        raise _OutOfReach(f"{name} cannot be bought in this game.")
    if not rating.available:
        raise _OutOfReach(f"{sheet.template.name} has no {name}.")
    if levels > most:
        who = "The game" if most == sheet.rules.max_level else sheet.template.name
        raise _OutOfReach(f"{who} allows {count(most, 'level')} of {name}.")
    if ability.allowed_levels and levels not in ability.allowed_levels:
        allowed = listed(map(show, ability.allowed_levels), "or")
        raise _OutOfReach(f"{name} can only be bought at {allowed}.")
    if legal_levels(rating, levels, sheet.rules) != levels:
        raise _OutOfReach("This game allows only whole levels.")


def _check_trait(sheet: Sheet, name: str) -> None:
    trait = sheet.game.trait[name]
    if not trait.on_sale:
        raise _OutOfReach(f"{name} is {'retired' if trait.retired else 'restricted'}.")
    if trait.points < 0:
        raise _OutOfReach(f"{name} is a disability, so there is nothing to save for.")
    if len(sheet.character.traits) >= MOST_HELD:
        raise _OutOfReach(f"Nothing can have more than {MOST_HELD} traits.")


def _qualified(sheet: Sheet, stage: Stage) -> Stage:
    """With the cheapest levels for its occupation, without the help of one that it replaces."""
    occupation = sheet.game.occupation[stage.goal.name]
    if occupation.retired:
        raise _OutOfReach(f"{occupation.name} is retired.")
    if replaces := _making_room(sheet):
        kept = tuple(each for each in sheet.character.occupations if each != replaces)
        sheet = make_sheet(sheet.game, replace(sheet.character, occupations=kept))
    if why := obstacle(sheet, occupation):
        raise _OutOfReach(why)
    levels = levels_needed(sheet, [occupation.name], MOST_WORK // MOST_GOALS)
    return stage._replace(levels=levels or {}, replaces=replaces)


def _making_room(sheet: Sheet) -> str:
    """The occupation that must go, if any: one that is no goal before one that is."""
    held, most = sheet.character.occupations, sheet.rules.max_occupations
    if most is None or len(held) < most:
        return ""
    wanted = {goal.occupation for goal in sheet.character.plan}
    return min(held, key=lambda name: name in wanted, default="")


def _away(sheet: Sheet, ahead: list[Term], price: Value) -> Value:
    if sheet.character.npc:
        return Value(RULE, [], "points", "A game master’s character has no budget to wait for.")
    first = [Term(f"First, {term.label}", term.amount) for term in ahead if term.amount]
    left = sheet.cp.remaining.number
    purse = [Term("Unspent" if left > 0 else "Over budget", -left)] if left else []
    return Value(RULE, [*first, *price.terms, *purse, at_least(0)], "points")
