"""Chooses weapons, and their ammunition, that a character can pay for, carry and use."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random

from rules.attacks import EASY, HANDY, usability
from rules.character import InventoryEntry
from rules.equipment import Gear, Item, Weapon
from rules.load import shots_left
from rules.numbers import HALF, Number, ratio
from rules.sheet import Sheet
from rules.suggest.aims import MELEE, MISSILE, TOUGH, TRADE, aim_of
from rules.suggest.armor import SUIT, Piece, has_armor, pieces_for
from rules.suggest.calling import Calling
from rules.suggest.room import from_kits, near_best, only, room_of, sample, weapons_of
from rules.suggest.traits import is_safe
from rules.suggest.worth import Worth

MOST_WEAPONS = 2
MODEST = 3  # how many of the cheapest weapons count as modest
MOST_SHOTS = 12  # for a weapon
NEARLY = Fraction(3, 4)  # a choice this close to the best is as likely
VERY_NEARLY = Fraction(7, 8)
# The least and most percent of the funds that go to the first weapon.
WEAPON_SHARE = {MELEE: (55, 90), MISSILE: (100, 100), TOUGH: (45, 60), TRADE: (50, 60)}


def _hurts(weapon: Weapon) -> bool:
    """At least as much as a fist does, which a whip does not."""
    return weapon.power >= 0


class Armory:
    """Picks a first weapon for the aim, and a second only for a reason.

    `called` holds the abilities of each minimum that is still to be met, and `teachable` those
    in which a first level could be bought.
    """

    def __init__(
        self,
        sheet: Sheet,
        calling: Calling,
        budget: Number,
        random: Random,
        called: Sequence[Collection[str]] = (),
        teachable: Collection[str] = (),
    ) -> None:
        self.sheet, self.calling, self.random, self.called = sheet, calling, random, called
        self.room = room_of(sheet, budget)
        self.held = weapons_of(sheet)
        self.worth = Worth(sheet)
        self.unarmed = all(held.state != "primary" for held in sheet.holdings)
        self.trained = {name for name, r in sheet.ratings.items() if r.available and r.levels}
        self.skilled = self.trained.union(*called)
        self.teachable = self.skilled.union(teachable)
        self.rows: list[InventoryEntry] = []
        things = ((place, sheet.holdings[place].item) for place in from_kits(sheet))
        self.issued = {place: item for place, item in things if isinstance(item, Weapon)}

    @property
    def wanted(self) -> str:
        """The sort of weapon that it is to fight with."""
        by_nature = MISSILE if self.calling.natural == MISSILE else MELEE
        return self.calling.aim if self.calling.aim in (MELEE, MISSILE) else by_nature

    def best_issued(self, kit: Collection[int], *, any_will_do: bool) -> int | None:
        """The place of the kit's weapon to wield, unless it could buy a far better one."""
        usable = {
            place: weapon
            for place, weapon in self.issued.items()
            if place in kit
            and weapon.hands <= self.room.hands
            and self.room.bears(self.sheet.holdings[place].mass)
            and self._grade(weapon) in HANDY
            and is_safe(self.sheet, weapon)
            and (any_will_do or (aim_of(weapon) == self.wanted and self._serves(weapon)))
        }
        if not (usable and self.unarmed and self.sheet.body.hands) or self.held:
            return None
        return max(usable, key=lambda place: self.worth.dealt(usable[place]))

    def _serves(self, weapon: Weapon) -> bool:
        if self.calling.peaceful:
            return True
        rivals = [
            each for each in self._fitting(self.sheet.game.weapons) if each.kind == weapon.kind
        ]
        best = max(map(self.worth.dealt, sample(rivals, self.random)), default=0)
        return self.worth.dealt(weapon) >= NEARLY * best

    def choose(self, offered: Iterable[Weapon]) -> list[InventoryEntry]:
        aim, natural, wanted = self.calling.aim, self.calling.natural, self.wanted
        if any(aim_of(each) == wanted or aim != wanted for each in self.held):
            return []
        usable = self._fitting(offered)
        first = [w for w in usable if aim_of(w) == wanted or not self.held]
        if not first:
            return []
        if self.unarmed:
            first = only(first, lambda w: w.hands <= self.room.hands)
        if aim != wanted:
            first = only(first, lambda w: w.ability in self.skilled)
        first = self._known(only(first, lambda w: aim_of(w) == wanted))
        shares = WEAPON_SHARE[natural if aim == TRADE else aim]
        share = Fraction(self.random.randint(*shares), 100)
        main = self._main(only(first, self._is_bow), share)
        self._take(main)
        self._second(main, [w for w in self._fitting(usable) if w is not main])
        return self.rows

    def _price(self, item: Item) -> Number:
        return self.sheet.game.price_of(item).number

    def _main(self, weapons: list[Weapon], share: Number) -> Weapon:
        calling = self.calling
        if calling.peaceful and not (calling.armed or calling.brawny):
            return self._modest(weapons)
        weapons = self._within(only(weapons, self._is_sized), share)
        weapons = only(weapons, self._leaves_a_suit)
        if calling.gentle or calling.peaceful or self.random.randrange(2):
            weapons = only(weapons, lambda w: w.hands <= 1)  # which leaves a hand for a shield
        weapons = only(weapons, self._is_easy)
        if calling.peaceful and calling.brawny:
            size = self.sheet.template.power
            weapons = only(weapons, lambda w: w.strength_requirement(size).number > 0)
            return self.random.choice(near_best(weapons, lambda w: w.power, NEARLY))
        best = self._best(weapons)
        if not calling.peaceful:
            # Those who live by a weapon buy a fine one.
            best = near_best(best, self._price, VERY_NEARLY)
        return self.random.choice(best)

    def _modest(self, weapons: list[Weapon]) -> Weapon:
        """One of the cheapest that it can use with ease, such as a staff or a dagger."""
        weapons = only(only(weapons, _hurts), self._is_easy)
        cheapest, *rest = sorted(weapons, key=self._price)
        fitting = [cheapest, *filter(self._is_sized, rest)]
        return self.random.choice(fitting[: min(MODEST, (len(fitting) + 1) // 2)])

    def _second(self, main: Weapon, usable: list[Weapon]) -> None:
        """What an occupation asks for, or else an archer's sidearm, if armor can still be had."""
        uses = {w.ability for w in (*self.held, *self.issued.values())}
        unserved = {name for names in self.called if uses.isdisjoint(names) for name in names}
        if asked := [w for w in usable if w.ability in unserved]:
            self._take(self.random.choice(self._best(self._within(only(asked, _hurts), HALF))))
        elif aim_of(main) == MISSILE and MELEE not in map(aim_of, self.issued.values()):
            small = [w for w in usable if w.kind == "melee" and w.hands <= 1 and _hurts(w)]
            small = [w for w in small if 2 * self._price(w) <= self.room.points]
            if small := list(filter(self._leaves_a_suit, small)):
                small = only(self._known(small), self._is_sized)
                self._take(self._modest(only(small, lambda w: w.sharpness is not None)))

    @cached_property
    def _suits(self) -> list[Piece]:
        """The cheapest that it could wear, and the lightest."""
        suits = pieces_for(self.sheet, self.room, hands=0)[SUIT]
        if not suits or has_armor(self.sheet):
            return []
        return [min(suits, key=lambda each: each.price), min(suits, key=lambda each: each.mass)]

    def _leaves_a_suit(self, weapon: Weapon) -> bool:
        room = self.room.less(self._price(weapon), weapon.mass, 0)
        return not self._suits or any(room.holds(suit.price, suit.mass) for suit in self._suits)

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
                self._take(weapon)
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
            if weapon.hands <= self.sheet.body.hands
            and weapon not in self.issued.values()
            and self._has_room_for(weapon)
            and self._grade(weapon) in HANDY
            and _is_offered(self.sheet, weapon)
        ]

    def _has_room_for(self, weapon: Weapon) -> bool:
        """And for one shot at least."""
        room, shot = self.room, _unbought_shot(self.sheet, weapon)
        if shot and (not _is_offered(self.sheet, shot) or room.rows < 2):
            return False
        room = room.less(self._price(shot), shot.mass, 0) if shot else room
        return room.holds(self._price(weapon), weapon.mass)

    def _is_easy(self, weapon: Weapon) -> bool:
        return self._grade(weapon) == EASY

    def _is_sized(self, weapon: Weapon) -> bool:
        return weapon.size is None or weapon.size > self.sheet.template.power - 1

    def _is_bow(self, weapon: Weapon) -> bool:
        """Or a quick gun. Thrown weapons do more harm in a turn, but are then gone."""
        return weapon.kind in ("bow", "gun") and weapon.reload_turns <= 1 and self._is_sized(weapon)

    def _within(self, weapons: list[Weapon], share: Number) -> list[Weapon]:
        """Those that leave the rest of the funds for other things, or else the cheapest."""
        most = max(self.room.points * share, min(self._price(weapon) for weapon in weapons))
        return [weapon for weapon in weapons if self._price(weapon) <= most]

    def _best(self, weapons: list[Weapon]) -> list[Weapon]:
        def worth(weapon: Weapon) -> Number:
            harm = self.worth.dealt(weapon) * (1 + ratio(weapon.parry, 12))
            return harm * (NEARLY if weapon.sharpness is None else 1)

        return near_best(sample(only(weapons, self._is_sized), self.random), worth, NEARLY)

    def _take(self, weapon: Weapon) -> None:
        """The first goes in hand, if a hand is free."""
        wielded = self.unarmed and not self.rows and weapon.hands <= self.room.hands
        state, hands = ("primary", weapon.hands) if wielded else ("carried", 0)
        self.room = self.room.less(self._price(weapon), weapon.mass, hands)
        if shot := _unbought_shot(self.sheet, weapon):
            self.room = self.room.less(self._price(shot), shot.mass, 0)
        self.held.append(weapon)
        self.rows.append(InventoryEntry(item=weapon.name, state=state))


def _is_offered(sheet: Sheet, item: Item) -> bool:
    return not item.retired and is_safe(sheet, item)


def _unbought_shot(sheet: Sheet, weapon: Weapon) -> Gear | None:
    shot = sheet.game.item.get(weapon.ammunition or "")
    return shot if isinstance(shot, Gear) and not shots_left(weapon, sheet.holdings) else None


def choose_ammunition(sheet: Sheet, budget: Number) -> list[InventoryEntry]:
    """One shot for each weapon that has none, and more while half the room is left for armor."""
    room = room_of(sheet, budget)
    shots = list[Gear]()
    for shot in dict.fromkeys(_unbought_shot(sheet, weapon) for weapon in weapons_of(sheet)):
        if not (shot and _is_offered(sheet, shot)):
            continue
        if room.holds(each := sheet.game.price_of(shot).number, shot.mass):
            room = room.less(each, shot.mass, 0)
            shots.append(shot)
    price = sum(sheet.game.price_of(shot).number for shot in shots)
    mass = sum(shot.mass for shot in shots)
    room = room._replace(rows=1)
    more = max((n for n in range(MOST_SHOTS) if room.holds(2 * n * price, 2 * n * mass)), default=0)
    return [InventoryEntry(item=shot.name, quantity=1 + more) for shot in shots]
