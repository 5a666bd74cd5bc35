"""The tables that a play page fetches, and the saved counts from which it follows them.

The tables hold for as long as their *basis* does, which no wound, shot or turn changes. So a page
can go on from wherever its server left it.
"""

import json
from itertools import islice
from sys import getsizeof
from typing import Any

from characters.live.page import Page, fingerprint
from characters.live.presses import number_in, tab_in
from characters.models import Character, User
from characters.play.ahead import counts, rolls
from characters.play.ahead.ticks import TICKS, ticks
from characters.play.ahead.turns import Turns, moment_of, press_of, unfollowed
from characters.storage.cache import StampedCache
from characters.storage.drafts import CharacterDraft
from characters.storage.fights import throw_dice
from characters.storage.play import USES, WOUNDS
from rules.fight.encounter.actions import Action
from rules.fight.encounter.menu import offers
from rules.fight.encounter.solo import Solo
from rules.fight.state import Combatant
from rules.movement import MODES
from rules.spelling import LARGEST

MOST_ACTIONS = 60
LATELY = 500  # changes, among which are any whose edits still wait in a browser
NO_BASIS = ("play", "inventory", "coins", "money", "notes", *WOUNDS, USES)

# By character: the moments that its tables reach, and their text.
_TABLES: StampedCache[tuple[set[str], str]] = StampedCache(lambda kept: getsizeof(kept[1]))


def _written(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _basis(draft: CharacterDraft, who: Combatant, alone: bool) -> str:
    counted = {str(held.number) for held in counts.counted_rows(draft)}
    values = draft.values()
    rows = {
        number: row | {"quantity": None} if number in counted else row
        for number, row in values["inventory"].items()
    }
    built = {name: value for name, value in values.items() if name not in NO_BASIS}
    owner = draft.subject.owner
    stamps = draft.subject.game.stamp, owner and owner.stamp
    # A load or a mount can change these, though nothing that was built has.
    sheet = who.sheet
    paces = [sheet.effective_speed.number, *(getattr(sheet.movement, m).number for m in MODES)]
    parts = [built, rows, stamps, paces, repr(unfollowed(who.play)), alone]
    return fingerprint(json.dumps(parts, sort_keys=True, default=str))


def draw_saved(page: Page, draft: CharacterDraft, who: Combatant, *, alone: bool) -> None:
    """In two outputs, so that a wound does not send the goods again."""
    saved = {"basis": _basis(draft, who, alone), "moment": moment_of(who.play)}
    counted = {"felt": ticks(who.felt), "counts": counts.play_counts(who)}
    page.words("saved.play", _written(saved | counted))
    page.words("saved.goods", _written(counts.goods_counts(draft)))


def landed(character: Character, user: User) -> dict[str, int]:
    """By tab, the number of the last edit that the page shows. A tab's edits land in order."""
    own = character.changes.filter(author=user, revision__lte=character.revision)
    last: dict[str, int] = {}
    for edit in own.order_by("-revision").values_list("edit", flat=True)[:LATELY]:
        if number := number_in(edit):
            last.setdefault(tab_in(edit), number)
    return last


def _actions(who: Combatant) -> list[Action]:
    """Those that have tiles, but for the few that move more than the one who takes them."""
    solo = Solo(who, throw_dice)
    offered = (offer.action for offer in offers(solo, solo.one))
    return list(islice((each for each in offered if each.blow or not each.verb), MOST_ACTIONS))


def tables_of(draft: CharacterDraft, who: Combatant, *, alone: bool) -> str:
    """As JSON. In an encounter, turns and rolls are taken there."""
    basis = _basis(draft, who, alone)
    kept = _TABLES.get(draft.subject.pk, basis)
    if kept and moment_of(who.play) in kept[0]:
        return kept[1]
    actions = _actions(who) if alone else []
    counting, turns = counts.Counting(draft, who), Turns(who, actions, alone=alone).table()
    for action in actions:
        weapon = action.attack.weapon if action.blow and action.attack else None
        if shots := counts.supply_of(draft, weapon):
            counting.moves[press_of(action)] = {"counts": shots, "by": -1}
    tables = {"basis": basis, "most": LARGEST * TICKS, **turns}
    tables |= {"moves": counting.moves, "tallies": counting.tallies}
    if alone:
        tables |= {"rolls": rolls.one_sided(draft, who, actions), "checks": rolls.two_sided(who)}
        tables["uses_left"] = rolls.uses_left()
    moments = {node.partition(" ")[2] for node in turns["nodes"]}
    return _TABLES.put(draft.subject.pk, basis, (moments, _written(tables)))[1]
