"""A press names what its author saw, and is held with a question when that has changed."""

from urllib.parse import urlencode

import pytest
from django.urls import reverse

from characters.builder import suggestions
from characters.models import Character, Receipt, Template
from characters.storage.record import amend
from tests.factories import CharacterFactory, StashFactory
from tests.fixtures import client_for, id_of
from tests.holders import give, goods, now, row_of, tab_of

pytestmark = pytest.mark.database
DAY = 24 * 60 * 60


def stored(table):
    return now(table.character).frozen


def test_an_old_note_does_not_overwrite_a_newer_until_its_author_has_read_both(open_tab, table):
    phone, laptop = open_tab(), open_tab()
    longer = "The miller lied. " * 20 + "Ask his son."
    laptop.set("notes", longer)
    told = phone.set("notes", "Ask the miller.")
    assert (told["question"]["saved"], told["question"]["yours"]) == (
        f"“{longer}”",
        "“Ask the miller.”",
    )
    assert stored(table).notes == longer
    phone.agree(told)
    assert stored(table).notes == "Ask the miller."


def test_a_yes_is_only_for_what_was_asked(tab, master, table):
    master.set("age", "40")
    told = tab.set("age", "31")
    assert told["question"]["words"] == "master changed Age meanwhile."
    master.set("age", "41")
    assert tab.agree(told)["question"]["saved"] == "“41”"
    assert stored(table).age == "41"


def test_nothing_is_asked_about_a_tabs_own_edits_or_a_change_that_was_undone(tab, master, table):
    master.set("age", "40")
    master.act("undo")
    for age in ("31", "32"):
        tab.set("age", age, base=0)
    assert stored(table).age == "32"


def test_a_step_is_held_for_a_level_and_not_for_an_amount(tab, master, running):
    master.set(running, "3")
    master.act("coins", "gain", amount="5")
    assert "Running 0 → 3" in tab.step(running)["question"]["words"]
    tab.act("coins", "gain", amount="2", base=0)
    assert (tab.value(running), tab.text("coins.total")) == ("3", "7 coins")


@pytest.mark.parametrize("act", ["remove", "give"])
def test_a_row_that_has_grown_is_not_removed_or_given_whole(tab, master, table, act):
    master.set("inventory.0.quantity", "5")
    told = tab.act("remove", "inventory.0") if act == "remove" else give(tab, "all", "party")
    assert "Sword quantity 1 → 5" in told["question"]["words"]
    assert goods(table.character) == {"Sword": 5}
    tab.agree(told)
    assert goods(table.character) == {}


def test_a_question_does_not_tell_how_a_hoard_was_prepared(table):
    hoard = StashFactory(game=table.game, inventory=["Lantern"])
    player = tab_of(hoard, table.owner)
    amend(hoard, table.master, {f"inventory.{row_of(hoard, 'Lantern')}.note": "Cursed"})
    told = give(player, "all", table.character)
    assert told["question"]["words"] == "Someone changed this meanwhile."


def test_a_waiting_undo_does_not_take_back_what_was_done_elsewhere_since(open_tab, table):
    phone = open_tab()
    phone.set("age", "31")
    open_tab().set("description", "Tall.")
    assert "Description" in phone.act("undo")["question"]["words"]
    assert (stored(table).age, stored(table).description) == ("31", "Tall.")


def test_an_undo_that_waited_behind_a_refused_edit_does_not_reach_past_it(tab, table):
    tab.set("age", "31")
    tab.set("mass", "heavy")
    assert "Age" in tab.act("undo", behind=tab.sent["id"])["question"]["words"]
    assert stored(table).age == "31"


def test_a_restore_from_an_old_history_page_keeps_newer_work(tab, table):
    tab.set("age", "31")
    tab.set("description", "Tall.")
    url = reverse("history:character", args=[table.character.pk])
    page = tab.client.post(url, {"revision": 0, "base": 1}, follow=True)
    assert "Nothing was restored" in page.text
    assert (stored(table).age, stored(table).description) == ("31", "Tall.")


def test_a_press_whose_receipt_has_expired_is_not_run_again(tab, table):
    assert "error" in tab.act("coins", "spend", amount="50")
    refused = tab.sent
    tab.act("coins", "gain", amount="60")
    Receipt.objects.all().delete()
    assert "may have been done" in tab.post(**refused, waited=31 * DAY)["question"]["words"]
    assert stored(table).coins == 60


def test_a_split_asks_about_someone_who_has_joined_and_then_lists_them(table):
    hoard = StashFactory(game=table.game, coins=100)
    tab = tab_of(hoard, table.master)
    (form,) = tab.page.xpath("//form[@data-act='split_coins']")
    seen = dict(form.form_values())
    bo = CharacterFactory(game=table.game, owner=table.fellow, name="Bo")
    amend(bo, table.fellow, {"age": "9"})
    assert "Bo joined meanwhile" in tab.act("split_coins", **seen)["question"]["words"]
    tab.act("split_coins", **dict(form.form_values()))
    assert goods(bo)["coins"] == goods(table.character)["coins"] == 50


def test_a_closing_tab_stops_at_a_question(tab, master, table):
    master.set("age", "40")
    values = [{"field": "age", "value": "31"}, {"field": "sex", "value": "female"}]
    edits = [urlencode(each | {"id": f"gone-{n}", "base": 0}) for n, each in enumerate(values)]
    assert "question" in tab.client.post(tab.url, {"edit": edits}).json()
    assert (stored(table).age, stored(table).sex) == ("40", "")


def test_a_press_that_is_overtaken_while_it_is_worked_out_is_worked_out_again(
    tab, table, monkeypatch
):
    finished = suggestions.finished

    def overtaken(*args, **more):
        monkeypatch.undo()
        amend(table.character, table.master, {"coins": 7})
        return finished(*args, **more)

    monkeypatch.setattr(suggestions, "finished", overtaken)
    monkeypatch.setattr("characters.live.edits.QUICK", 60)
    tab.act("finish")
    assert (stored(table).coins, bool(stored(table).abilities)) == (7, True)
    tab.assert_fresh()


def test_a_run_of_typing_is_stored_once_and_none_of_it_lands_again(tab, table):
    text = "".join(f"Line {n}. " for n in range(500)).strip()
    for length in (100, 2000, len(text)):
        tab.set("description", text[:length], run="typing")
    tab.set("description", text[:100], run="typing", id=f"{tab.name}-1", base=0)
    assert stored(table).description == text
    (change,) = table.character.changes.filter(field="description")
    assert (change.old, change.new, len(change.now) < 100) == ("", text, True)


def test_discarding_a_half_typed_value_takes_back_its_first_key(tab, table):
    tab.set("build.power", "1", run="typing")
    tab.post(field="build.power", discarded="yes", run="typing", id="later-1")
    assert stored(table).build.power == 0


def test_an_emptied_number_is_zero_only_where_zero_is_the_usual(table, tab, running):
    tab.set(running, "2")
    tab.set(running, "")
    assert tab.value(running) == "0"
    elf = Template.objects.get(pk=id_of(table.game, "templates", "Elf"))
    designer = tab_of(elf, table.master)
    power = designer.value("power")
    assert "from 0 to 16" in designer.set("power", "")["error"]
    assert designer.value("power") == power


@pytest.mark.parametrize("typed", ["1.000", "1,000"])
def test_a_count_or_coins_that_could_be_a_thousand_is_refused(tab, table, typed):
    assert "could be 1 or 1000" in tab.act("coins", "gain", amount=typed)["error"]
    assert "could be 1 or 1000" in tab.set("inventory.0.quantity", typed)["error"]
    assert Character.objects.get().revision == 0


def test_the_history_shows_the_whole_of_a_long_text(tab, table):
    tab.set("description", "Tall. " * 50 + "Lame.")
    url = reverse("history:character", args=[table.character.pk])
    assert "Lame." in client_for(table.owner).get(url).text
