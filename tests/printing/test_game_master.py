from dataclasses import replace
from fractions import Fraction

import pytest

from characters.printing.blanks import BLANKS, blank_pdf
from characters.printing.cards import _card, cards_pdf, creature
from characters.printing.species import template_pdf
from characters.printing.typesetter import PAPERS
from rules.character import Adjustment, InventoryEntry
from tests.printing.samples import example, lines, pages, sheet_of, teal


def test_the_template_sheet_prices_each_part():
    game = example()
    [page] = pages(template_pdf(game, game.template["Human"], "a4"))
    for words in ("agility 4 −3 cp", "running +2 3 cp", "total 3 cp", "weapon hands ×2"):
        assert words in page


def test_six_cards_share_a_page():
    game = example()
    [page] = pages(cards_pdf(game, [sheet_of(game)] * 6, "letter"))
    assert page.count("mail shirt 3 (cut +1) on 1–3") == 6


def test_a_card_names_every_natural_weapon_of_a_row():
    game = example()
    [page] = pages(cards_pdf(game, [sheet_of(game, "Plain human")], "a4"))
    assert "unarmed strikes, weapon hands" in page


def test_long_fractions_leave_a_cards_weapon_names_whole():
    game = example(preset="hack-and-slash")
    parts = [Adjustment(to=to, amount=Fraction(5, 13), note="Odd") for to in ("agility", "power")]
    parts.append(Adjustment(to="speed", amount=Fraction(2, 7), note="Odd"))
    card = cards_pdf(game, [sheet_of(game, adjustments=tuple(parts))], "a4")
    assert any(line.startswith("Unarmed Strikes, Weapon Hands stuns") for line in lines(card))


def test_in_real_time_cards_and_templates_give_metres_a_second():
    game = example(preset="hack-and-slash")
    [card] = pages(cards_pdf(game, [sheet_of(game, "Plain human")], "a4"))
    assert "ground 6 m (3 m/s)" in card.replace("\u2060", "")
    assert "ground speed 3 m/s" in pages(template_pdf(game, game.template["Human"], "a4"))[0]


def test_a_templates_height_in_feet_prints_in_feet():
    game = example()
    tall = replace(game.template["Human"], height=(Fraction("1.524"), Fraction("1.8796")))
    assert "5 ft to 6 ft 2 in (1.52 to 1.88 m)" in pages(template_pdf(game, tall, "a4"))[0]


def test_a_card_says_what_it_has_no_room_for():
    game = example()
    blades = tuple(replace(game.weapons[0], name=f"Blade {n}") for n in range(30))
    inventory = tuple(InventoryEntry(item=each.name) for each in blades)
    sheet = sheet_of(replace(game, weapons=blades), inventory=inventory)
    [page] = pages(cards_pdf(sheet.game, [sheet], "a4"))
    assert "and 13 more" in page  # of 31 with the bare hands, 6 have rows and 12 are named


def test_a_creatures_card_has_its_portrait_or_else_its_silhouette():
    game = example()
    human = replace(game.template["Human"], emblem="ogre")
    pictured = replace(human, portrait=teal())
    plain, framed = (creature(replace(game, templates=(t,)), t) for t in (human, pictured))
    assert _card(plain)["silhouette"] == "ogre"
    assert b"/DCTDecode" not in cards_pdf(game, [plain], "a4").data
    assert b"/DCTDecode" in cards_pdf(game, [framed], "a4").data


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("form", BLANKS)
def test_a_blank_form_is_one_page_without_figures(form, paper):
    [page] = pages(blank_pdf(example(preset="hack-and-slash"), form, paper))
    assert page.startswith(BLANKS[form].lower())
    form_alone, *_ = page.removesuffix("page 1").partition("how to roll")
    assert not any(letter.isdigit() for letter in form_alone)
