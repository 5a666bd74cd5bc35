import pytest
from lxml import html

from characters.play.ahead.ticks import TICKS
from characters.storage.record import amend
from rules.character import InventoryEntry
from tests.factories import CharacterFactory, GameFactory
from tests.holders import goods, now, tab_of
from tests.play.encounters.seats import Ambush

SHOT = "draw and shoot:Short Bow"


def tables_of(tab):
    return tab.client.get(f"{tab.url}ahead/")


@pytest.mark.parametrize(
    ("preset", "bands"),
    [
        ("basic", [(0, "well"), (3 * TICKS, "hurt"), (6 * TICKS + 1, "out")]),
        (
            "blow-by-blow",
            [(0, "well"), (3 * TICKS, "hurt"), (6 * TICKS, "hurt"), (6 * TICKS + 1, "out")],
        ),
    ],
)
def test_a_band_begins_exactly_at_its_threshold(db, archer_in, preset, bands):
    tab = tab_of(archer_in(GameFactory(rules={"preset": preset})), part="play/")
    assert [(band["from"], band["state"]) for band in tables_of(tab).json()["bands"]] == bands


def test_the_tables_outlast_wounds_shots_and_turns_but_not_a_new_position(table, archer_in):
    tab = tab_of(archer_in(table.game), part="play/")
    basis = tables_of(tab).json()["basis"]
    for press in [
        ("wound", "take stun"),
        ("attack", SHOT),
        ("trait", "use Luck"),
        ("turn", "end 1"),
    ]:
        assert "error" not in tab.act(*press)
    assert basis in tab.text("saved.play")
    tab.act("position", "evading")
    assert basis not in tab.text("saved.play")
    assert tables_of(tab).json()["basis"] in tab.text("saved.play")


def test_the_tables_of_a_giant_with_a_thousand_things_stay_small(db):
    rows = [InventoryEntry(write_in=f"Thing {n}") for n in range(1000)]
    game = GameFactory(rules={"preset": "blow-by-blow"})
    giant = CharacterFactory(game=game, abilities={"Stamina": 997}, inventory=rows)
    assert len(tables_of(tab_of(giant, part="play/")).content) < 250_000


def test_a_roll_keeps_the_dice_that_the_browser_threw(table):
    tab = tab_of(table.character, part="play/")
    tab.act("check", "ability:Stamina", id="a-1", thrown="6 2")
    assert html.fromstring(tab.client.get(f"{tab.url}rolls/a-1/").text).xpath("//@data-face") == [
        "6",
        "2",
    ]
    assert "from 1 to 6" in tab.act("check", "ability:Stamina", thrown="7 2")["error"]


def test_a_shot_that_waited_uses_its_arrow_though_the_archer_is_out_by_now(table, archer_in):
    archer = archer_in(table.game)
    tab = tab_of(archer, part="play/")
    amend(archer, table.master, {"lasting": 50})
    assert "You are out" in tab.act("attack", SHOT, thrown="3 3", waited=0)["error"]
    assert "error" not in tab.act("attack", SHOT, thrown="3 3", waited=600)
    tab.post(**tab.sent)
    assert (goods(archer)["Arrow"], now(archer).frozen.lasting) == (2, 50)


def test_in_an_encounter_only_counts_are_sent_ahead(table):
    Ambush(table).start()
    url = f"{table.character.get_absolute_url()}play/ahead/"
    tables = tab_of(table.character).client.get(url).json()
    assert tables["presses"] == ["wound"]
    assert not {"rolls", "checks"} & tables.keys()
