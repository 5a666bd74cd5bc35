"""What a fight does to an inventory, for as long as it lasts."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import NamedTuple

from rules.attacks import Attack
from rules.belongings import Pack
from rules.character import WIELDED, Inventory, InventoryEntry
from rules.equipment import Weapon
from rules.game import Game
from rules.load import holdings_of
from rules.sheet import Sheet, make_sheet
from rules.traits import Trait


class Taken(NamedTuple):
    """Another's weapon. Its traits come along, since they may be private to its owner."""

    weapon: Weapon
    traits: tuple[Trait, ...]

    @classmethod
    def out_of(cls, game: Game, weapon: Weapon) -> "Taken":
        return cls(weapon, tuple(game.trait[name] for name in weapon.traits))

    @property
    def name(self) -> str:
        return self.weapon.name


class Loadout(NamedTuple):
    hands: tuple[str, str] | None = None  # the primary and secondary weapons, if switched
    gone: tuple[tuple[str, int], ...] = ()
    taken: tuple[Taken, ...] = ()

    def on(self, built: Sheet) -> Sheet:
        if not any(self):
            return built
        game = replace(
            built.game,
            weapons=(*(each.weapon for each in self.taken), *built.game.weapons),
            traits=(*(t for each in self.taken for t in each.traits), *built.game.traits),
        )
        taken = (InventoryEntry(item=each.name, found=True) for each in self.taken)
        rows = (*built.character.inventory, *taken)
        entries = list(without(game, rows, self.gone))
        if self.hands:
            entries = [replace(e, state="carried") if e.state in WIELDED else e for e in entries]
            for slot, name in zip(WIELDED, self.hands, strict=True):
                if isinstance(game.item.get(name), Weapon):
                    _draw(game, entries, name, slot)
        return make_sheet(game, replace(built.character, inventory=tuple(entries)))


def in_use(built: Sheet, attack: Attack) -> Attack:
    """A weapon that is only carried is drawn first: its traits replace the primary's."""
    if attack.state != "carried":
        return attack
    secondary = next((each.name for each in built.attacks if each.state == "secondary"), "")
    drawn = Loadout(hands=(attack.name, secondary)).on(built)
    return next(each for each in drawn.attacks if each.state == "primary")


def used_up(built: Sheet, used: Iterable[tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    """Ammunition whose traits have left with the last of it. Any other is only counted."""
    found = []
    for name, number in used:
        rows = [h for h in built.holdings if h.item.name == name and h.state != "stored"]
        left = sum(held.quantity for held in rows)
        if rows and rows[0].item.traits and number >= left:
            found.append((name, left))
    return tuple(found)


def places_of(game: Game, rows: Inventory, counts: Iterable[tuple[str, int]]) -> Counter[int]:
    """Where so many of each item are, or as many as there are: spares first, the stored last."""
    found = Counter[int]()
    for name, number in counts:
        states = [held.state for held in holdings_of(game, rows, None)]
        places = [place for place, row in enumerate(rows) if row.item == name]
        for place in sorted(places, key=lambda n: (states[n] == "stored", states[n] in WIELDED)):
            if some := min(number, rows[place].quantity - found[place]):
                found[place] += some
                number -= some
    return found


def without(game: Game, rows: Inventory, counts: Iterable[tuple[str, int]]) -> Inventory:
    if not (places := places_of(game, rows, counts)):
        return rows
    pack = Pack(game, rows)
    pack.take(places)
    return pack.rows


def with_rows(built: Sheet, rows: Inventory) -> Sheet:
    return make_sheet(built.game, replace(built.character, inventory=rows))


def unpacked(built: Sheet, name: str, wanted: int) -> Sheet:
    """With one taken out of its container, unless as many as are wanted lie loose."""
    at_hand = [
        (place, held)
        for place, held in enumerate(built.holdings)
        if held.item.name == name and held.state != "stored"
    ]
    packed = [place for place, held in at_hand if held.around]
    if not packed or sum(held.quantity for _, held in at_hand if not held.around) >= wanted:
        return built
    pack, place = Pack(built.game, built.character.inventory), packed[0]
    pack.put(pack.split(place, 1) if pack.entries[place].quantity > 1 else place, "carried")
    return with_rows(built, pack.rows)


def with_container(built: Sheet, place: int, state: str) -> Sheet:
    """With that container "stored", which is to drop it, or "carried" again."""
    pack = Pack(built.game, built.character.inventory)
    pack.put(place, state)
    return with_rows(built, pack.rows)


def picked_up(rows: Inventory, numbers: Collection[int | None]) -> Inventory:
    """With those of these rows that have been set down carried again."""
    return tuple(
        replace(row, state="carried") if row.state == "stored" and row.number in numbers else row
        for row in rows
    )


def _draw(game: Game, entries: list[InventoryEntry], name: str, slot: str) -> None:
    """Wields one of the carried weapon. One that is gone or set down leaves the hand empty."""
    holdings = holdings_of(game, tuple(entries), None)
    places = [
        n for n, held in enumerate(holdings) if (entries[n].item, held.state) == (name, "carried")
    ]
    if not places:
        return
    place = places[0]
    entry = entries[place]
    rest = [replace(entry, quantity=entry.quantity - 1)] if entry.quantity > 1 else []
    entries[place : place + 1] = [replace(entry, quantity=1, state=slot, inside=None), *rest]
