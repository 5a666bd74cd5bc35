"""Gives a game known costs and a known kit, and presses Buy and Sell."""

from dataclasses import replace

from characters.models import Armor, Gear, Occupation, Weapon
from characters.storage.record import Edit, amend, record
from rules.occupation import KitItem
from tests.fixtures import id_of
from tests.holders import row_of

COSTS = {"Ration": 1, "Rope": 2, "Sack": 3, "Backpack": 5, "Sword": 14, "Lantern": None}
KIT = (KitItem(item="Rope"), KitItem(item="Ration", quantity=2))


def set_item(game, name, **values):
    pk = id_of(game, "items", name)
    (item,) = (each for model in (Weapon, Armor, Gear) for each in model.objects.filter(pk=pk))
    amend(item, None, values)


def open_shop(game):
    """A Soldier is issued a rope, two rations and 10 coins."""
    for name, cost in COSTS.items():
        set_item(game, name, cost=cost)
    soldier = Occupation.objects.get(pk=id_of(game, "occupations", "Soldier"))
    record(soldier, lambda old: old.becoming(replace(old.frozen, kit=KIT, coins=10)), Edit(None))


def buy(tab, game, name, amount="", **more):
    seen = {"item": id_of(game, "items", name), "price": COSTS[name] or ""}
    return tab.post(act="buy", amount=amount, **seen | more)


def sell(tab, holder, name, amount="", **more):
    """At the price that the tab's row shows."""
    row = row_of(holder, name)
    (form,) = tab.page.xpath(f"//form[@data-act='sell'][input[@name='row'][@value='{row}']]")
    seen = {"row": row, "price": form.fields["price"] or ""}
    return tab.post(act="sell", amount=amount, **seen | more)
