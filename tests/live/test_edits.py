from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character, Levels
from characters.storage.copier import add_entries
from characters.storage.record import amend
from rules.equipment import Gear
from tests.factories import CharacterFactory, starter_file
from tests.fixtures import client_for, id_of
from tests.tabs import Tab

pytestmark = pytest.mark.database


def test_an_edit_is_saved_and_only_what_changed_comes_back(tab, running):
    tab.set(running, "2")
    assert Levels.objects.get().value == 2
    # Human Running 2 + 2 bought: health 1 + 4, stride 5, and two levels cost 3.
    assert [tab.text(key) for key in ("health", "stride", "bar.points")] == ["5", "5 m", "19 CP"]
    assert "o-agility" not in tab.response.text
    assert "<input" not in tab.response.text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("lots", "is not a number"),
        ("-1", "0 or more"),
        ("1½", "only whole numbers"),
        ("1,500", "could be 1.5 or 1500"),
        ("1e999999999", "stay within"),
    ],
)
def test_a_bad_value_is_explained_and_changes_nothing(tab, running, table, typed, message):
    tab.set(running, "2")
    assert message in tab.set(running, typed)["error"]
    assert Levels.objects.get().value == 2
    assert table.character.changes.filter(field=running).count() == 1


@pytest.mark.parametrize("typed", ["1.5", "1,5", "3/2", "1 1/2", "1½", "150 cm", "+1.5m"])
def test_a_number_may_be_spelled_as_people_do(tab, typed):
    tab.set("height", typed)
    assert tab.value("height") == "1.5"


def test_a_retried_request_is_applied_once(tab, table):
    edit = {"id": "again-1", "base": tab.revision}
    for _ in range(2):
        tab.act("take", id_of(table.game, "items", "Rope"), **edit)
    assert [entry.quantity for entry in table.character.inventory.all()] == [1, 1]
    tab.assert_fresh()


def test_two_tabs_on_different_fields_both_land(open_tab, running, table):
    first, second = open_tab(), open_tab(table.master)
    first.set(running, "1")
    assert "question" not in second.set("age", "31")
    assert (second.value(running), second.text("health")) == ("1", "4")
    first.catch_up()
    assert first.value("age") == "31"


def test_an_edit_to_a_row_that_is_gone_hits_no_other_row(open_tab, table):
    first, second = open_tab(), open_tab()
    first.act("remove", "inventory.0")
    first.act("take", id_of(table.game, "items", "Rope"))
    assert "no longer here" in second.set("inventory.0.quantity", "5")["error"]
    assert table.character.inventory.get().quantity == 1


def test_a_tab_that_is_current_is_sent_nothing(tab):
    assert tab.catch_up() is None


def test_an_edit_made_by_someone_else_is_not_applied_for_the_user_now_signed_in(tab, table):
    edit = {"id": "a-1", "field": "age", "value": "9", "user": table.master.pk}
    assert tab.client.post(tab.url, edit).status_code == 403


@pytest.mark.parametrize("path", ["npc", "shown", "earned", "trashed", "owner", "play.x", "", "."])
def test_a_player_can_set_only_fields_that_the_page_offers(tab, table, path):
    assert "error" in tab.set(path, "1")
    assert Character.objects.get(pk=table.character.pk).revision == 0


def _queries(table, items, abilities, cold):
    levels = {ability.name: 1 for ability in starter_file().abilities[:abilities]}
    character = CharacterFactory(
        game=table.game, owner=table.owner, abilities=levels, inventory=items
    )
    tab = Tab(client_for(table.owner), character.get_absolute_url())
    path = f"abilities.{id_of(table.game, 'abilities', 'Acrobatics')}"
    if cold:
        amend(table.game, table.master, {"description": f"Changed for {character.pk}"})
    with CaptureQueriesContext(connection) as queries:
        assert "error" not in tab.set(path, "3")
    return len(queries)


@pytest.mark.parametrize("cold", [False, True])
def test_an_edit_makes_the_same_few_queries_however_large_the_character(table, cold):
    names = [f"Trinket {number}" for number in range(300)]
    add_entries(table.game, [Gear(name=name) for name in names], None)
    most = 35 + connection.features.has_select_for_update  # the table's lock
    assert _queries(table, names[:1], 1, cold) == _queries(table, names, 30, cold) <= most


def test_the_reply_to_an_ability_level_is_under_4_kb(table):
    game = starter_file()
    character = CharacterFactory(
        game=table.game,
        owner=table.owner,
        abilities={ability.name: 1 for ability in game.abilities[:30]},
        inventory=[item.name for item in (*game.weapons[:10], *game.gear[:20])],
    )
    tab = Tab(client_for(table.owner), character.get_absolute_url())
    for path in [path for path in tab.controls() if path.startswith("abilities.")]:
        tab.set(path, "2")
        assert len(tab.response.content) <= 4000, path


@pytest.mark.parametrize(
    ("path", "keys"),
    [("mass", ["1", "12", "12 ", "12 s"]), ("build.power", ["1", "18"]), ("name", ["W", ""])],
)
def test_a_refused_value_takes_its_first_key_presses_with_it(tab, open_tab, path, keys):
    tab.set("mass", "70")
    before = tab.value(path)
    told = [tab.set(path, text, run="typing") for text in keys]
    assert "error" in told[-1]
    assert open_tab().value(path) == before
    assert tab.act("undo")["message"].startswith("Undid: Mass None → 70 kg")


def test_taking_back_key_presses_leaves_what_another_typed_meanwhile(tab, master):
    tab.set("mass", "1", run="typing")
    master.catch_up()
    master.set("mass", "80")
    tab.set("mass", "1 x", run="typing")
    assert tab.value("mass") == "80"


def test_a_text_that_grows_too_long_keeps_what_fitted(tab):
    for length in (10_000, 10_001):
        tab.set("description", "a" * length, run="typing")
    assert len(tab.value("description")) == 10_000


def test_a_closing_tab_sends_all_that_waits_and_none_of_it_lands_again(tab, table):
    values = [
        {"act": "undo"},
        {"field": "age", "value": ""},
        {"field": "age", "value": "31"},
        {"field": "mass", "value": "1", "run": "typing"},
        {"field": "mass", "value": "1 x", "run": "typing"},
    ]
    edits = [each | {"id": f"gone-{n}", "base": 0} for n, each in enumerate(values)]
    tab.client.post(tab.url, {"edit": [urlencode(each) for each in edits]})
    assert "error" in [tab.post(**each) for each in edits][-1]
    assert (tab.value("age"), tab.value("mass"), tab.revision) == ("31", "", 3)


def test_a_retry_lands_once_though_a_restored_backup_has_set_the_revision_back(tab, table):
    for _ in range(2):
        tab.act("earn", amount="1", reason="Luck", id="old-1", base=7)
    assert Character.objects.get().earned == 1


def test_wearing_or_wielding_twice_takes_one(tab, table):
    for name, state in [("Chainmail Shirt", "worn"), ("Dagger", "secondary")] * 2:
        tab.act("take", f"{id_of(table.game, 'items', name)} {state}")
    assert table.character.inventory.count() == 3


def test_a_page_is_not_kept_current_for_someone_else(tab, table):
    assert tab.client.get(tab.url, {"seen": "", "user": table.master.pk}).status_code == 403
