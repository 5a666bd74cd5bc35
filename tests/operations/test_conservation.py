"""Nothing is ever doubled or lost."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from functools import partial
from threading import Barrier
from urllib.parse import urlencode

import pytest
from django.db import connections, transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from characters.models import Transfer
from rules.character import COINS
from tests.factories import CharacterFactory, StashFactory
from tests.fixtures import client_for, id_of
from tests.holders import PACK, give, goods, now, row_of, tab_of
from tests.shop import COSTS, buy, open_shop

MOVES = ["give", "give", "give", "coins", "back", "retry", "undo", "undo", "redo", "restore"]
MOVES += ["split", "join", "pack", "drop"]
STEPS = st.tuples(st.sampled_from(MOVES), *[st.integers(0, 59)] * 4)
DEALING = [*MOVES, *["buy", "sell", "undo", "redo"] * 3, "kit", "kit", "restore", "undo_since"]
DEALS = st.tuples(
    st.sampled_from(DEALING), st.sampled_from([0, 0, 0, 3, 1]), *[st.integers(0, 59)] * 3
)


def _party(table, **more):
    rations = ("Ration", "carried", 5)
    return [
        CharacterFactory(
            game=table.game, owner=table.owner, inventory=[*PACK, rations], coins=9, **more
        ),
        CharacterFactory(
            game=table.game, owner=table.fellow, inventory=[rations, "Sack"], coins=2, **more
        ),
        StashFactory(game=table.game, inventory=PACK, coins=7),
    ]


def _edit(move, holder, other, one, two):
    rows = [row.number for row in now(holder).frozen.inventory] or [0]
    row, transfers = rows[one % len(rows)], [*Transfer.objects.of(holder).order_by("pk")]
    key = other.handle
    return {
        "give": {"act": "give", "what": row, "to": key, "amount": two % 3 or ""},
        "coins": {"act": "give", "what": "coins", "to": key, "amount": 1 + two % 5},
        "back": {"act": "hand_back", "value": transfers and transfers[one % len(transfers)].pk},
        "restore": {"act": "restore", "value": one % (now(holder).subject.revision + 1)},
        "undo_since": {"act": "undo_since", "value": one % (now(holder).subject.revision + 1)},
        "split": {"act": "split", "row": row, "amount": 1 + two % 2},
        "join": {"act": "join", "value": row},
        "pack": {"field": f"inventory.{row}.state", "value": f"in {rows[two % len(rows)]}"},
        "drop": {"act": "drop", "value": f"{row} drop"},
    }.get(move, {"act": move})


@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(st.lists(STEPS, min_size=12, max_size=25))
@example([("split", 0, 0, 3, 0), ("give", 0, 0, 4, 0), ("undo", 0, 0, 0, 0)])
@example([("split", 0, 0, 3, 0), ("give", 3, 0, 3, 0), ("undo", 0, 0, 0, 0)])
@example([("give", 0, 0, 0, 0), ("coins", 0, 0, 0, 4), ("restore", 0, 0, 0, 0)])
def test_any_gifts_retries_undoing_and_restoring_keep_every_item_and_coin(table, steps):
    """The edits go as a closing tab sends them, which spares drawing the replies."""
    with transaction.atomic():
        holders = _party(table)
        owner, fellow, master = map(client_for, (table.owner, table.fellow, table.master))
        clients, total, sent = [owner, fellow, owner, *[master] * 3], goods(*holders), []
        for move, seat, to, one, two in steps:
            holder, other = holders[seat % 3], holders[(seat + 1 + to % 2) % 3]
            edit = _edit(move, holder, other, one, two) | {"id": f"tab{seat % 6}-{len(sent)}"}
            edit["base"] = now(holder).subject.revision
            fresh = clients[seat % 6], holder.get_absolute_url(), {"edit": urlencode(edit)}
            sent.append(sent[one % len(sent)] if move == "retry" and sent else fresh)
            client, *request = sent[-1]
            assert client.post(*request).status_code == 200
            assert goods(*holders) == total
        transaction.set_rollback(True)


def _deal(move, holder, one, two):
    """A press, and what the rules say that it does to the party's totals if it is allowed."""
    quantity, rows = 1 + two % 2, now(holder).frozen.inventory
    if move == "kit":
        edit = {"act": "take_kit", "value": id_of(holder.game, "occupations", "Soldier")}
        return edit, {"Rope": 1, "Ration": 2, "coins": 10, f"kit of {holder.pk}": 1}
    if move == "sell" and rows:
        row = rows[one % len(rows)]
        price = Fraction(COSTS[row.name], 2)
        edit = {"act": "sell", "row": row.number, "amount": quantity}
        return edit | {"price": COINS.typed(price)}, {
            row.name: -quantity,
            "coins": price * quantity,
        }
    name = ("Rope", "Ration", "Sack")[one % 3]
    edit = {"act": "buy", "item": id_of(holder.game, "items", name), "price": COSTS[name]}
    return edit | {"amount": quantity}, {name: quantity, "coins": -COSTS[name] * quantity}


def _totals(holders):
    kits = {f"kit of {each.pk}": len(now(each).frozen.kits) for each in holders[:2]}
    return _plus(goods(*holders).items(), kits)


def _plus(totals, change):
    summed = Counter(dict(totals))
    summed.update(change)
    return frozenset((name, number) for name, number in summed.items() if number)


def _steps(*moves):
    """Each is a move of Wren's player, or a move with its seat and choices."""
    return [(move, 0, 0, 0, 0) if isinstance(move, str) else move for move in moves]


@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(st.lists(DEALS, min_size=12, max_size=25))
@example(_steps("buy", ("give", 3, 0, 4, 0), "undo", "undo", "restore"))
@example(
    _steps(("sell", 0, 0, 1, 0), ("coins", 3, 0, 0, 4), ("coins", 3, 0, 0, 4), "undo", "restore")
)
@example(_steps(("sell", 0, 0, 3, 0), ("restore", 3, 0, 0, 0), "undo"))
@example(_steps("kit", ("give", 3, 0, 4, 0), "undo", "restore", "undo_since", "kit"))
def test_each_purchase_sale_and_kit_stands_whole_or_not_at_all(table, steps):
    """Whatever is undone, the totals are those at the start and some of the deals, each once."""
    with transaction.atomic():
        open_shop(table.game)
        holders = _party(table, in_play=True, occupations=("Soldier",))
        clients = {0: table.owner, 1: table.fellow, 3: table.master}
        clients = {seat: client_for(user) for seat, user in clients.items()}
        possible, sent = {_totals(holders)}, []
        for move, seat, to, one, two in steps:
            holder, other = holders[seat % 3], holders[(seat + 1 + to % 2) % 3]
            edit, deal = _edit(move, holder, other, one, two), {}
            if move in ("buy", "sell", "kit"):
                edit, deal = _deal(move, holder, one, two)
            edit |= {"id": f"tab{seat}-{len(sent)}", "base": now(holder).subject.revision}
            address = holder.get_absolute_url() + ("play/" if to % 3 == 2 else "")
            fresh = clients[seat], address, {"edit": urlencode(edit)}
            sent.append(sent[one % len(sent)] if move == "retry" and sent else fresh)
            before, (client, *request) = _totals(holders), sent[-1]
            told = client.post(*request).json()
            if deal and "error" not in told:
                assert _totals(holders) == _plus(before, deal)
                possible |= {_plus(totals, deal) for totals in possible}
            assert _totals(holders) in possible
            assert min(now(each).frozen.coins for each in holders) >= 0
        transaction.set_rollback(True)


def at_once(*jobs):
    start = Barrier(len(jobs), timeout=30)

    def run(job):
        try:
            start.wait()
            return job()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


@pytest.mark.django_db(transaction=True)
def test_two_who_take_the_last_one_at_once_get_one_and_a_clear_word(table):
    ada, bo, _ = _party(table)
    for round_ in range(1, 6):
        hoard = StashFactory(game=table.game, name=f"Hoard {round_}", inventory=["Lantern"])
        row, (one, two) = row_of(hoard, "Lantern"), (tab_of(hoard, c.owner) for c in (ada, bo))
        told = at_once(partial(give, one, row, ada), partial(give, two, row, bo))
        assert sorted(each.get("error", "") for each in told) == [
            "",
            "That is no longer here: someone has just taken it, or removed it.",
        ]
        assert goods(ada, bo)["Lantern"] == round_


@pytest.mark.django_db(transaction=True)
def test_two_devices_cannot_both_spend_the_last_coins(table):
    open_shop(table.game)
    for _ in range(3):
        ada = CharacterFactory(game=table.game, owner=table.owner, in_play=True, coins=3)
        tabs = tab_of(ada), tab_of(ada, part="play/")
        told = at_once(*(partial(buy, tab, table.game, "Rope") for tab in tabs))
        assert sorted(each.get("error", "") for each in told) == [
            "",
            "Rope costs 2 coins. You are 1 coin short.",
        ]
        assert goods(ada) == {"Rope": 1, "coins": 1}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("alone", [False, True], ids=["at a table", "in the starter game"])
def test_gifts_that_cross_and_riders_that_edit_do_not_deadlock(table, starter, alone):
    game, owners = (
        (starter, [table.owner] * 3) if alone else (table.game, [table.owner, table.fellow] * 2)
    )
    ring = [CharacterFactory(game=game, owner=owner, coins=50) for owner in owners[:3]]
    for rider in ring[1:]:
        assert "error" not in tab_of(rider).act("mount", ring[0].pk)

    def pass_coins(tab, to):
        # Two tabs that typed in one field at once would rightly be asked which is to stand.
        field = ("age", "description", "notes")[ring.index(to)]
        return [told for n in range(3) for told in (give(tab, "coins", to, "1"), tab.set(field, n))]

    pairs = [(one, two) for one in ring for two in ring if one != two]
    told = at_once(*(partial(pass_coins, tab_of(one), two) for one, two in pairs))
    assert [each["error"] for replies in told for each in replies if "error" in each] == []
    assert [goods(each) for each in ring] == [{"coins": 50}] * 3
    assert Transfer.objects.count() == 18
