"""Marking goals, and putting them in order."""

from dataclasses import replace

from django.http import QueryDict

from characters.display.figures import Figure
from characters.display.meanings import ABILITY, meaning_of
from characters.live.page import Block
from characters.live.presses import ask
from characters.models import Occupation, Trait
from characters.panels.plan.drawing import in_brief
from characters.panels.plan.editor import PlanBuyer
from characters.storage.drafts import CharacterDraft
from characters.web.forms import whole_number
from rules.abilities import LEVELS
from rules.numbers import count, plain
from rules.plans.buying import levels_ahead
from rules.plans.goals import MOST_GOALS, Goal
from rules.plans.stages import is_reached, plan_of
from rules.sheet import Sheet
from rules.spelling import Refused

LEVELS_OFFERED = 8


def ask_before_spending(sheet: Sheet, data: QueryDict) -> None:
    """For a press that would put unspent CP to another use than the plan's."""
    if sheet.character.npc or not sheet.character.plan or (left := sheet.cp.remaining.number) <= 0:
        return
    if goal := next((each.goal for each in plan_of(sheet).stages if each.is_open), None):
        words = f"Your plan is saving {sheet.rules.show_cp(left)} for {goal}."
        ask(data, words, yes="Spend them anyway")


class Planner(PlanBuyer):
    def beside(self, figure: Figure) -> Block | None:
        """An ability's total offers its next levels as goals."""
        if meaning_of(figure) is not ABILITY:
            return None
        sheet = self.current()[0].sheet
        pk, rating = self.catalogue.id_of("abilities", figure.label), sheet.ratings[figure.label]
        wanted = [goal.levels for goal in sheet.character.plan if goal.ability == figure.label]
        choices = [
            {
                "value": f"{pk} {plain(levels)}",
                "levels": count(levels, "level"),
                "price": sheet.rules.show_cp(rating.price_of_reaching(levels)),
                "chosen": levels in wanted,
            }
            for levels in levels_ahead(rating, sheet.rules)[:LEVELS_OFFERED]
        ]
        return Block("builder/plan/levels.html", (figure.label, choices)) if choices else None

    def act_plan_levels(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        """The value is an ability's id and its levels. They replace any that were planned."""
        pk, _, text = str(data.get("value")).partition(" ")
        name = self.catalogue.names["abilities"].get(whole_number(pk))
        if name is None:
            raise Refused("That is not on offer in this game.")
        goal = Goal(ability=name, levels=LEVELS.read(text))
        earlier = [each for each in draft.frozen.plan if each.ability == name]
        if earlier:
            goal = replace(max(earlier, key=lambda each: each.levels), levels=goal.levels)
        return self._planning(draft, goal)

    def act_plan_trait(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._planning(draft, Goal(trait=self.offered(Trait, data.get("value")).name))

    def act_plan_occupation(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        name = self.offered(Occupation, data.get("value")).name
        return self._planning(draft, Goal(occupation=name))

    def _planning(self, draft: CharacterDraft, goal: Goal) -> CharacterDraft:
        plan = draft.frozen.plan
        if is_reached(draft.sheet, goal):
            raise Refused(f"{draft.frozen.name} already has {goal}.")
        if not any(replace(each, priority=goal.priority) == goal for each in plan):
            if goal.number is None and len(plan) >= MOST_GOALS:
                raise Refused(f"A plan holds at most {MOST_GOALS} goals. Remove one first.")
            draft = draft.with_row(goal)
        stages = plan_of(draft.sheet).stages
        stage = next(each for each in stages if replace(each.goal, priority=goal.priority) == goal)
        self.message = f"In the plan. {in_brief(stage, draft.sheet.rules)}"
        return draft

    def act_plan_first(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        goals = {str(goal.number): goal for goal in draft.frozen.plan}
        if (goal := goals.pop(str(data.get("value")), None)) is None:
            raise Refused("That is no longer in the plan.")
        above = max((each.priority + 1 for each in goals.values()), default=0)
        return draft.with_row(replace(goal, priority=max(goal.priority, above)))
