"""What is left to do, each with its remedy."""

from collections.abc import Iterator
from typing import NamedTuple

from characters.live.page import Page, fingerprint
from characters.panels.plan.drawing import is_saving, offer_on
from characters.storage.drafts import CharacterDraft
from rules import turns
from rules.advice import immobility
from rules.kits import kits_owed
from rules.load import free_load
from rules.names import some_of
from rules.numbers import count, show, show_masses
from rules.remedies import Remedy, lighten, remedies
from rules.sheet import Sheet
from rules.suggest.bands import usual_name

MOST_PROBLEMS = 12  # that are listed at a time
# Where each kind of problem is mended by hand.
STEP_OF = {
    "budget": "abilities",
    "ability": "abilities",
    "disabilities": "abilities",
    "occupation": "occupations",
    "trait": "traits",
    "traits": "sheet",
}


class Task(NamedTuple):
    key: str
    words: str
    anchor: str
    remedies: list[Remedy]
    problem: bool = False


def blank_name(template: str) -> str:
    return usual_name("New", template)


def tasks(draft: CharacterDraft, *, player: bool) -> Iterator[Task]:
    sheet, character = draft.sheet, draft.frozen
    offered = draft.catalogue.on_offer("templates", private=player) if sheet.problems else {}
    for each in sheet.problems[:MOST_PROBLEMS]:
        ways = remedies(sheet, each, list(offered.values()))
        anchor = STEP_OF.get(each.place, each.place)
        yield Task(f"{each.code} {each.place} {each.about}", each.message, anchor, ways, True)
    if later := sheet.problems[MOST_PROBLEMS:]:
        words = f"{count(len(later), 'more problem')} will be listed as these are mended."
        yield Task("later", words, STEP_OF.get(later[0].place, later[0].place), [], True)
    lighter = lighten(sheet)
    if hindrance := immobility(sheet) or _slowed(sheet):
        yield Task("load", hindrance, "equipment", [lighter] if lighter else [])
    if not character.npc and (left := sheet.cp.remaining.number) > 0:
        yield Task("points", f"Spend {sheet.rules.show_cp(left)}.", "abilities", [])
    unemployed = not (character.npc or character.occupations or sheet.rules.min_occupations)
    if unemployed and sheet.game.occupations:
        yield Task("occupation", "Choose an occupation, if you like.", "occupations", [])
    if owed := kits_owed(sheet.game, character):
        yield Task("kits", f"Take the kit of {some_of(owed)}.", "occupations", [])
    if not character.inventory and sheet.body.hands:
        yield Task("equipment", "Choose some equipment.", "equipment", [])
    stand_ins = (usual_name(character.template, job) for job in character.occupations)
    if not character.npc and character.name in (blank_name(character.template), *stand_ins):
        yield Task("name", "Choose a name.", "person", [])


def _slowed(sheet: Sheet) -> str:
    free = free_load(sheet.carrying_capacity.number, sheet.rules)
    if free is None or sheet.load.number <= free:
        return ""
    carried, limit = show_masses(sheet.load.number, free)
    words = f"The load of {carried} is over {limit}"
    speed, laden = sheet.body.speed.number, sheet.effective_speed.number
    if speed == laden:
        return f"{words}, which slows all movement."
    actions = turns.actions(speed, sheet.rules).number, sheet.actions.number
    fewer = " and actions from {} to {}".format(*map(show, actions)) if len({*actions}) > 1 else ""
    return f"{words}, which cuts speed from {show(speed)} to {show(laden)}{fewer}."


def remedy_key(task: Task, remedy: Remedy) -> str:
    """A press means what its button said, so it is void once the button would say otherwise."""
    return fingerprint((task.key, remedy.label))


def draw_tasks(page: Page, draft: CharacterDraft, *, player: bool) -> None:
    """One button is the primary one: the first remedy, buying the plan, Finish for me or Play."""
    sheet, saving, buying = draft.sheet, is_saving(page), offer_on(page)
    left = [task for task in tasks(draft, player=player) if not (saving and task.key == "points")]
    urgent = next((task for task in left if task.problem and task.remedies), None)
    rows = {
        fingerprint(task.key): {
            "words": task.words,
            "anchor": task.anchor,
            "problem": task.problem,
            "next": task is urgent,
            "buttons": [(remedy_key(task, each), each.label) for each in task.remedies],
        }
        for task in left
    }
    page.rows("tasks", "builder/task.html", rows)
    problems, unfinished = len(sheet.problems), _is_unfinished(sheet) and not saving
    page.words("tasks.title", "To do" if problems or unfinished or buying else "Ready")
    page.words("bar.problems", count(problems, "problem") if problems else "")
    page.block("finish.button", "builder/finish.html", unfinished and not urgent)
    page.words("finish.help", "Spends your CP" if draft.frozen.must_pay else "Spends and equips")
    begins = not (sheet.character.in_play or sheet.character.npc)
    is_next = not (unfinished or urgent or (buying and not problems))
    page.block("play", "builder/play.html", {"next": is_next, "begins": begins})
    page.rows("finish.budget", "builder/finish_budget.html", {"": ""} if draft.frozen.npc else {})


def _is_unfinished(sheet: Sheet) -> bool:
    """A game master's character has no budget to use up."""
    character = sheet.character
    return not character.abilities if character.npc else sheet.cp.remaining.number > 0
