"""Buying and selling for coins."""

from dataclasses import replace

from rules.belongings import Pack, as_found, gained
from rules.character import Character, InventoryEntry
from rules.equipment import Item
from rules.game import Game
from rules.numbers import Number, exact
from rules.ruleset import Ruleset
from rules.spelling import Refused


def resale_price(item: Item, rules: Ruleset) -> Number | None:
    """What selling one gives. None if it has no cost, and so goes at a typed price."""
    return None if item.cost is None else exact(rules.resale * item.cost)


def total(price: Number, quantity: int) -> Number:
    return exact(price * quantity)


def shortfall(coins: Number, due: Number) -> Number:
    return exact(max(due - coins, 0))


def bought(game: Game, buyer: Character, goods: InventoryEntry, price: Number) -> Character:
    """`price` is that of each. The game must have the item."""
    due, words = total(price, goods.quantity), game.rules.show_coins
    if short := shortfall(buyer.coins, due):
        raise Refused(f"{goods.title} costs {words(due)}. You are {words(short)} short.")
    pack = Pack(game, buyer.inventory)
    pack.receive(as_found([goods]))
    return replace(buyer, inventory=pack.rows, coins=exact(buyer.coins - due))


def sold(game: Game, seller: Character, place: int, quantity: int, price: Number) -> Character:
    """`price` is that of each. A container goes empty, and what it held stays."""
    pack = Pack(game, seller.inventory)
    pack.remove(place, quantity)
    return replace(seller, inventory=pack.rows, coins=gained(seller.coins, total(price, quantity)))
