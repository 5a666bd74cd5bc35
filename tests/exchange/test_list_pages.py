from fractions import Fraction

import pytest
from django.urls import reverse
from lxml import html

from characters.exchange.questions import key_of
from characters.models import Gear as StoredGear
from characters.models import Weapon
from characters.storage.copier import add_entries
from characters.storage.record import amend
from rules.equipment import Gear
from tests.exchange.pages import confirm, upload, words
from tests.exchange.samples import EXAMPLES, WEAPONS, workbook
from tests.factories import GameFactory
from tests.fixtures import client_for

HEAVY = "name,mass,colour\nSword,2,red\nWar Fan,0.5"


@pytest.fixture(params=["page", "admin"])
def importing(request, table):
    """A client and the address of an import page, on the site and in the admin alike."""
    table.master.is_staff = True
    table.master.save()
    table.client = client_for(table.master)
    table.url = reverse("exchange:import_list", args=[table.game.pk, "weapons"])
    if request.param == "admin":
        table.url = reverse("admin:characters_weapon_import")
    table.send = lambda data: upload(table.client, table.url, data, game=table.game.pk)
    return table


def masses(game):
    named = Weapon.objects.filter(game=game, name__in=["Sword", "War Fan"])
    return {each.name: each.mass * 1000 for each in named}


def test_a_preview_shows_everything_and_only_confirming_saves(importing):
    preview = importing.send(HEAVY)
    for shown in ("1 added, 1 changed", "Mass 1 kg → 2 kg", "colour", "Wren", "Load 1 kg → 2 kg"):
        assert shown in words(preview)
    assert masses(importing.game) == {"Sword": 1000}
    assert confirm(importing.client, preview).status_code == 302
    assert masses(importing.game) == {"Sword": 2000, "War Fan": 500}
    change = Weapon.objects.get(game=importing.game, name="Sword").changes.latest("pk")
    assert (change.field, change.author) == ("mass", importing.master)


def test_a_preview_gives_pounds_as_they_were_written(importing):
    assert "Mass 2 lb (907 g)" in words(importing.send(b"name,mass\nWar Fan,2 lb"))


def test_a_workbook_survives_the_preview(importing):
    confirm(importing.client, importing.send(workbook(("name", "mass"), ("Sword", 3))))
    assert masses(importing.game) == {"Sword": 3000}


def test_one_error_stops_everything_and_keeps_what_was_pasted(importing):
    importing.game.refresh_from_db()
    pasted = "name\tmass\nSword\t2\nWar Fan\t<b>heavy"
    fields = {"pasted": pasted, "game": importing.game.pk, "stamp": importing.game.stamp}
    response = importing.client.post(importing.url, fields)
    assert "Row 3, mass (cell B3): “<b>heavy”" in words(response)
    assert "War Fan <b>heavy" in words(response)
    assert masses(importing.game) == {"Sword": 1000}


def test_a_preview_that_the_game_has_outrun_is_shown_again(importing):
    preview = importing.send(HEAVY)
    amend(Weapon.objects.get(game=importing.game, name="Sword"), None, {"mass": 5})
    again = confirm(importing.client, preview)
    assert "The game has changed" in words(again)
    assert "Mass 5 kg → 2 kg" in words(again)
    assert masses(importing.game) == {"Sword": 5000}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "Choose a file"),
        ({"carried": "é"}, "Choose a file"),
        ({"carried": "eA==", "pasted": "x"}, "not both"),
    ],
)
def test_a_form_without_exactly_one_list_says_so(importing, fields, cause):
    assert cause in words(
        importing.client.post(importing.url, fields | {"game": importing.game.pk})
    )


def test_a_preview_names_the_encoding_and_takes_another_without_a_new_upload(importing):
    first = importing.send((EXAMPLES / "cyrillic-1251.csv").read_bytes())
    assert "taken for Windows-1252" in words(first)
    second = confirm(importing.client, first, encoding="Windows-1251", again="")
    assert "Палатка" in words(second)
    assert not Weapon.objects.filter(name="Палатка").exists()
    confirm(importing.client, second)
    assert Weapon.objects.get(name="Палатка").mass == 4


def test_a_preview_names_the_rows_that_the_encoding_bears_on(importing):
    preview = importing.send((EXAMPLES / "lists/stray-byte.csv").read_bytes() + b"Plain,3")
    assert "Check these: Ã‰pÃ©e oil and Cook’s pot The table" in words(preview)


def test_a_file_that_the_usual_encoding_cannot_read_is_offered_the_others(importing):
    refused = importing.send("name\nŤapka".encode("cp1250"))
    assert "neither Unicode nor Windows-1252" in words(refused)
    assert "1 added" in words(confirm(importing.client, refused, encoding="Windows-1250", again=""))


def test_utf_16_without_its_mark_is_chosen_in_the_preview_even_after_a_wrong_try(importing):
    refused = importing.send("name\nПалатка".encode("utf-16-le"))
    assert "UTF-16 without its byte-order mark" in words(refused)
    wrong = confirm(importing.client, refused, encoding="UTF-16BE", again="")
    assert "No row of headings" in words(wrong)
    confirm(importing.client, confirm(importing.client, wrong, encoding="UTF-16LE", again=""))
    assert Weapon.objects.filter(name="Палатка").exists()


FOREIGN = "Name,Range,Type,Cost\nWar Fan,3,Melee,1 gp 5 sp\nPeashooter,9,Toy,2 gp"
RANGE, TYPE = key_of("column", ("", 2)), key_of("column", ("", 3))
TOY = key_of("word", ("kind", "toy"))


def test_a_choice_is_previewed_before_it_is_imported(importing):
    first = importing.send(FOREIGN)
    assert "1 to answer 4 guesses" in words(first)
    second = confirm(importing.client, first, **{RANGE: "reach ft", TOY: "gun"})
    assert "nothing was imported" in words(second)
    assert "War Fan" not in masses(importing.game)
    assert confirm(importing.client, second).status_code == 302
    fan, toy = (Weapon.objects.get(name=name) for name in ("War Fan", "Peashooter"))
    assert (fan.reach, fan.cost, toy.kind) == (Fraction("0.9144"), Fraction(3, 2), "gun")


def test_changing_one_choice_loses_no_other(importing):
    page = importing.send(FOREIGN)
    for choice in ({TOY: "gun"}, {RANGE: "reach cm"}, {TYPE: "-"}, {TYPE: "kind"}):
        page = confirm(importing.client, page, again="", **choice)
    confirm(importing.client, page)
    toy = Weapon.objects.get(name="Peashooter")
    assert (toy.kind, toy.reach) == ("gun", Fraction(9, 100))


def test_rows_are_skipped_only_once_they_have_been_listed(importing):
    unseen = confirm(importing.client, importing.send(FOREIGN), skip="on")
    assert "Peashooter. Row 3, Type (cell C3)" in words(unseen)
    assert "War Fan" not in masses(importing.game)
    confirm(importing.client, unseen)
    names = Weapon.objects.filter(name__in=["War Fan", "Peashooter"]).values_list("name", flat=True)
    assert list(names) == ["War Fan"]


def test_a_clean_list_keeps_the_mapping_shut(importing):
    for text, is_open in (("name,mass\nWar Fan,1", False), (FOREIGN, True)):
        (mapping,) = html.fromstring(importing.send(text).text).find_class("mapping")
        assert ("open" in mapping.attrib) == is_open


def test_a_preview_shows_prices_in_cp(table):
    amend(table.game, None, {"rules.cp_unit": 100})
    amend(StoredGear.objects.get(game=table.game, name="Rope"), None, {"points": 3})
    url = reverse("exchange:import_list", args=[table.game.pk, "gear"])
    preview = upload(client_for(table.master), url, "name,Price (CP)\nKite,200\nRope,100 CP")
    assert "Price 200 CP" in words(preview)
    assert "Price 300 CP → 100 CP" in words(preview)


def test_only_a_game_master_imports(table):
    url = reverse("exchange:import_list", args=[table.game.pk, "weapons"])
    for user in (table.owner, table.stranger, None):
        assert upload(client_for(user), url, WEAPONS).status_code == 404


def test_the_admin_reaches_only_games_that_its_user_runs(importing):
    other, export = GameFactory().pk, reverse("admin:characters_weapon_export")
    refused = upload(importing.client, reverse("admin:characters_weapon_import"), HEAVY, game=other)
    assert "valid choice" in words(refused)
    assert "valid choice" in words(importing.client.get(export, {"game": other, "format": "csv"}))
    assert (
        "\nSword,"
        in importing.client.get(export, {"game": importing.game.pk, "format": "csv"}).text
    )


def test_an_export_holds_no_private_items(table):
    add_entries(table.game, [Gear(name="Charm")], table.owner, owner=table.owner)
    url = reverse("exchange:export_list", args=[table.game.pk, "gear", "csv"])
    text = client_for(table.master).get(url).text
    assert ("Rope" in text, "Charm" in text) == (True, False)
