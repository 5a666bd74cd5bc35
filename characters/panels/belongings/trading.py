"""The presses that buy and sell. Each posts the price that its author saw, or typed."""

from dataclasses import replace
from typing import NamedTuple

from django.http import QueryDict

from characters.live.presses import ask
from characters.panels.belongings.forms import PriceForm, QuantityForm
from characters.storage.drafts import CharacterDraft
from characters.web.forms import cleaned
from rules import trade
from rules.character import COINS, InventoryEntry
from rules.equipment import Item
from rules.numbers import Number
from rules.ruleset import Ruleset
from rules.spelling import Refused


class Trade(NamedTuple):
    draft: CharacterDraft
    words: str  # its line of history
    aside: str = ""  # what else its author should know


def buy(draft: CharacterDraft, item: Item, data: QueryDict) -> Trade:
    _refuse_before_play(draft)
    rules = draft.catalogue.rules
    goods = InventoryEntry(item=item.name, quantity=cleaned(QuantityForm(data))["amount"] or 1)
    price = 0 if "free" in data else _agreed(data, "Buy", goods, item.cost, rules)
    game = draft.catalogue.game_with({*draft.item_ids, draft.catalogue.id_of("items", item.name)})
    after = draft.becoming(trade.bought(game, draft.frozen, goods, price))
    if not price:
        return Trade(after, f"Got {goods.title} for nothing")
    left = f"That leaves {rules.show_coins(after.frozen.coins)}."
    return Trade(after, f"Bought {_for(goods, price, rules)}", left)


def sell(draft: CharacterDraft, data: QueryDict) -> Trade:
    """`all` is how many the row had when its author pressed."""
    _refuse_before_play(draft)
    rules, place = draft.catalogue.rules, draft.place_of(data.get("row"))
    row, held = draft.frozen.inventory[place], draft.holdings[place]
    asked = cleaned(QuantityForm({"amount": data.get("all") or data.get("amount")}))
    goods = replace(row, quantity=asked["amount"] or 1)
    price = _agreed(data, "Sell", goods, trade.resale_price(held.item, rules), rules)
    after = draft.becoming(trade.sold(draft.game, draft.frozen, place, goods.quantity, price))
    emptied = goods.quantity == row.quantity and draft.pack().within(place)
    aside = "You keep what was in it." if emptied else ""
    return Trade(after, f"Sold {_for(goods, price, rules)}", aside)


def _refuse_before_play(draft: CharacterDraft) -> None:
    if not draft.frozen.in_play:
        raise Refused(f"{draft.frozen.name} has not begun play, so nothing is bought or sold yet.")


def _agreed(
    data: QueryDict, verb: str, goods: InventoryEntry, listed: Number | None, rules: Ruleset
) -> Number:
    """The price of each. One that has changed since it was seen holds the press."""
    if listed is None:
        typed: Number | None = cleaned(PriceForm(data))["price"]
        if typed is None:
            raise Refused(f"{goods.name} has no set cost. Type the price of each.")
        return typed
    if data.get("price") != COINS.typed(listed):
        words = f"The price of {goods.name} has changed, and is now {rules.show_coins(listed)}."
        ask(data, words, yes=f"{verb} {_for(goods, listed, rules)}")
    return listed


def _for(goods: InventoryEntry, price: Number, rules: Ruleset) -> str:
    return f"{goods.title} for {rules.show_coins(trade.total(price, goods.quantity))}"
