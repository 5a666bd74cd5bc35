"""Chooses weapons and armor that a character can pay for, carry and use."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from heapq import nlargest
from itertools import product
from random import Random
from typing import NamedTuple, TypeVar

from rules.attacks import EASY, HANDY, usability
from rules.character import MOST_ITEMS, WIELDED, Character, InventoryEntry
from rules.equipment import Armor, Gear, Weapon
from rules.load import hold, next_limit, shots_left
from rules.numbers import HALF, Number, ratio
from rules.sheet import Sheet
from rules.suggest.aims import MELEE, MISSILE, TOUGH, TRADE, aim_of, is_beast, natural_aim
from rules.suggest.worth import Worth, mean_absorption

T = TypeVar("T")

MOST_WEAPONS = 2
MOST_SHOTS = 12  # for a weapon
MOST_JUDGED = 200  # of a long list, a sample stands for the rest
NEARLY = Fraction(3, 4)  # a choice this close to the best is as likely
# The least and most percent of the funds that go to the first weapon.
WEAPON_SHARE = {MELEE: (55, 90), MISSILE: (100, 100), TOUGH: (45, 60), TRADE: (40, 60)}


class Room(NamedTuple):
    """What is left for more equipment."""

    points: Number
    mass: Number | None  # before it slows; None if nothing does
    hands: int
    rows: int

    def holds(self, price: Number, mass: Number) -> bool:
        return self.rows > 0 and price <= self.points and (self.mass is None or mass <= self.mass)

    def less(self, price: Number, mass: Number, hands: int) -> "Room":
        left = None if self.mass is None else self.mass - mass
        return Room(self.points - price, left, self.hands - hands, self.rows - 1)


def funds(sheet: Sheet, budget: Number) -> Number:
    return budget if sheet.allowance is None else sheet.allowance


def room_of(sheet: Sheet, budget: Number) -> Room:
    limit = next_limit(sheet.load.number, sheet.carrying_capacity.number, sheet.rules)
    mass = None if limit is None else limit - sheet.load.number
    in_hand = sum(
        held.item.hands
        for held in sheet.holdings
        if held.state in (*WIELDED, "worn") and not isinstance(held.item, Gear)
    )
    points = funds(sheet, budget) - sheet.allowance_spent.number
    return Room(points, mass, max(0, sheet.body.hands - in_hand), MOST_ITEMS - len(sheet.holdings))


def weapons_of(sheet: Sheet) -> list[Weapon]:
    """The usable ones that it has with it, the wielded first."""
    attacks = sorted(sheet.attacks, key=lambda each: (each.state not in WIELDED, each.state))
    return [
        each.weapon
        for each in attacks
        if isinstance(each.weapon, Weapon) and (each.usability.grade in HANDY or each.ready)
    ]


def has_armor(sheet: Sheet) -> bool:
    """A shield alone is not yet armor."""
    held = (each.item for each in sheet.holdings if each.state != "stored")
    return any(isinstance(item, Armor) and not item.hands for item in held)


def goes_bare(sheet: Sheet, aim: str) -> bool:
    """A beast wears armor only when armor is the aim."""
    return aim != TOUGH and is_beast(sheet)


def with_rows(character: Character, rows: Iterable[InventoryEntry]) -> Character:
    return replace(character, inventory=(*character.inventory, *rows))


def _near_best(choices: Sequence[T], worth: Callable[[T], Number], random: Random) -> T:
    worths = [worth(each) for each in choices]
    enough = max(worths) * NEARLY
    return random.choice([each for each, n in zip(choices, worths, strict=True) if n >= enough])


def _sample(items: list[T], random: Random) -> list[T]:
    return items if len(items) <= MOST_JUDGED else random.sample(items, MOST_JUDGED)


def _only(items: list[T], wanted: Callable[[T], object]) -> list[T]:
    """Those that are wanted, or all if none is."""
    return [item for item in items if wanted(item)] or items


class Armory:
    """Picks a first weapon for the aim, and a second where it has a use.

    `called` holds the abilities of each minimum that is still to be met, and `teachable` those
    in which a first level could be bought.
    """

    def __init__(
        self,
        sheet: Sheet,
        aim: str,
        budget: Number,
        random: Random,
        called: Sequence[Collection[str]] = (),
        teachable: Collection[str] = (),
    ) -> None:
        self.sheet, self.aim, self.random, self.called = sheet, aim, random, called
        self.room = room_of(sheet, budget)
        self.held = weapons_of(sheet)
        self.worth = Worth(sheet)
        self.slots = [slot for slot in WIELDED if all(h.state != slot for h in sheet.holdings)]
        self.trained = {name for name, r in sheet.ratings.items() if r.available and r.levels}
        self.skilled = self.trained.union(*called)
        self.teachable = self.skilled.union(teachable)
        self.rows: list[InventoryEntry] = []

    def choose(self, offered: Iterable[Weapon]) -> list[InventoryEntry]:
        aim, natural = self.aim, natural_aim(self.sheet.game, self.sheet.character)
        by_nature = MISSILE if natural == MISSILE else MELEE
        wanted = aim if aim in (MELEE, MISSILE) else by_nature
        if any(aim_of(each) == wanted or aim != wanted for each in self.held):
            return []
        usable = self._fitting(offered)
        first = [w for w in usable if aim_of(w) == wanted or not self.held]
        if not first:
            return []
        if "primary" in self.slots:
            first = _only(first, lambda w: w.hands <= self.room.hands)
        if aim != wanted:
            first = _only(first, lambda w: w.ability in self.skilled)
        first = self._known(_only(first, lambda w: aim_of(w) == wanted))
        shares = WEAPON_SHARE[natural if aim == TRADE else aim]
        share = Fraction(self.random.randint(*shares), 100)
        main = self._best(self._within(_only(first, self._is_bow), share))
        self._take(main, "primary")
        self._second(main, [w for w in self._fitting(usable) if w is not main])
        return self.rows

    def _second(self, main: Weapon, usable: list[Weapon]) -> None:
        """What an occupation asks for, or else an archer's sidearm, or a blade for the off hand."""
        uses = {w.ability for w in self.held}
        unserved = {name for names in self.called if uses.isdisjoint(names) for name in names}
        if asked := [w for w in usable if w.ability in unserved]:
            self._take(self._best(self._within(asked, HALF)), "carried")
            return
        small = [
            w
            for w in usable
            if w.kind == "melee" and w.hands <= 1 and w.power >= 0
            if 2 * w.price.number <= self.room.points
        ]
        if aim_of(main) == MISSILE and small:
            self._take(self._best(self._known(small)), "carried")
        elif self.aim == MELEE and self.random.randrange(2) and self.room.hands:
            small = [w for w in small if w.ability == main.ability and w.mass < main.mass]
            if blades := [w for w in small if w.sharpness is not None and self._grade(w) == EASY]:
                self._take(self._best(blades), "secondary")

    def _known(self, weapons: list[Weapon]) -> list[Weapon]:
        """Those that it is trained in, or else will be, or else could be."""
        for abilities in (self.trained, self.skilled, self.teachable):
            if known := [weapon for weapon in weapons if weapon.ability in abilities]:
                return known
        return weapons

    def retake(self, rows: Iterable[InventoryEntry]) -> list[InventoryEntry]:
        """Those of an earlier choice that still fit."""
        for row in rows:
            weapon = self.sheet.game.item_of(row)
            if isinstance(weapon, Weapon) and self._fitting([weapon]):
                self._take(weapon, row.state if self.rows else "primary")
        return self.rows

    def _grade(self, weapon: Weapon) -> str:
        sheet = self.sheet
        return usability(weapon, sheet.template.power, sheet.wielder.strength, sheet.rules).grade

    def _fitting(self, weapons: Iterable[Weapon]) -> list[Weapon]:
        if len(self.held) >= MOST_WEAPONS or not self.sheet.body.hands:
            return []
        return [
            weapon
            for weapon in weapons
            if not weapon.retired
            and weapon.hands <= self.sheet.body.hands
            and self._has_room_for(weapon)
            and self._grade(weapon) in HANDY
            and not any(weapon.objections(self.sheet.rules))
        ]

    def _has_room_for(self, weapon: Weapon) -> bool:
        """And for one shot at least."""
        room, shot = self.room, _unbought_shot(self.sheet, weapon)
        if shot and (shot.retired or room.rows < 2):
            return False
        room = room.less(shot.points, shot.mass, 0) if shot else room
        return room.holds(weapon.price.number, weapon.mass)

    def _is_sized(self, weapon: Weapon) -> bool:
        return weapon.size is None or weapon.size > self.sheet.template.power - 1

    def _is_bow(self, weapon: Weapon) -> bool:
        """Or a quick gun. Thrown weapons do more harm in a turn, but are then gone."""
        return weapon.kind in ("bow", "gun") and weapon.reload_turns <= 1 and self._is_sized(weapon)

    def _within(self, weapons: list[Weapon], share: Number) -> list[Weapon]:
        """Those that leave the rest of the funds for other things, or else the cheapest."""
        most = max(self.room.points * share, min(weapon.price.number for weapon in weapons))
        return [weapon for weapon in weapons if weapon.price.number <= most]

    def _best(self, weapons: list[Weapon]) -> Weapon:
        def worth(weapon: Weapon) -> Number:
            harm = self.worth.dealt(weapon) * (1 + ratio(weapon.parry, 12))
            return harm * (NEARLY if weapon.sharpness is None else 1)

        return _near_best(_sample(_only(weapons, self._is_sized), self.random), worth, self.random)

    def _take(self, weapon: Weapon, state: str) -> None:
        free = state in self.slots and weapon.hands <= self.room.hands
        if state == "secondary":
            free = free and self.rows[0].state == "primary" and self._grade(weapon) == EASY
        state = state if free else "carried"
        hands = weapon.hands if state in WIELDED else 0
        self.room = self.room.less(weapon.price.number, weapon.mass, hands)
        if shot := _unbought_shot(self.sheet, weapon):
            self.room = self.room.less(shot.points, shot.mass, 0)
        self.held.append(weapon)
        self.rows.append(InventoryEntry(item=weapon.name, state=state))


def _unbought_shot(sheet: Sheet, weapon: Weapon) -> Gear | None:
    shot = sheet.game.item.get(weapon.ammunition or "")
    return shot if isinstance(shot, Gear) and not shots_left(weapon, sheet.holdings) else None


def choose_ammunition(sheet: Sheet, budget: Number) -> list[InventoryEntry]:
    """One shot for each weapon that has none, and more while half the room is left for armor."""
    room = room_of(sheet, budget)
    shots = list[Gear]()
    for shot in dict.fromkeys(_unbought_shot(sheet, weapon) for weapon in weapons_of(sheet)):
        if shot and not shot.retired and room.holds(shot.points, shot.mass):
            room = room.less(shot.points, shot.mass, 0)
            shots.append(shot)
    price, mass = sum(shot.points for shot in shots), sum(shot.mass for shot in shots)
    room = room._replace(rows=1)
    more = max((n for n in range(MOST_SHOTS) if room.holds(2 * n * price, 2 * n * mass)), default=0)
    return [InventoryEntry(item=shot.name, quantity=1 + more) for shot in shots]


class _Piece(NamedTuple):
    armor: Armor
    price: Number
    mass: Number


def choose_armor(sheet: Sheet, aim: str, budget: Number, random: Random) -> list[InventoryEntry]:
    """At most a suit, a small piece such as a helmet, and a shield."""
    if has_armor(sheet) or goes_bare(sheet, aim):
        return []
    room, rules = room_of(sheet, budget), sheet.rules
    peaceful = aim == TRADE and natural_aim(sheet.game, sheet.character) == TRADE
    shielded = any(isinstance(h.item, Armor) and h.state != "stored" for h in sheet.holdings)
    grip = max((weapon.hands for weapon in weapons_of(sheet)), default=0)
    hands = 0 if shielded or peaceful else min(room.hands, sheet.body.hands - grip)
    places: tuple[list[_Piece], ...] = ([], [], [])
    for armor in sheet.game.armor:
        if not armor.retired and armor.hands <= max(0, hands):
            held = hold(armor, 1, "worn", sheet.template)
            if room.holds(held.price, held.mass) and not any(armor.objections(rules)):
                place = 2 if armor.hands else 0 if armor.cover > 1 else 1
                places[place].append(_Piece(armor, held.price, held.mass))

    outfits = [
        outfit
        for pieces in product(*([None, *_shortlist(sheet, place, random)] for place in places))
        if 0 < len(outfit := [piece for piece in pieces if piece]) <= room.rows
        and room.holds(sum(p.price for p in outfit), sum(p.mass for p in outfit))
    ]
    if not outfits:
        return []
    if peaceful or is_beast(sheet):
        outfits = [outfit for outfit in outfits if len(outfit) == 1]
    outfits = _only(outfits, lambda outfit: outfit[0].armor.cover > 1 and not outfit[0].armor.hands)
    if peaceful:
        # Those who do not live by fighting dress lightly.
        lightest = min(outfit[0].mass for outfit in outfits)
        outfits = [outfit for outfit in outfits if outfit[0].mass <= lightest * Fraction(3, 2)]
    bare = mean_absorption(sheet.armor, rules)

    def worth(outfit: list[_Piece]) -> Number:
        gain = mean_absorption([*sheet.armor, *(p.armor for p in outfit)], rules) - bare
        return gain * gain  # which leaves less leeway than for weapons

    worn = _near_best(outfits, worth, random)
    return [InventoryEntry(item=piece.armor.name, state="worn") for piece in worn]


def _shortlist(sheet: Sheet, pieces: list[_Piece], random: Random) -> list[_Piece]:
    """The few that stop the most harm: outright, for their price, and for their mass."""
    stopped = Worth(sheet).stopped
    stops = [(n, p) for p in _sample(pieces, random) if (n := stopped(p.armor)) > 0]
    tiny = Fraction(1, 10**6)
    merits: tuple[Callable[[tuple[Number, _Piece]], Number], ...] = (
        lambda pair: pair[0],
        lambda pair: ratio(pair[0], pair[1].price + tiny),
        lambda pair: ratio(pair[0], pair[1].mass + tiny),
    )
    best = (piece for merit in merits for _, piece in nlargest(3, stops, key=merit))
    return list({piece.armor.name: piece for piece in best}.values())
