from dataclasses import replace
from fractions import Fraction

import pytest

from characters.printing.blanks import BLANKS, blank_pdf
from characters.printing.cards import _card, cards_pdf, creature
from characters.printing.entries import template_pdf
from characters.printing.sourcebook import sourcebook_pdf
from characters.printing.typesetter import PAPERS
from rules.character import Adjustment, InventoryEntry
from rules.game import Game
from rules.ruleset import PRESET_NAMES
from tests.printing.samples import example, hoarder, lines, pages, sheet_of, teal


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


def test_the_sourcebook_has_the_whole_catalogue_and_marks_house_rules():
    game = example(budget=40)
    cover, contents, *rest = pages(sourcebook_pdf(game, "a4"))
    book = " ".join(rest)
    assert book.startswith("how to play the game")
    assert book.count("you tell a story together") == 1
    assert "worked examples" in cover
    assert "occupations" in contents
    assert "budget 40 cp 25 cp" in book
    assert "equipment does not. from the wiki house rule" in book
    for name in (*game.ability, *game.template, *game.occupation, *game.item):
        assert name.lower() in book


def test_the_sourcebook_leaves_out_what_is_retired():
    game = example()
    game = replace(game, gear=tuple(replace(each, retired=True) for each in game.gear))
    assert "rope" not in " ".join(pages(sourcebook_pdf(game, "a4"))).split()


def test_the_sourcebook_says_so_when_a_list_is_too_long_for_it():
    book = pages(sourcebook_pdf(hoarder(2000).game, "a4"))
    assert "2,008 entries here, and a book holds at most 2,000" in book[-1]


def test_the_longest_descriptions_flow_over_pages_to_their_end():
    game, words = example(), "line\n" * 300 + "finis"
    lists = ("abilities", "templates", "occupations", "weapons")
    first = {key: getattr(game, key) for key in lists}
    changed = {key: (replace(a, description=words), *rest) for key, (a, *rest) in first.items()}
    texts = pages(sourcebook_pdf(replace(game, description=words, **changed), "letter"))
    assert sum(page.split().count("finis") for page in texts) == 5
    assert max(page.split().count("line") for page in texts) < 70


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_an_empty_game_has_a_sourcebook_of_its_own_turn_system(preset):
    book = " ".join(
        pages(sourcebook_pdf(Game(name="Bare", rules=example(preset=preset).rules), "a4"))
    )
    assert ("toughness" in book) == (preset == "blow-by-blow")
