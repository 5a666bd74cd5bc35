"""Finish for me and Equip me. Pressed again, each takes back its last answer and gives another."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from characters.models import User
from characters.storage.drafts import CharacterDraft
from characters.storage.undo import before_streak
from rules.character import Character
from rules.game import Game
from rules.kits import issue_words
from rules.names import listed
from rules.numbers import Number, show
from rules.suggest.builds import Suggestion, equip, natural_aim, suggest, usual_budget
from rules.suggest.requirements import Search

FINISH, EQUIP = "finish", "equip"  # the acts, by which the history knows an earlier press
NOTES = {FINISH: "Finish for me", EQUIP: "Equip me"}
# Once one of these has changed, a suggestion has been built on, and stays.
BUILT_ON = (
    *("template", "abilities", "occupations", "traits", "inventory", "earned"),
    *("build", "speed_bonus", "reach_change", "lost", "kits", "coins"),
)
TRIES = 8  # for an answer unlike the last; if all fail, there is no other


class Suggested(NamedTuple):
    draft: CharacterDraft
    gains: str
    notes: tuple[str, ...] = ()

    @property
    def message(self) -> str:
        return " ".join([self.gains, *self.notes]).strip()


def finished(draft: CharacterDraft, user: User, aim: str, budget: Number | None) -> Suggested:
    """With no `aim`, the character's own. Only a game master's character takes a `budget`."""
    if not draft.frozen.npc:
        budget = None
    elif budget is None:
        budget = usual_budget(draft.sheet)

    def make(game: Game, character: Character, seed: int, search: Search) -> Suggestion:
        return suggest(game, character, aim or natural_aim(game, character), seed, budget, search)

    return _another(draft, user, FINISH, make)


def equipped(draft: CharacterDraft, user: User) -> Suggested:
    def make(game: Game, character: Character, seed: int, _: Search) -> Suggestion:
        return equip(game, character, natural_aim(game, character), seed)

    return _another(draft, user, EQUIP, make)


def _build(character: Character) -> object:
    rows = [replace(row, number=None) for row in character.inventory]
    return character.abilities, {*character.occupations}, {*character.traits}, rows


def _another(
    draft: CharacterDraft,
    user: User,
    press: str,
    make: Callable[[Game, Character, int, Search], Suggestion],
) -> Suggested:
    catalogue, base = draft.catalogue, before_streak(draft, user, press, BUILT_ON)
    offered = catalogue.assortment(private=draft.subject.owner_id == user.pk)
    game = catalogue.game_with(dict.fromkeys([*offered, *base.needed_item_ids]))
    search = Search()
    for _ in range(TRIES):
        made, notes = make(game, base.frozen, secrets.randbits(32), search)
        if _build(made) != _build(draft.frozen):
            return Suggested(base.becoming(made), _gains(game, base.frozen, made), notes)
        if search.work_left <= 0:
            break
    if base.frozen != draft.frozen:
        return Suggested(draft, "There is no other choice to be had.")
    return Suggested(draft, "" if notes else "There is nothing left to spend or to add.", notes)


def _gains(game: Game, before: Character, after: Character) -> str:
    raised = sorted(after.abilities.items(), key=lambda pair: -pair[1])
    levels = [f"{name} {show(n)}" for name, n in raised if n != before.abilities.get(name)]
    items = [row.name for row in after.inventory[len(before.inventory) :] if not row.found]
    more = [f"{len(levels) - 3} more"] if len(levels) > 4 else levels[3:]
    bought = [name for name in after.traits if name not in before.traits] + levels[:3] + more
    told = [f"Bought {listed(bought)}."] if bought else []
    told += [f"Added {listed(items)}."] if items else []
    issued = [game.occupation[name] for name in after.kits if name not in before.kits]
    stored = sorted(_stored(after) - _stored(before))
    return " ".join([*told, issue_words(issued, stored, game.rules)]).strip()


def _stored(character: Character) -> set[str]:
    return {row.name for row in character.inventory if row.state == "stored"}
