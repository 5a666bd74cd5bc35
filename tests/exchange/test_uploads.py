from dataclasses import replace

import pytest
from django.urls import reverse
from lxml import html

from characters.models import Character, Game, Gear, Template
from characters.operations.subset import file_for
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from rules.character import Adjustment, InventoryEntry
from rules.character import Character as Choices
from rules.gamefile.writer import write_game
from tests.exchange.pages import confirm, upload, words
from tests.exchange.samples import GAME, WEAPONS, workbook
from tests.factories import starter_file
from tests.fixtures import client_for

URL = reverse("exchange:upload")
ASH = Choices(name="Ash", template="Human", inventory=(InventoryEntry(item="Rope"),))


def file_of(character=ASH):
    """From a game like the starter game, but for its Rope of 4 kg."""
    file = file_for(starter_file(), character)
    return write_game(replace(file, gear=(replace(file.item["Rope"], mass=4),)))


def ropes(game):
    found = Gear.objects.filter(game=game, name__in=["Rope", "Rope (2)"])
    return {each.name: (each.mass, each.owner) for each in found}


def test_a_newcomer_uploads_a_whole_game_and_runs_it(starter):
    client = client_for(None)
    preview = upload(client, URL, write_game(GAME))
    assert "5 weapons, 3 pieces of armor, 2 pieces of gear and 6 characters" in words(preview)
    assert Game.objects.count() == 1
    made = confirm(client, preview, do="new")
    game = Game.objects.get(name=GAME.name)
    assert made.url == game.get_absolute_url()
    assert game.is_run_by(made.wsgi_request.user)


@pytest.mark.parametrize(
    ("data", "cause"),
    [("[" * 10_000, "20 levels"), ("", "empty"), (" " * 11 * 2**20, "10 MB")],
    ids=["brackets", "empty", "large"],
)
def test_a_bad_file_is_refused_in_words(starter, data, cause):
    assert cause in words(upload(client_for(None), URL, data))


@pytest.mark.parametrize(
    ("who", "answer", "load", "expected"),
    [
        ("owner", "ours", 1.5, {"Rope": (1.5, None)}),
        ("owner", "apart", 4, {"Rope": (1.5, None), "Rope (2)": (4, "owner")}),
        ("master", "apart", 4, {"Rope": (1.5, None), "Rope (2)": (4, None)}),
        ("master", "theirs", 4, {"Rope": (4, None)}),
    ],
)
def test_a_character_joins_a_game_as_the_answer_says(table, who, answer, load, expected):
    client = client_for(getattr(table, who))
    preview = upload(client, URL, file_of(), game=table.game.pk)
    assert "Mass1.5kg4kg" in words(preview).replace(" ", "")
    made = confirm(client, preview, do="bring", **{"answer:gear:rope": answer})
    ash = Character.objects.get(name="Ash")
    assert (made.url, ash.game, str(ash.owner)) == (ash.get_absolute_url(), table.game, who)
    assert sheet_of(ash).load.number == load
    assert {n: (m, o and str(o)) for n, (m, o) in ropes(table.game).items()} == expected


@pytest.mark.parametrize("answer", ["", "theirs"])
def test_nothing_is_stored_until_each_question_has_an_answer_that_was_offered(table, answer):
    client = client_for(table.owner)
    preview = upload(client, URL, file_of(), game=table.game.pk)
    again = confirm(client, preview, do="bring", **{"answer:gear:rope": answer})
    assert "more to choose" in words(again)
    assert not Character.objects.filter(name="Ash").exists()


def test_an_answer_lapses_when_the_game_changes(table):
    client = client_for(table.master)
    preview = upload(client, URL, file_of(), game=table.game.pk)
    amend(Gear.objects.get(game=table.game, name="Rope"), None, {"mass": 9})
    again = confirm(client, preview, do="bring", **{"answer:gear:rope": "theirs"})
    assert "has changed" in words(again)
    assert ropes(table.game) == {"Rope": (9, None)}


def test_a_player_cannot_bring_a_game_masters_rulings_and_is_told(table):
    gift = Adjustment(to="power", amount=5, note="Gift")
    ruled = replace(ASH, npc=True, in_play=True, adjustments=(gift,))
    client = client_for(table.owner)
    preview = upload(client, URL, file_of(ruled), game=table.game.pk)
    assert "being a game master's character, being in play and adjustments" in words(preview)
    confirm(client, preview, do="bring", **{"answer:gear:rope": "ours"})
    ash = Character.objects.get(name="Ash")
    assert (ash.npc, ash.in_play, ash.adjustments) == (False, False, {})


def test_a_template_brought_to_the_starter_game_is_private_even_for_staff(starter, admin_user):
    giant = replace(starter_file().template["Human"], name="Giant", power=10)
    data = write_game(file_for(replace(starter_file(), templates=(giant,)), giant))
    client = client_for(admin_user)
    for _ in range(2):
        made = confirm(client, upload(client, URL, data), do="bring")
    stored = Template.objects.get(name="Giant")
    assert (made.url, stored.owner) == (stored.get_absolute_url(), admin_user)


@pytest.mark.parametrize(
    "data", [WEAPONS, workbook(["name"], ["A"], ["B"], ["C"])], ids=["csv", "xlsx"]
)
def test_a_spreadsheet_is_handed_on_to_the_equipment_import(table, data):
    client = client_for(table.master)
    page = upload(client, URL, data)
    assert "This is a spreadsheet" in words(page)
    (button,) = html.fromstring(page.text).xpath("//button[.='Weapons']")
    preview = client.post(button.get("formaction"), dict(button.xpath("ancestor::form")[0].fields))
    assert f"Preview for {table.game} 3 added" in words(preview)
    assert "You run no game" in words(upload(client_for(table.owner), URL, data))


def test_a_stranger_cannot_bring_anything_into_a_game(table):
    assert upload(client_for(table.stranger), URL, file_of(), game=table.game.pk).status_code == 404
