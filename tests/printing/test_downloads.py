from urllib.parse import unquote

import pytest
from django.urls import reverse
from lxml import html

from characters.models import Character, Template
from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of
from tests.printing.samples import pages

GAME_ROUTES = ("game", "party_pdf", "cards_pdf", "sourcebook_pdf", "blank_pdf")


def get(user, route, key, **query):
    return client_for(user).get(reverse(f"printing:{route}", args=[key]), query)


def words(response):
    assert response.status_code == 200
    is_pdf = response["Content-Type"] == "application/pdf"
    return " ".join(pages(response.content)) if is_pdf else response.text.lower()


@pytest.fixture
def secretive(table):
    character = CharacterFactory(game=table.game, owner=table.owner, name="Mole", notes="A spy.")
    Character.objects.filter(pk=character.pk).update(shown=True, share="token")
    return character


def test_the_print_page_offers_the_back_page_and_a_bare_address_leaves_it_out(table):
    page = html.fromstring(get(table.owner, "character", table.character.pk).text)
    assert page.xpath("//input[@name='back_page']/@checked")
    assert len(pages(get(table.owner, "character_pdf", table.character.pk).content)) == 1


def test_a_sheet_downloads_with_the_pages_chosen(table):
    response = get(
        table.owner, "character_pdf", table.character.pk, tracker="pools", back_page="on"
    )
    assert response["Content-Disposition"] == 'attachment; filename="Wren.pdf"'
    sheet, back, mat = pages(response.content)
    assert "sword in hand" in sheet
    assert back.startswith("how to play")
    assert "traditional pools" in mat


@pytest.mark.parametrize(
    ("name", "filename"),
    [('../a\\b:"c"?', '"a b c.pdf"'), ("Łucja", "''Łucja.pdf"), ("...", '"download.pdf"')],
)
def test_any_name_makes_a_safe_filename(table, name, filename):
    character = CharacterFactory(game=table.game, owner=table.owner, name=name)
    header = get(table.owner, "character_pdf", character.pk)["Content-Disposition"]
    assert unquote(header).endswith(filename)


@pytest.mark.parametrize("route", ["character", "character_pdf"])
def test_private_notes_print_only_for_those_who_may_edit(table, secretive, route):
    assert "a spy" in words(get(table.owner, route, secretive.pk))
    assert "a spy" in words(get(table.master, route, secretive.pk))
    assert "a spy" not in words(get(table.fellow, route, secretive.pk))
    assert "a spy" not in words(get(table.owner, f"shared_{route}", "token"))
    assert "mole" in words(get(None, f"shared_{route}", "token"))


@pytest.mark.parametrize("kind", ["character", "template"])
def test_what_a_share_link_prints_does_not_name_the_game(table, secretive, kind):
    human = id_of(table.game, "templates", "Human")
    Template.objects.filter(pk=human).update(share="token")
    pk, name = secretive.pk if kind == "character" else human, table.game.name.lower()
    extras = {"back_page": "on", "tracker": "pools"}
    assert name in words(get(table.owner, f"{kind}_pdf", pk, **extras))
    assert name not in words(get(None, f"shared_{kind}_pdf", "token", **extras))


def test_private_notes_can_be_left_out(table, secretive):
    assert "a spy" not in words(get(table.owner, "character_pdf", secretive.pk, hide_notes="on"))
    assert "a spy" not in words(get(table.master, "party_pdf", table.game.pk, hide_notes="on"))


def test_a_stranger_finds_nothing(table):
    human = id_of(table.game, "templates", "Human")
    keys = dict.fromkeys(GAME_ROUTES, table.game.pk)
    for kind, pk in (("character", table.character.pk), ("template", human)):
        keys |= {kind: pk, f"{kind}_pdf": pk, f"shared_{kind}": "no", f"shared_{kind}_pdf": "no"}
    assert {get(table.stranger, route, key).status_code for route, key in keys.items()} == {404}


def test_the_party_holds_only_whom_the_reader_may_see(table, secretive):
    party = words(get(table.fellow, "party_pdf", table.game.pk))
    assert "mole" in party
    assert "wren" not in party
    assert "a spy" not in party
    for route, field in (("party_pdf", "party"), ("cards_pdf", "cards")):
        asked = get(table.fellow, route, table.game.pk, **{field: table.character.pk})
        assert asked.status_code == 400


def test_cards_are_of_minor_characters_and_creatures_unless_others_are_ticked(table):
    CharacterFactory(game=table.game, owner=table.master, name="Bandit", npc=True)
    usual = words(get(table.master, "cards_pdf", table.game.pk))
    assert ("bandit" in usual, "wolf" in usual, "wren" in usual) == (True, True, False)
    ticked = words(get(table.master, "cards_pdf", table.game.pk, cards=table.character.pk))
    assert ("bandit" in ticked, "wolf" in ticked, "wren" in ticked) == (False, False, True)


@pytest.mark.parametrize(
    ("query", "cause"), [({"picked": "True"}, "Nobody is ticked"), ({"paper": "a5"}, "Paper: ")]
)
def test_a_bad_choice_is_named(table, query, cause):
    response = get(table.master, "party_pdf", table.game.pk, **query)
    assert response.status_code == 400
    assert cause in response.text


@pytest.mark.parametrize(("route", "section"), [("party_pdf", "The party"), ("cards_pdf", "Cards")])
def test_with_nobody_ticked_the_form_comes_back_with_its_choices(table, route, section):
    response = get(table.master, route, table.game.pk, picked="True", tracker="calendar")
    page = html.fromstring(response.text)
    assert page.xpath(f"//section[h2='{section}']/*[@role='alert']")[0].text.startswith("Nobody")
    assert page.xpath("//input[@checked]/@value | //option[@selected]/@value") == ["calendar"]
    assert page.xpath("//section[details/@open]/h2/text()") == [section]


@pytest.mark.parametrize(("items", "rows"), [(3, [2, 1]), (11, [6, 5])])
def test_on_the_browsers_sheet_every_column_of_equipment_has_a_heading(table, items, rows):
    packed = CharacterFactory(game=table.game, owner=table.owner, inventory=["Rope"] * items)
    page = html.fromstring(get(table.owner, "character", packed.pk).text)
    assert [len(each) for each in page.xpath("//table[thead//th='Equipment']/tbody")] == rows


@pytest.mark.parametrize("route", ["shared_template", "shared_template_pdf"])
def test_a_shared_template_prints(table, route):
    Template.objects.filter(pk=id_of(table.game, "templates", "Human")).update(share="token")
    assert "template · 3 cp" in words(get(None, route, "token"))


def test_the_sourcebook_follows_a_change_of_rules(table):
    before = get(table.owner, "sourcebook_pdf", table.game.pk)
    assert "no house rules" in words(before)
    amend(table.game, table.master, {"rules.budget": 40})
    after = get(table.owner, "sourcebook_pdf", table.game.pk)
    assert "budget 40 cp" in words(after)


def test_the_print_pages_name_the_letters_that_a_pdf_cannot_show(table):
    odd = CharacterFactory(game=table.game, owner=table.owner, name="A\u0378")
    assert "U+0378" in get(table.owner, "character", odd.pk).text
    assert "U+0378" in get(table.master, "game", table.game.pk).text
    assert "No installed font" not in get(table.owner, "character", table.character.pk).text
