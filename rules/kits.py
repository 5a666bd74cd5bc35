"""An occupation's kit and coins, which each character is issued once."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules.belongings import Pack, gained, paid
from rules.character import IDLE, Character, InventoryEntry
from rules.game import Game
from rules.load import hold, next_limit
from rules.names import listed, some_of
from rules.occupation import Occupation
from rules.ruleset import Ruleset
from rules.sheet import Sheet, make_sheet

MOST_TOLD = 3  # kits, whose contents one message lists


class Kitted(NamedTuple):
    character: Character
    words: str  # what came and went, for its player


def kit_words(occupation: Occupation, rules: Ruleset) -> str:
    """Such as "Rope, Torch ×2 and 10 coins". Empty if it issues nothing."""
    coins = [rules.show_coins(occupation.coins)] if occupation.coins else []
    return listed([*map(str, occupation.kit), *coins]) if occupation.has_kit else ""


def kits_owed(game: Game, character: Character) -> list[str]:
    """The occupations that it holds, and whose kits it has never had."""
    unissued = (name for name in character.occupations if name not in character.kits)
    return [name for name in unissued if game.occupation[name].has_kit]


def settle_kits(game: Game, before: Character, after: Character) -> Kitted:
    """`after`, with the kits of the occupations that it took, and less those that it gave up.

    The game must have the items of both.
    """
    told = []
    gone = [n for n in before.occupations if n in after.kits and n not in after.occupations]
    for name in _only_tried(game, before, gone):
        after, words = _hand_back(game, after, game.occupation[name])
        told.append(words)
    taken = [name for name in after.occupations if name not in before.occupations]
    told += [f"{name}’s kit was issued before." for name in taken if name in after.kits]
    after, words = issue_kits(game, after, taken)
    return Kitted(after, " ".join(filter(None, [*told, words])))


def _only_tried(game: Game, character: Character, occupations: list[str]) -> list[str]:
    """Those that it holds before play, or without meeting their requirements."""
    if not (occupations and character.in_play):
        return occupations
    problems = make_sheet(game, character).problems
    unmet = {each.about for each in problems if each.code == "occupation_requirement"}
    return [name for name in occupations if name in unmet]


def issue_kits(
    game: Game, character: Character, names: Iterable[str], *, carry_all: bool = False
) -> Kitted:
    """Those of these occupations that it is owed. What would slow it is stored."""
    wanted = set(names)
    owed = [game.occupation[name] for name in kits_owed(game, character) if name in wanted]
    if not owed:
        return Kitted(character, "")
    coins = gained(character.coins, sum(each.coins for each in owed))
    kits = (*character.kits, *(each.name for each in owed))
    character, goods = replace(character, coins=coins, kits=kits), _contents(owed)
    heavy = [] if carry_all else _too_heavy(make_sheet(game, character), goods)
    pack = Pack(game, character.inventory)
    pack.receive(
        tuple(
            InventoryEntry(
                item=item,
                quantity=quantity,
                state="stored" if item in heavy else "carried",
                found=True,
            )
            for item, quantity in goods.items()
        )
    )
    return Kitted(replace(character, inventory=pack.rows), issue_words(owed, heavy, game.rules))


def issue_words(issued: Sequence[Occupation], stored: Sequence[str], rules: Ruleset) -> str:
    told = [f"{each.name}’s kit: {kit_words(each, rules)}." for each in issued]
    if len(issued) > MOST_TOLD:
        told = [f"Issued the kits of {len(issued):,} occupations."]
    if stored:
        told.append(f"Stored {some_of(stored)}, to keep the load light.")
    return " ".join(told)


def _too_heavy(sheet: Sheet, goods: Mapping[str, int]) -> list[str]:
    """The lightest are carried first, so that the fewest things are left behind."""
    load, game = sheet.load.number, sheet.game
    if (limit := next_limit(load, sheet.carrying_capacity.number, game.rules)) is None:
        return []
    mass = {
        name: hold(game, game.item[name], quantity, "carried", sheet.template).mass
        for name, quantity in goods.items()
    }
    heavy = []
    for name in sorted(mass, key=mass.__getitem__):
        load += mass[name]
        if load > limit:
            heavy.append(name)
    return heavy


def _contents(occupations: Iterable[Occupation]) -> Counter[str]:
    quantities = Counter[str]()
    for occupation in occupations:
        for row in occupation.kit:
            quantities[row.item] += row.quantity
    return quantities


def _hand_back(game: Game, character: Character, occupation: Occupation) -> Kitted:
    """All of it or none, so that taking the occupation again can never gain anything."""
    pack, missing = Pack(game, character.inventory), _contents([occupation])
    # A thing with a note has been made its owner's own. Spares go before what is in use.
    issued = [(place, row) for place, row in enumerate(pack.entries) if row.found and not row.note]
    for place, row in sorted(issued, key=lambda pair: pair[1].state not in IDLE):
        if row.item and (quantity := min(row.quantity, missing[row.item])):
            pack.remove(place, quantity)
            missing[row.item] -= quantity
    if missing.total() or character.coins < occupation.coins:
        return Kitted(character, f"{occupation.name}’s kit stays, since it is no longer whole.")
    without = replace(
        character,
        inventory=pack.rows,
        coins=paid(character.coins, occupation.coins, game),
        kits=tuple(name for name in character.kits if name != occupation.name),
    )
    return Kitted(without, f"Handed back {occupation.name}’s kit." if occupation.has_kit else "")
