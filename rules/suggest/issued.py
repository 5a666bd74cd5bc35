"""What a suggested build does with an occupation's kit.

The kit is set down first, so that its mass costs nobody their arms. Then each thing is put to use,
or picked up again if it would not slow its owner.
"""

from collections.abc import Callable
from dataclasses import replace

from rules.equipment import Armor, Item, Weapon
from rules.sheet import Sheet, make_sheet
from rules.suggest.armor import free_hands, place_of
from rules.suggest.room import from_kits, room_of, weapons_of
from rules.suggest.traits import is_safe


def loose_kit(sheet: Sheet) -> list[int]:
    """The places in the inventory of what was issued, and is neither in use nor packed."""
    holdings = sheet.holdings
    filled = {place for held in holdings for place in held.around}
    return [
        place
        for place in from_kits(sheet)
        if holdings[place].state == "carried" and not (holdings[place].around or place in filled)
    ]


def with_states(sheet: Sheet, states: dict[int, str]) -> Sheet:
    if not states:
        return sheet
    rows = enumerate(sheet.character.inventory)
    moved = tuple(replace(row, state=states[n]) if n in states else row for n, row in rows)
    return make_sheet(sheet.game, replace(sheet.character, inventory=moved))


def still_down(sheet: Sheet, kit: list[int]) -> list[int]:
    return [place for place in kit if sheet.holdings[place].state == "stored"]


def wearing(sheet: Sheet, kit: list[int]) -> Sheet:
    """With the kit's best piece of armor wherever it has none."""
    pieces = {
        place: item
        for place in still_down(sheet, kit)
        if isinstance(item := sheet.holdings[place].item, Armor)
    }
    for place in sorted(pieces, key=lambda n: (place_of(pieces[n]), -pieces[n].absorption)):
        worn = (held.item for held in sheet.holdings if held.state == "worn")
        covered = {place_of(item) for item in worn if isinstance(item, Armor)}
        armor = pieces[place]
        fits = armor.hands <= free_hands(sheet) and is_safe(sheet, armor)
        light = room_of(sheet, 0).bears(sheet.holdings[place].mass)
        if fits and light and place_of(armor) not in covered:
            sheet = with_states(sheet, {place: "worn"})
    return sheet


def with_essentials(sheet: Sheet, kit: list[int]) -> Sheet:
    """Its weapons' ammunition, and gear that gives a trait."""
    shots = {weapon.ammunition for weapon in weapons_of(sheet)}

    def is_essential(item: Item) -> bool:
        return item.name in shots or bool(item.traits and not isinstance(item, Weapon | Armor))

    return picking_up(sheet, kit, is_essential)


def picking_up(sheet: Sheet, kit: list[int], wanted: Callable[[Item], bool] = bool) -> Sheet:
    """The lightest first, so that the fewest things are left behind."""
    room, carried = room_of(sheet, 0), []
    for place in sorted(still_down(sheet, kit), key=lambda n: sheet.holdings[n].mass):
        held = sheet.holdings[place]
        if room.bears(held.mass) and wanted(held.item) and is_safe(sheet, held.item):
            room = room.less(0, held.mass, 0)
            carried.append(place)
    return with_states(sheet, dict.fromkeys(carried, "carried"))
