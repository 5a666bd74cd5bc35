"""Reads and moves the belongings of stored characters and stashes."""

from collections import Counter

import pytest

from characters.storage.drafts import holder_draft
from rules.character import InventoryEntry
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.tabs import Tab

# 0.8 kg that hold 15, with 1.5 kg of rope and 1.2 kg of rations in it.
PACK = (
    InventoryEntry(item="Backpack", id="pack"),
    InventoryEntry(item="Rope", inside="pack"),
    InventoryEntry(item="Ration", quantity=2, inside="pack"),
)


@pytest.fixture
def ada(table):
    inventory = [("Sword", "primary"), *PACK]
    return CharacterFactory(
        game=table.game, owner=table.owner, name="Ada", inventory=inventory, coins=10
    )


@pytest.fixture
def bo(table):
    return CharacterFactory(game=table.game, owner=table.fellow, name="Bo")


def now(holder):
    return holder_draft(type(holder).objects.get(pk=holder.pk))


def goods(*holders):
    """How many of each thing they have between them, and their "coins"."""
    total = Counter()
    for frozen in (now(each).frozen for each in holders):
        total["coins"] += frozen.coins
        for row in frozen.inventory:
            total[row.name] += row.quantity
    return dict(+total)


def layout(holder):
    """Each row in words, such as "Ration ×2 in Backpack" or "Sword primary"."""
    rows = now(holder).frozen.inventory
    names = {row.id: row.name for row in rows}
    return [f"{r.title} in {names[r.inside]}" if r.inside else f"{r.title} {r.state}" for r in rows]


def row_of(holder, name):
    return next(row.number for row in now(holder).frozen.inventory if row.name == name)


def tab_of(holder, user=None, part=""):
    return Tab(client_for(user or holder.owner), holder.get_absolute_url() + part)


def give(tab, what, to, amount="", **more):
    """`what` is a row's number, "coins" or "all"."""
    key = to if isinstance(to, str) else to.handle
    return tab.post(act="give", what=what, to=key, amount=amount, **more)
