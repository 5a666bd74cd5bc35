"""Wounds and copies, in a character's card on the party page."""

from typing import NamedTuple

from characters.live.page import Page
from characters.play.drawing import TurnButton, turn_button
from characters.play.storing import copies_in, name_of, read_play
from characters.storage.sheets import Loaded
from rules.fight.positions import STANDING
from rules.fight.rounds import after_recovery
from rules.fight.state import Combatant
from rules.numbers import show
from rules.sheet import Sheet


class Member(NamedTuple):
    copy: int
    name: str
    state: str
    wounds: tuple[tuple[str, str], ...]
    notes: str
    turn: TurnButton


def _member(who: Combatant, copy: int) -> Member:
    play = who.play
    notes = [
        "" if play.position == STANDING else who.position.name,
        "Pack dropped" if play.pack_dropped else "",
        f"Will be {then}" if (then := after_recovery(who).state) != who.condition.state else "",
    ]
    wounds = ("lasting", show(play.lasting)), ("stun", show(play.stun))
    name, words = name_of(who.built.name, copy), " · ".join(filter(None, notes))
    return Member(copy, name, who.condition.state, wounds, words, turn_button(who))


def draw_play(page: Page, key: str, loaded: Loaded, sheet: Sheet, master: bool) -> None:
    """A character's wounds and copies on the party page, as outputs under `key`."""
    doc = loaded.doc
    members = [_member(Combatant(sheet, read_play(doc, n)), n) for n in copies_in(doc["play"])]
    shape = {"pk": loaded.character.pk, "members": members, "master": master, "npc": doc["npc"]}
    page.block(f"{key}.play", "play/members.html", shape)
