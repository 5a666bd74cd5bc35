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
from rules.load import hold
from rules.numbers import HALF, Number, ratio
from rules.sheet import Sheet
from rules.suggest.aims import MELEE, MISSILE, TOUGH, TRADE, aim_of, natural_aim
from rules.suggest.worth import harm_dealt, harm_stopped, mean_absorption

T = TypeVar("T")

MOST_WEAPONS = 2
MOST_JUDGED = 200  # of a long list, a sample stands for the rest
NEARLY = Fraction(3, 4)  # a choice this close to the best is as likely
# The least and most percent of the funds that go to the first weapon.
WEAPON_SHARE = {MELEE: (55, 90), MISSILE: (100, 100), TOUGH: (35, 55), TRADE: (40, 60)}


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
    rules, load, capacity = sheet.rules, sheet.load.number, sheet.carrying_capacity.number
    mass = None
    if rules.encumbrance == "steps":
        mass = (sheet.encumbrance.number + 1) * capacity - load
    elif rules.encumbrance == "thresholds":
        limits = (rules.walk_above * capacity, rules.stop_above * capacity, load)
        mass = next(limit for limit in limits if limit >= load) - load
    in_hand = sum(
        held.item.hands
        for held in sheet.holdings
        if held.state in (*WIELDED, "worn") and not isinstance(held.item, Gear)
    )
    points = funds(sheet, budget) - sheet.cp.equipment.number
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
    return aim != TOUGH and not sheet.template.playable and sheet.body.hands < 2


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
    """Picks a first weapon for the aim, and a second where it has a use."""

    def __init__(self, sheet: Sheet, aim: str, budget: Number, random: Random) -> None:
        self.sheet, self.aim, self.random = sheet, aim, random
        self.room, self.held = room_of(sheet, budget), weapons_of(sheet)
        self.slots = [slot for slot in WIELDED if all(h.state != slot for h in sheet.holdings)]
        self.rows: list[InventoryEntry] = []

    def choose(
        self, offered: Iterable[Weapon], called: Sequence[Collection[str]] = ()
    ) -> list[InventoryEntry]:
        """`called` holds the abilities of each minimum that is still to be met."""
        sheet, aim, random = self.sheet, self.aim, self.random
        natural = natural_aim(sheet.game, sheet.character)
        wanted = aim if aim in (MELEE, MISSILE) else MISSILE if natural == MISSILE else MELEE
        armed = any(aim_of(each) == wanted or aim != wanted for each in self.held)
        if armed or not sheet.body.hands:
            return []
        usable = self._fitting(offered)
        trained = {name for name, rating in sheet.ratings.items() if rating.levels}
        skilled = trained.union(*called)

        first = [w for w in usable if aim_of(w) == wanted or not self.held]
        if "primary" in self.slots:
            first = _only(first, lambda w: w.hands <= self.room.hands)
        if aim != wanted:
            first = _only(first, lambda w: w.ability in skilled)
        first = _only(first, lambda w: aim_of(w) == wanted)
        first = _only(_only(first, lambda w: w.ability in skilled), lambda w: w.ability in trained)
        first = _only(first, self._is_bow)
        if not first:
            return []
        shares = WEAPON_SHARE[natural if aim == TRADE and natural != TOUGH else aim]
        main = self._best(self._within(first, Fraction(random.randint(*shares), 100)))
        self._take(main, "primary")

        usable = [w for w in self._fitting(usable) if w is not main]
        uses = {w.ability for w in self.held}
        unserved = {name for names in called if uses.isdisjoint(names) for name in names}
        if second := [w for w in usable if w.ability in unserved]:
            self._take(self._best(self._within(second, HALF)), "carried")
        elif aim_of(main) == MISSILE:
            sidearms = [w for w in usable if w.kind == "melee" and w.hands <= 1]
            if second := [w for w in sidearms if 2 * w.price.number <= self.room.points]:
                self._take(self._best(_only(second, lambda w: w.ability in skilled)), "carried")
        elif aim == MELEE and random.randrange(3) == 0:
            light = [w for w in usable if w.ability == main.ability and w.mass < main.mass]
            light = [w for w in light if self._grade(w) == EASY and w.hands <= self.room.hands]
            if second := [w for w in light if 2 * w.price.number <= self.room.points]:
                self._take(self._best(second), "secondary")
        return self.rows

    def retake(self, rows: Iterable[InventoryEntry]) -> list[InventoryEntry]:
        """Those of an earlier choice that still fit."""
        for row in rows:
            weapon = self.sheet.game.item[row.item]
            if isinstance(weapon, Weapon) and self._fitting([weapon]):
                self._take(weapon, row.state if self.rows else "primary")
        return self.rows

    def _grade(self, weapon: Weapon) -> str:
        sheet = self.sheet
        return usability(weapon, sheet.template.power, sheet.wielder.strength, sheet.rules).grade

    def _fitting(self, weapons: Iterable[Weapon]) -> list[Weapon]:
        if len(self.held) >= MOST_WEAPONS:
            return []
        return [
            weapon
            for weapon in weapons
            if not weapon.retired
            and weapon.hands <= self.sheet.body.hands
            and self.room.holds(weapon.price.number, weapon.mass)
            and self._grade(weapon) in HANDY
            and not any(weapon.objections(self.sheet.rules))
        ]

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
            harm = harm_dealt(self.sheet, weapon) * (1 + ratio(weapon.parry, 12))
            return harm * (NEARLY if weapon.sharpness is None else 1)

        return _near_best(_sample(_only(weapons, self._is_sized), self.random), worth, self.random)

    def _take(self, weapon: Weapon, state: str) -> None:
        if state not in self.slots or weapon.hands > self.room.hands or (state == "secondary" and self.rows[0].state != "primary"):
            state = "carried"
        hands = weapon.hands if state in WIELDED else 0
        self.room = self.room.less(weapon.price.number, weapon.mass, hands)
        self.held.append(weapon)
        self.rows.append(InventoryEntry(item=weapon.name, state=state))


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
    if peaceful:
        # Those who do not live by fighting dress lightly.
        outfits = [outfit for outfit in outfits if len(outfit) == 1]
        outfits = _only(outfits, lambda outfit: outfit[0].armor.cover > 1)
        lightest = min(outfit[0].mass for outfit in outfits)
        outfits = [outfit for outfit in outfits if outfit[0].mass <= lightest * Fraction(3, 2)]
    outfits = _only(outfits, lambda outfit: outfit[0].armor.cover > 1 and not outfit[0].armor.hands)
    bare = mean_absorption(sheet.armor, rules)

    def worth(outfit: list[_Piece]) -> Number:
        gain = mean_absorption([*sheet.armor, *(p.armor for p in outfit)], rules) - bare
        return gain * gain  # which leaves less leeway than for weapons

    worn = _near_best(outfits, worth, random)
    return [InventoryEntry(item=piece.armor.name, state="worn") for piece in worn]


def _shortlist(sheet: Sheet, pieces: list[_Piece], random: Random) -> list[_Piece]:
    """The few that stop the most harm: outright, for their price, and for their mass."""
    stops = [(n, p) for p in _sample(pieces, random) if (n := harm_stopped(sheet, p.armor)) > 0]
    tiny = Fraction(1, 10**6)
    merits: tuple[Callable[[tuple[Number, _Piece]], Number], ...] = (
        lambda pair: pair[0],
        lambda pair: pair[0] / (pair[1].price + tiny),
        lambda pair: pair[0] / (pair[1].mass + tiny),
    )
    best = (piece for merit in merits for _, piece in nlargest(3, stops, key=merit))
    return list({piece.armor.name: piece for piece in best}.values())
