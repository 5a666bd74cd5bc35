"""Moving things about, within one inventory or between two. Nothing here makes or loses any."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from math import floor

from rules.character import COINS, IDLE, Inventory, InventoryEntry
from rules.containers import MOST_DEPTH, containers_around, holds_things, settled, with_id
from rules.game import Game
from rules.kinds import Amount
from rules.numbers import Number, exact, ratio
from rules.spelling import Refused
from rules.steps import added

_QUANTITY = Amount("Quantity")


def _goods(row: InventoryEntry) -> tuple[object, ...]:
    """What it is, wherever it lies and however it was come by."""
    return row.item, row.write_in, row.mass, row.note


class Pack:
    """An inventory being rearranged. Entries keep their places until `rows` is asked for."""

    def __init__(self, game: Game, rows: Inventory) -> None:
        items = [game.item_of(row) for row in rows]
        self.game = game
        self.entries = list(settled(rows, items))
        self._gone = set[int]()
        self.around = containers_around(rows, items)

    @property
    def rows(self) -> Inventory:
        return tuple(row for place, row in enumerate(self.entries) if place not in self._gone)

    def within(self, place: int) -> list[int]:
        """The places of all that is in it, at any depth."""
        return [
            n for n, around in enumerate(self.around) if place in around and n not in self._gone
        ]

    def is_container(self, place: int) -> bool:
        return holds_things(self.game.item_of(self.entries[place]))

    def _stack(self, place: int) -> tuple[object, ...] | None:
        """The same for two entries that could be one."""
        row = self.entries[place]
        if place in self._gone or row.state not in IDLE or self.is_container(place):
            return None
        return *_goods(row), row.state, row.inside, row.found

    def twins(self) -> set[int]:
        """The places of the stacks that have another of the same thing in the same spot."""
        stacks = [self._stack(place) for place in range(len(self.entries))]
        times = Counter(filter(None, stacks))
        return {place for place, stack in enumerate(stacks) if stack and times[stack] > 1}

    def join(self, place: int) -> int:
        """Adds a stack to its twin, if it has one. Returns where it now is."""
        stack, name = self._stack(place), self.entries[place].name
        namesakes = (n for n, row in enumerate(self.entries) if row.name == name and n != place)
        twin = next((n for n in namesakes if stack and self._stack(n) == stack), None)
        if twin is None:
            return place
        quantity = added(_QUANTITY, self.entries[twin].quantity, self.entries[place].quantity)
        self._set(twin, quantity=quantity)
        self._gone.add(place)
        return twin

    def put(self, place: int, state: str) -> None:
        """Out of any container."""
        self._set(place, state=state, inside=None)
        self.around[place] = ()

    def put_in(self, place: int, container: int) -> None:
        row, outer = self.entries[place], self.entries[container]
        if not self.is_container(container):
            raise Refused(f"{outer.name} is not a container.")
        if container == place or place in self.around[container]:
            raise Refused(f"{row.name} cannot go inside itself.")
        height = max((self.around[n].index(place) + 1 for n in self.within(place)), default=0)
        if len(self.around[container]) + 1 + height > MOST_DEPTH:
            raise Refused(f"Containers go at most {MOST_DEPTH} deep.")
        self._set(place, state="carried", inside=with_id(self.entries, container))
        self.around[place] = (container, *self.around[container])

    def put_beside(self, place: int, container: int) -> None:
        if outer := self.around[container]:
            self.put_in(place, outer[0])
        else:
            self.put(place, self.entries[container].state)

    def split(self, place: int, quantity: int) -> int:
        """Makes so many a stack of their own, and returns its place."""
        row = self.entries[place]
        if not 0 < quantity < row.quantity:
            most = row.quantity - 1
            raise Refused(f"Split off 1 to {most}." if most else f"There is only one {row.name}.")
        self._set(place, quantity=row.quantity - quantity)
        state = "stored" if row.state == "stored" else "carried"
        self.around.append(self.around[place])
        self.entries.append(replace(row, quantity=quantity, state=state, id=None, number=None))
        return len(self.entries) - 1

    def remove(self, place: int, quantity: int) -> None:
        """What the last of a container held is left where the container was."""
        row = self.entries[place]
        if quantity > row.quantity:
            raise Refused(f"{row.name}: only {row.quantity} left.")
        if quantity < row.quantity:
            return self._set(place, quantity=row.quantity - quantity)
        for inner in self.within(place):
            if self.around[inner][0] == place:
                self._set(inner, state=row.state, inside=row.inside)
            self.around[inner] = tuple(n for n in self.around[inner] if n != place)
        return self._gone.add(place)

    def parcel(self, place: int, quantity: int) -> dict[int, int]:
        """How many of each entry go when these are handed over: a container goes full."""
        whole = quantity == self.entries[place].quantity
        inside = self.within(place) if whole else []
        return {place: quantity} | {n: self.entries[n].quantity for n in inside}

    def take(self, parcel: Mapping[int, int]) -> Inventory:
        """Takes out so many of each entry, and returns them as an inventory of their own."""
        ids = {self.entries[place].id for place in parcel}
        rows = ((self.entries[place], quantity) for place, quantity in parcel.items())
        taken = tuple(
            replace(row, quantity=n, inside=row.inside if row.inside in ids else None, number=None)
            for row, n in rows
        )
        for place, quantity in parcel.items():
            self.remove(place, quantity)
        return taken

    def take_all(self) -> Inventory:
        return self.take({place: row.quantity for place, row in enumerate(self.entries)})

    def receive(self, goods: Inventory) -> list[int]:
        """Adds them, still packed as they were, and returns where each is among the `rows`."""
        places = range(len(self.entries), len(self.entries) + len(goods))
        self.entries += (replace(row, id=None, inside=None) for row in goods)
        self.around += [()] * len(goods)
        place_of = {row.id: place for row, place in zip(goods, places, strict=True)}
        for row, place in zip(goods, places, strict=True):
            if row.inside:
                self._set(place, inside=with_id(self.entries, place_of[row.inside]))
        joined = [self.join(place) for place in places]
        return [place - sum(gone < place for gone in self._gone) for place in joined]

    def find(self, goods: InventoryEntry, spoken_for: Mapping[int, int]) -> dict[int, int] | None:
        """Where there are that many to spare, its own row first. None if they are gone."""
        rows = enumerate(self.entries)
        places = [
            n for n, row in rows if row.number == goods.number or _goods(row) == _goods(goods)
        ]
        wanted, parcel = goods.quantity, {}
        for place in sorted(places, key=lambda n: self.entries[n].number != goods.number):
            if spare := min(wanted, self.entries[place].quantity - spoken_for.get(place, 0)):
                parcel[place], wanted = spare, wanted - spare
        return None if wanted else parcel

    def _set(self, place: int, **values: object) -> None:
        self.entries[place] = replace(self.entries[place], **values)  # type: ignore[arg-type]


def as_found(goods: Iterable[InventoryEntry]) -> Inventory:
    """As they arrive in play: carried, and free of the allowance."""
    return tuple(replace(row, state="carried", found=True) for row in goods)


def outermost(goods: Inventory) -> list[str]:
    """What a parcel looks like, without what its containers hold."""
    return [row.title for row in goods if not row.inside]


def paid(coins: Number, amount: Number, game: Game) -> Number:
    if amount > coins:
        raise Refused(too_few_coins(game, coins))
    return exact(coins - amount)


def too_few_coins(game: Game, coins: Number) -> str:
    return f"There are only {game.rules.show_coins(coins)} to be had."


def gained(coins: Number, amount: Number) -> Number:
    return added(COINS, coins, amount)


def share_of(coins: Number, people: Collection[object]) -> int:
    """An equal whole number for each. The rest stays behind."""
    return floor(ratio(coins, len(people)))
