"""Containers, loot, trade, ammunition and riding. The source names them and gives no rules."""

from rules import trade
from rules.belongings import share_of
from rules.containers import MOST_DEPTH
from rules.equipment import Gear
from rules.game import Game
from rules.numbers import show, show_exact, show_mass
from rules.reference.passages import OURS, Example, Passages, Rule
from rules.riding import USUAL_BODY, Rider, body_mass


def containers(game: Game) -> Passages:
    yield Rule(
        "Gear that holds a mass is a container. Anything that you carry can go in one, and one "
        f"container in another, {MOST_DEPTH} deep. Wielding or wearing a thing takes it out.",
        OURS,
    )
    yield Rule(
        "Everything inside, however deep, counts against what a container holds, and two of them "
        "hold twice as much. Store or drop a container, and all that is in it is stored too.",
        OURS,
    )


def loot(game: Game) -> Passages:
    rules = game.rules
    yield Rule(
        "What you buy, are given or take in play is found. The allowance is for starting "
        "equipment, and ignores it.",
        OURS,
    )
    weight = show_exact(rules.coin_mass, "kg") if rules.coin_mass else "nothing"
    yield Rule(
        f"Money is counted in {rules.currency}. Each adds {weight} to the load.",
        OURS,
        ("currency", "coin_mass"),
    )
    yield Rule(
        "A stash, such as a cart or a hoard, is nobody’s load and has no limit. When its money is "
        "split, everyone gets the same whole number and the rest stays.",
        OURS,
    )
    each = rules.show_coins(share_of(100, range(3)))
    yield Example(f"Three who split {rules.show_coins(100)} get {each} each.")


def buying(game: Game) -> Passages:
    rules = game.rules
    yield Rule(
        f"Once play has begun, equipment is bought with {rules.currency}. Buying takes the cost "
        "× the quantity from the purse, and is refused if there is too little in it.",
        OURS,
    )
    yield Rule(
        f"Selling gives {show(rules.resale)} × the cost, with no rounding. A container is sold "
        "empty, and you keep what it held.",
        OURS,
        ("resale",),
    )
    yield Rule(
        "An item with no cost is bought or sold at a price that you type. Loot and gifts are "
        "added free.",
        OURS,
    )
    fetches = trade.resale_price(Gear(name="Lantern", cost=5), rules)
    assert fetches is not None
    paid, got = (rules.show_coins(trade.total(price, 3)) for price in (5, fetches))
    yield Example(f"Three lanterns at {rules.show_coins(5)} each cost {paid}, and sell for {got}.")


def ammunition(game: Game) -> Passages:
    yield Rule(
        "A weapon may name a piece of gear as its ammunition. Every shot, hit or miss, uses one "
        "that is not stored. With none it cannot shoot, unless the game master allows it. Its "
        "numbers on the sheet stay the same.",
        OURS,
    )


def riding(game: Game) -> Passages:
    yield Rule(
        "A character can ride one other. A mount may have several riders, and rides nothing. "
        "Each rider’s body and load add to the mount’s load. The rider’s own numbers stay as "
        "they are.",
        OURS,
    )
    yield Rule(
        "A body weighs the character’s own mass, or else the middle of the template’s range, or "
        f"else {show_mass(USUAL_BODY)}.",
        OURS,
    )
    weight = Rider("", "", body_mass(None, (40, 100)), 8).weight.number
    yield Example(f"A rider of 40 to 100 kg who carries 8 kg adds {show_mass(weight)}.")
