"""What a fight does to an inventory, for as long as it lasts."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from rules.belongings import Pack
from rules.character import WIELDED, Inventory, InventoryEntry
from rules.equipment import Weapon
from rules.game import Game
from rules.load import holdings_of
from rules.sheet import Sheet, make_sheet


class Kit(NamedTuple):
    hands: tuple[str, str] | None = None  # the primary and secondary weapons, if switched
    gone: tuple[tuple[str, int], ...] = ()
    taken: tuple[Weapon, ...] = ()

    def on(self, built: Sheet) -> Sheet:
        if not any(self):
            return built
        game = replace(built.game, weapons=(*self.taken, *built.game.weapons))
        taken = (InventoryEntry(item=each.name, found=True) for each in self.taken)
        rows = (*built.character.inventory, *taken)
        entries = list(without(game, rows, self.gone))
        if self.hands:
            entries = [replace(e, state="carried") if e.state in WIELDED else e for e in entries]
            for slot, name in zip(WIELDED, self.hands, strict=True):
                if isinstance(game.item.get(name), Weapon):
                    _draw(game, entries, name, slot)
        return make_sheet(game, replace(built.character, inventory=tuple(entries)))


def without(game: Game, rows: Inventory, counts: Iterable[tuple[str, int]]) -> Inventory:
    """Less so many of each item, or as many as there are: spares first, and what is stored last."""
    for name, number in counts:
        pack = Pack(game, rows)
        states = [held.state for held in holdings_of(game, rows, None)]
        places = [place for place, row in enumerate(rows) if row.item == name]
        places.sort(key=lambda n: (states[n] == "stored", states[n] in WIELDED))
        for place in places:
            if some := min(number, rows[place].quantity):
                pack.remove(place, some)
                number -= some
        rows = pack.rows
    return rows


def with_container(built: Sheet, place: int, state: str) -> Sheet:
    """With that container "stored", which is to drop it, or "carried" again."""
    pack = Pack(built.game, built.character.inventory)
    pack.put(place, state)
    return make_sheet(built.game, replace(built.character, inventory=pack.rows))


def picked_up(rows: Inventory, at_start: Inventory) -> Inventory:
    """With what was carried when the fight began, and has been set down since, carried again."""
    carried = {row.number for row in at_start if row.state == "carried"}
    return tuple(
        replace(row, state="carried") if row.state == "stored" and row.number in carried else row
        for row in rows
    )


def _draw(game: Game, entries: list[InventoryEntry], name: str, slot: str) -> None:
    """Wields one of the carried weapon. One that has left the inventory leaves the hand empty.

    If there is no other, it is the one that was drawn before its container was dropped.
    """
    holdings = holdings_of(game, tuple(entries), None)
    places = [
        n for n, entry in enumerate(entries) if (entry.item, entry.state) == (name, "carried")
    ]
    if not places:
        return
    place = min(places, key=lambda n: holdings[n].state == "stored")
    entry = entries[place]
    rest = [replace(entry, quantity=entry.quantity - 1)] if entry.quantity > 1 else []
    entries[place : place + 1] = [replace(entry, quantity=1, state=slot, inside=None), *rest]
