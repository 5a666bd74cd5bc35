from fractions import Fraction

import pytest
from django.urls import reverse

from characters.display import presentation
from characters.models import Weapon
from characters.operations.notices import tell
from characters.storage.record import amend
from rules import abilities, turns
from rules.character import PROBLEMS
from tests.fixtures import client_for
from tests.live.pages import dismiss
from tests.tabs import Tab


@pytest.fixture
def sword(table, tab):
    tab.set("inventory.0.quantity", "10")
    return Weapon.objects.get(game=table.game, name="Sword")


def test_a_players_own_edits_raise_no_notice(tab, open_tab, running):
    tab.set(running, "2")
    assert tab.text("notices") == open_tab().text("notices") == ""


def test_an_edited_item_is_told_until_dismissed_whatever_the_player_edits(
    sword, table, open_tab, running
):
    amend(sword, table.master, {"mass": Fraction(3, 2)})
    tab = open_tab()
    told = tab.text("notices")
    assert "Sword mass 1 kg → 1.5 kg" in told
    assert "Encumbrance 0 → 1" in told
    tab.set(running, "1")
    told = told.replace("Ground 6 m → 3 m", "Ground was 6 m")  # Running has moved it again.
    assert tab.text("notices") == open_tab().text("notices") == told
    dismiss(tab)
    assert tab.text("notices") == open_tab().text("notices") == ""


def test_a_change_that_was_undone_is_not_told(sword, table, open_tab):
    amend(sword, table.master, {"mass": 2})
    open_tab().set("age", "31")
    amend(sword, table.master, {"mass": 1})
    assert open_tab().text("notices") == ""


def test_dismissing_cannot_hide_a_change_that_the_tab_has_not_shown(sword, table, tab):
    amend(sword, table.master, {"mass": 2})
    tab.catch_up()
    amend(sword, table.master, {"mass": 3})
    dismiss(tab)
    assert "Sword mass 1 kg → 3 kg" in tab.text("notices")


def test_only_its_player_can_dismiss_a_characters_notices(sword, table, tab):
    amend(sword, table.master, {"mass": 2})
    tab.catch_up()
    for other in (table.master, table.stranger):
        tab.client.force_login(other)
        (form,) = tab.page.xpath("//*[@id='notices']//form")
        tab.client.post(form.get("hx-post"), dict(form.form_values()))
    assert "Sword mass" in Tab(client_for(table.owner), tab.url).text("notices")


def test_the_play_page_has_the_same_notices_and_one_press_dismisses_all(sword, table, open_tab):
    amend(sword, table.master, {"mass": 2})
    amend(table.character, table.master, {"age": "90"})
    tell(table.owner, table.master, "Something happened.", "/", "Home")
    play = Tab(client_for(table.owner), reverse("play:character", args=[table.character.pk]))
    told = play.text("notices")
    assert all(each in told for each in ("Sword mass", "“90” by master", "Something happened."))
    assert open_tab().text("notices") == told
    dismiss(play)
    assert play.text("notices") == open_tab().text("notices") == ""
    assert "Something happened" not in client_for(table.owner).get("/").text


def test_an_open_page_hears_of_a_notice_and_of_its_dismissal_elsewhere(table, tab, open_tab):
    tell(table.owner, table.master, "Something happened.", "/", "Home")
    tab.catch_up()
    assert "Something happened." in tab.text("notices")
    dismiss(open_tab())
    tab.catch_up()
    assert tab.text("notices") == ""


def test_a_house_rule_that_breaks_the_budget_is_told(table, open_tab):
    amend(table.game, table.master, {"rules.budget": 2})
    told = open_tab().text("notices")
    assert "budget 25 CP → 2 CP" in told
    assert "over budget" in told


def test_the_game_masters_edit_is_told_to_the_player(table, open_tab, running):
    open_tab(table.master).set(running, "1")
    assert "Running +2 → +3" in open_tab().text("notices")


def test_a_corrected_formula_is_told(table, open_tab, monkeypatch):
    health = abilities.health
    monkeypatch.setattr(abilities, "health", lambda r, _: health(r, [abilities.Term("Fix", 1)]))
    assert "Health 3 → 4" in open_tab().text("notices")


def test_rewording_labels_tells_nobody(table, open_tab, monkeypatch):
    amend(table.game, table.master, {"rules.budget": 2})
    dismiss(open_tab())
    figure = presentation.figure
    monkeypatch.setattr(
        presentation, "figure", lambda key, label, *a, **k: figure(key, f"Its {label}", *a, **k)
    )
    monkeypatch.setitem(PROBLEMS, "over_budget", "Too dear")
    monkeypatch.setitem(turns.THRESHOLDS, "out_above", "Down above")
    amend(table.game, table.master, {"description": "Drawn afresh."})
    tab = open_tab()
    assert "Its Health" in tab.page.text_content()
    assert tab.text("notices") == ""


def test_a_renamed_item_is_told_as_that_and_not_as_a_loss_and_a_gain(sword, table, open_tab):
    amend(sword, table.master, {"name": "Blade"})
    told = open_tab().text("notices")
    assert "Renamed “Sword” → “Blade”" in told
    assert "No number on this sheet changed." in told


def test_a_waiting_notice_follows_its_figure_through_a_renaming(sword, table, open_tab):
    amend(sword, table.master, {"mass": 2})
    open_tab().set("age", "31")
    amend(sword, table.master, {"name": "Blade", "mass": 3})
    told = open_tab().text("notices")
    assert "Blade mass 1 kg → 3 kg" in told
    assert "Sword mass" not in told


def test_what_another_did_is_told_with_who_and_why(tab, master):
    master.act("earn", amount="5", reason="Saved the mill")
    master.act("adjust", target="agility", amount="-1", note="A limp")
    master.act("waive", problem="occupation_count", about="", note="Still young", up_to="")
    master.set("name", "Wrenna")
    master.set("money", "3 pence")
    tab.set("age", "31")
    told = tab.text("notices")
    assert "Earned 0 CP → 5 CP; Began play by master: Saved the mill" in told
    assert "agility −1 (A limp) by master" in told
    assert "(Still young) by master" in told
    assert "Name “Wren” → “Wrenna” by master" in told
    assert "Money “” → “3 pence” by master" in told
    assert "flagged" not in told
    assert "Age" not in told


def test_an_edit_is_dismissed_once_and_one_that_was_undone_is_not_told(open_tab, master):
    master.set("money", "3 pence")
    dismiss(open_tab())
    master.set("age", "90")
    master.act("undo")
    assert open_tab().text("notices") == ""
    master.set("sex", "male")
    assert open_tab().text("notices").count("by master") == 1
