import pytest
from django.urls import reverse
from lxml import html

from characters.history import views
from characters.models import Change, Levels
from tests.fixtures import id_of

pytestmark = pytest.mark.database


def _lines(tab, view="history"):
    page = html.fromstring(tab.client.get(f"{tab.url}{view}/").text)
    return [" ".join(each.text_content().split()) for each in page.xpath("//ol/li/div")]


def test_a_change_is_told_in_words_with_its_price_and_author(open_tab, table, running):
    tab = open_tab()
    tab.set(running, "1")
    open_tab(table.master).set(running, "2")
    second, first, created = _lines(tab)
    assert second.startswith("Running 1 → 2, +2 CP master ·")
    assert first.startswith("Running 0 → 1, +1 CP You ·")
    assert created.startswith("Created")


def test_a_run_of_typing_is_one_entry_and_one_undo(tab):
    for text in ("W", "Wy", "Wyn"):
        tab.set("name", text, run="typing")
    assert len(_lines(tab)) == 2
    assert _lines(tab)[0].startswith("Name “Wren” → “Wyn”")
    tab.act("undo")
    assert tab.value("name") == "Wren"


def test_undo_and_redo_walk_back_and_forth_and_history_only_grows(tab, running):
    for level in "123":
        tab.set(running, level)
    kept, levels = list(Change.objects.values_list("pk", "old", "new")), []
    for act in ("undo", "undo", "redo", "undo", "undo", "redo", "redo", "redo"):
        tab.act(act)
        levels.append(tab.value(running))
    assert "".join(levels) == "21210123"
    assert "nothing" in tab.act("redo")["error"]
    assert set(kept) < set(Change.objects.values_list("pk", "old", "new"))


def test_a_new_edit_ends_what_could_be_redone(tab, running):
    tab.set(running, "1")
    tab.act("undo")
    tab.set("age", "31")
    assert "nothing" in tab.act("redo")["error"]


def test_undo_takes_back_ones_own_edit_and_not_anothers(open_tab, table, running):
    tab = open_tab()
    tab.set(running, "1")
    open_tab(table.master).set("age", "31")
    tab.act("undo")
    assert (tab.value(running), tab.value("age")) == ("0", "31")


def test_any_earlier_state_can_be_restored_and_that_can_be_undone(tab, table, running):
    tab.set(running, "1")
    revision, earlier = tab.revision, tab.controls()
    tab.act("remove", "inventory.0")
    tab.act("take", f"{id_of(table.game, 'items', 'Dagger')} primary")
    tab.act("template", id_of(table.game, "templates", "Elf"))
    tab.set(running, "4")
    later = tab.controls()
    url = reverse("history:character", args=[table.character.pk])
    tab.client.post(url, {"revision": revision, "base": tab.revision})
    tab.catch_up()
    assert (tab.controls(), tab.text("notices")) == (earlier, "")
    tab.act("undo")
    assert tab.controls() == later
    assert Levels.objects.get().value == 4


def test_the_journal_tells_growth_and_leaves_out_the_rest(tab, table, running):
    tab.act("earn", amount="2", reason="Saved the mill")
    tab.set(running, "1")
    tab.set("age", "31")
    tab.set(f"occupations.{id_of(table.game, 'occupations', 'Robber')}", "yes")
    tab.act("remove", "inventory.0")
    assert [line.split(" You ·")[0] for line in _lines(tab, "journal")] == [
        "Removed Sword",
        "Coins 0 → 7 Added the occupation Robber Added Lockpicks Added Candle",
        "Running 0 → 1, +1 CP",
        "Earned 0 CP → 2 CP Began play Saved the mill",
        "Created",
    ]


def test_an_action_of_several_lines_is_not_cut_between_pages(tab, running, monkeypatch):
    monkeypatch.setattr(views, "CHANGES_A_PAGE", 3)
    tab.post(act="earn", amount="1", reason="Deed")  # It begins play too.
    tab.set(running, "1")
    tab.set("age", "31")
    pages, query = [], [""]
    while query:
        page = html.fromstring(tab.client.get(f"{tab.url}history/{query[0]}").text)
        pages.append(page.xpath("string(//ol)"))
        query = page.xpath("//a[.='Older']/@href")
    (told,) = (each for each in pages if "Deed" in each)
    assert "Earned" in told
    assert "Began play" in told
