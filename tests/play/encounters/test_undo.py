from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.holders import give, goods, now, row_of, tab_of
from tests.play.encounters.seats import FISTS, HIT, MISS, Ambush

KIT = [("Short Bow", "primary"), ("Arrow", "carried", 2), "Javelin", "Crossbow", "Bolt", "Sword"]


@pytest.fixture
def armed(table):
    amend(table.character, None, {"trashed": True})
    table.character = CharacterFactory(game=table.game, owner=table.owner, inventory=KIT, stun=1)
    amend(table.character, None, {"play.position": "aiming"})
    return Ambush(table, KIT)


def any_press(fight, random):
    seat = fight.master
    names = seat.names()
    seat.open(random.choice(names)).catch_up()
    groups = ("@id='next'", "@data-asks", "@data-asks", "@data-act", "@data-act='wield'")
    buttons = seat.page.xpath(f"//button[{random.choice(groups)}]") or [seat.button("Next")]
    button = random.choice(buttons)
    act, more = button.get("data-act", "do"), {"target": seat.key(random.choice(names))}
    if act not in ("back", "overrule", "end") and (act != "dismiss" or len(names) > 2):
        dice = {name: str(random.randint(1, 6)) for name in ("die", "their_die")}
        seat.act(act, button.get("value", ""), overrule="yes", **more, **dice)


@pytest.mark.parametrize("preset", ["basic", "blow-by-blow", "hack-and-slash"])
@settings(max_examples=3, suppress_health_check=list(HealthCheck))
@given(seed=st.integers())
def test_undo_restores_exactly(armed, preset, seed):
    random, states = Random(seed), {}
    with transaction.atomic():
        amend(armed.table.game, None, {"rules.preset": preset})
        armed.master = armed.seat(armed.table.master)
        for press in [armed.start, *[lambda: any_press(armed, random)] * 20]:
            states[armed.steps] = armed.state()
            press()
        states[armed.steps] = armed.state()
        armed.master.press("End the fight")
        assert len(states) > 10
        for _, state in sorted(states.items(), reverse=True):
            assert "stays as it is" not in armed.master.undo()["message"]
            assert armed.state() == state
        transaction.set_rollback(True)


def test_undo_keeps_what_someone_else_has_done_since(armed, table):
    armed.start()
    armed.player.press("Short Bow, draw and shoot", "Thug 1", **MISS)
    armed.master.open("Thug 1").press(FISTS, "Wren", overrule="yes", **HIT)
    amend(armed.wren, table.owner, {"stun": 5})
    give(tab_of(armed.wren), row_of(armed.wren, "Arrow"), "party")
    armed.master.undo()
    assert now(armed.wren).frozen.stun == 5 - 2
    assert "Wren stays as it is" in armed.master.undo()["message"]
    assert goods(armed.wren, *table.game.stashes.all())["Arrow"] == 1
