"""Wounds and copies, in a character's card on the party page."""

from typing import NamedTuple

from characters.live.page import Page
from characters.storage.drafts import CharacterDraft
from characters.storage.play import combatant, copies_of, name_of
from rules.fight.positions import STANDING
from rules.fight.rounds import after_recovery
from rules.fight.state import Combatant
from rules.numbers import show


class TurnButton(NamedTuple):
    value: str
    label: str


def turn_button(who: Combatant) -> TurnButton:
    if who.play.waiting:
        return TurnButton("start", "Start turn")
    return TurnButton("end", "Pass a turn" if who.rules.real_time else "End turn")


class Wounds(NamedTuple):
    copy: int
    name: str
    state: str
    wounds: tuple[tuple[str, str], ...]
    notes: str
    turn: TurnButton


def _wounds(who: Combatant, copy: int) -> Wounds:
    play = who.play
    notes = [
        "" if play.position == STANDING else who.position.name,
        "Pack dropped" if play.pack_dropped else "",
        f"Will be {then}" if (then := after_recovery(who).state) != who.condition.state else "",
    ]
    wounds = ("lasting", show(play.lasting)), ("stun", show(play.stun))
    name, words = name_of(who.built.name, copy), " · ".join(filter(None, notes))
    return Wounds(copy, name, who.condition.state, wounds, words, turn_button(who))


def draw_play(page: Page, key: str, draft: CharacterDraft, master: bool) -> None:
    """A character's wounds and copies on the party page, as outputs under `key`."""
    members = [_wounds(combatant(draft, copy), copy) for copy in copies_of(draft)]
    shape = {"pk": draft.subject.pk, "members": members, "master": master, "npc": draft.frozen.npc}
    page.block(f"{key}.play", "panels/wounds.html", shape)
