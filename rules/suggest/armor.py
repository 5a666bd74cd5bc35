"""Chooses armor that a character can pay for and carry, in pieces that suit one another."""

from collections.abc import Callable
from fractions import Fraction
from heapq import nlargest
from itertools import product
from random import Random
from typing import NamedTuple

from rules.character import InventoryEntry
from rules.equipment import Armor
from rules.load import hold
from rules.numbers import Number, ratio
from rules.sheet import Sheet
from rules.suggest.aims import MISSILE, TOUGH, TRADE, is_beast
from rules.suggest.calling import Calling
from rules.suggest.room import Room, from_kits, near_best, room_of, sample, weapons_of
from rules.suggest.traits import is_safe
from rules.suggest.worth import Worth, mean_absorption

SUIT, HELMET, SHIELD = range(3)


class Piece(NamedTuple):
    armor: Armor
    price: Number
    mass: Number


def has_armor(sheet: Sheet) -> bool:
    """A shield alone is not yet armor."""
    held = (each.item for each in sheet.holdings if each.state != "stored")
    return any(isinstance(item, Armor) and not item.hands for item in held)


def _has_chosen_armor(sheet: Sheet) -> bool:
    """What a kit issued may be only part of an outfit."""
    issued = from_kits(sheet)
    own = (h.item for n, h in enumerate(sheet.holdings) if h.state != "stored" and n not in issued)
    return any(isinstance(item, Armor) and not item.hands for item in own)


def free_hands(sheet: Sheet) -> int:
    """For a shield, whichever of its weapons is drawn."""
    grip = max((weapon.hands for weapon in weapons_of(sheet)), default=0)
    return max(0, min(room_of(sheet, 0).hands, sheet.body.hands - grip))


def goes_bare(sheet: Sheet, aim: str) -> bool:
    """A beast wears armor only when armor is the aim."""
    return aim != TOUGH and is_beast(sheet)


def place_of(armor: Armor) -> int:
    return SHIELD if armor.hands else SUIT if armor.cover > 1 else HELMET


def pieces_for(sheet: Sheet, room: Room, hands: int) -> list[list[Piece]]:
    """The armor that there is room for, by its place."""
    places: list[list[Piece]] = [[], [], []]
    for armor in sheet.game.armor:
        if not armor.retired and armor.hands <= hands:
            held = hold(sheet.game, armor, 1, "worn", sheet.template)
            if room.holds(held.price, held.mass) and is_safe(sheet, armor):
                places[place_of(armor)].append(Piece(armor, held.price, held.mass))
    return places


def _matches(outfit: list[Piece]) -> bool:
    """No great helm over a leather jerkin, and no wicker shield with plate."""
    worn = {place_of(piece.armor): piece.armor.absorption for piece in outfit}
    if SUIT not in worn:
        return True
    return worn.get(HELMET, 0) <= worn[SUIT] + 1 and 2 * min(worn.values()) >= worn[SUIT]


def choose_armor(
    sheet: Sheet, calling: Calling, budget: Number, random: Random
) -> list[InventoryEntry]:
    """At most a suit, a small piece such as a helmet, and a shield. The suit comes first."""
    # Those who do not stand and fight dress lightly.
    light = calling.peaceful or (calling.wild and calling.aim in (MISSILE, TRADE))
    if _has_chosen_armor(sheet) or (light and has_armor(sheet)) or goes_bare(sheet, calling.aim):
        return []
    room, rules = room_of(sheet, budget), sheet.rules
    shielded = any(isinstance(h.item, Armor) and h.state != "stored" for h in sheet.holdings)
    places = pieces_for(sheet, room, 0 if shielded or calling.peaceful else free_hands(sheet))
    issued = [
        Piece(held.item, held.price, held.mass)
        for held in sheet.holdings
        if isinstance(held.item, Armor) and held.state == "worn" and not held.item.hands
    ]
    for each in issued:
        places[place_of(each.armor)] = []
    outfits = [
        outfit
        for pieces in product(*([None, *_shortlist(sheet, place, random)] for place in places))
        if 0 < len(outfit := [piece for piece in pieces if piece]) <= room.rows
        and _matches([*issued, *outfit])
        and room.holds(sum(p.price for p in outfit), sum(p.mass for p in outfit))
    ]
    if not outfits:
        return []
    first = min(place_of(outfit[0].armor) for outfit in outfits)
    outfits = [outfit for outfit in outfits if place_of(outfit[0].armor) == first]
    if light or is_beast(sheet):
        outfits = [outfit for outfit in outfits if len(outfit) == 1]
    if light:
        lightest = min(outfit[0].mass for outfit in outfits)
        outfits = [outfit for outfit in outfits if outfit[0].mass <= lightest * Fraction(3, 2)]
    worth = Worth(sheet)

    def protection(outfit: list[Piece]) -> Number:
        """The suit counts twice, so that it is not skimped for the sake of the rest."""
        together = mean_absorption([*sheet.armor, *(p.armor for p in outfit)], rules)
        return together - worth.absorption + worth.stopped(outfit[0].armor)

    worn = random.choice(near_best(outfits, protection, Fraction(9, 10)))
    return [InventoryEntry(item=piece.armor.name, state="worn") for piece in worn]


def _shortlist(sheet: Sheet, pieces: list[Piece], random: Random) -> list[Piece]:
    """The few that stop the most harm: outright, for their price, and for their mass."""
    stopped = Worth(sheet).stopped
    stops = [(n, p) for p in sample(pieces, random) if (n := stopped(p.armor)) > 0]
    tiny = Fraction(1, 10**6)
    merits: tuple[Callable[[tuple[Number, Piece]], Number], ...] = (
        lambda pair: pair[0],
        lambda pair: ratio(pair[0], pair[1].price + tiny),
        lambda pair: ratio(pair[0], pair[1].mass + tiny),
    )
    best = (piece for merit in merits for _, piece in nlargest(3, stops, key=merit))
    return list({piece.armor.name: piece for piece in best}.values())
