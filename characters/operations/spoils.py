"""What the foes of an encounter leave behind, and taking it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from characters.models import Combatant, Stash
from characters.operations import giving
from characters.storage.fights import StoredFight
from characters.storage.play import counts_in_words
from characters.storage.record import Edit
from rules.belongings import Pack
from rules.campaign import FOES
from rules.fight import loadout
from rules.spelling import Refused

FALLEN, DISARMED, STANDING = "fallen", "disarmed", "standing"


class Spoils(NamedTuple):
    """Of one foe. One who was disarmed, and did not fall, first leaves only its weapons."""

    row: Combatant
    how: str
    parcel: giving.Parcel

    @property
    def key(self) -> str:
        """Names what is offered, so that a second press for a weapon does not take the rest."""
        return f"{self.row.key} {DISARMED}" if self.how == DISARMED else self.row.key


def _can_be_looted(stored: StoredFight, row: Combatant) -> bool:
    """A player's character keeps what it has, whichever side it was on."""
    if stored.encounter.game.starter or row.side != FOES or not row.character:
        return False
    return row.is_copy or row.character.npc


def tell_of_seized_weapons(stored: StoredFight) -> None:
    for row in (*stored.rows.values(), *stored.departed):
        if weapons := counts_in_words(stored.cast.losses(row).seized):
            spoilt = _can_be_looted(stored, row)
            does = f"leaves {weapons} among the spoils" if spoilt else f"gets {weapons} back"
            stored.fight.tell(stored.cast.participant(row), does)


def spoils_of(stored: StoredFight) -> Iterator[Spoils]:
    for row in (*stored.rows.values(), *stored.departed):
        if row.looted or not _can_be_looted(stored, row):
            continue
        draft, losses = stored.cast.drafts[row.key], stored.cast.losses(row)
        rows = loadout.without(draft.game, draft.frozen.inventory, losses.used)
        pack, fell = Pack(draft.game, rows), stored.left.get(row.key, row.fell)
        if not fell and (seized := loadout.places_of(draft.game, rows, losses.seized)):
            yield Spoils(row, DISARMED, giving.Parcel((), pack.take(seized)))
        elif (fell or row.key not in stored.left) and (rows or draft.frozen.coins):
            parcel = giving.Parcel((), pack.take_all(), draft.frozen.coins)
            yield Spoils(row, FALLEN if fell else STANDING, parcel)


def loot(stored: StoredFight, chosen: Sequence[Spoils], stash: Stash, edit: Edit) -> None:
    if not chosen:
        raise Refused("There is nothing left to take.")
    for row, how, parcel in chosen:
        draft = stored.cast.drafts[row.key]
        if row.is_copy:
            giving.add_spoils(draft, parcel, stash, edit)
        elif how == DISARMED:
            rows, seized = draft.frozen.inventory, stored.cast.losses(row).seized
            for place, number in loadout.places_of(draft.game, rows, seized).items():
                giving.give_item(draft.subject, stash, rows[place].number or 0, number, edit)
        else:
            giving.give_all(draft.subject, stash, edit)
        _mark_taken(row, how)
    stored.encounter.state["looted"] = True
    stored.encounter.save(update_fields=["state"])


def _mark_taken(row: Combatant, how: str) -> None:
    if how != DISARMED:
        row.looted = True
    elif row.is_copy:  # It has no inventory of its own to lose them from.
        row.play["used"] = (*row.play.get("used", ()), *row.play["seized"])
    row.play.pop("seized", None)
    row.save(update_fields=["looted", "play"])
