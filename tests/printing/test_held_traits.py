"""A character's traits wherever it leaves the app: on paper, as text, and for an engine."""

import json
from dataclasses import replace

import pytest

from characters.exchange.statblocks import character_block, template_block
from characters.printing.cards import cards_pdf
from characters.printing.mats import mat
from characters.printing.sheets import PrintOptions, character_pdf, front_page, party_pdf
from rules.fight.engine import engine_json
from rules.gamefile.reader import read_game
from rules.spelling import Refused
from rules.traits import Trait
from tests.printing.samples import EXAMPLES, example, pages, sheet_of

GAME, _ = read_game((EXAMPLES / "traits.json").read_bytes())
KNIGHT = "Knight in play"
VENOM = GAME.trait["Venom"].description


def with_many(number):
    many = tuple(
        Trait(name=f"Knack {n:02}", description=f"{'Long words. ' * 20}End {n:02}.", uses=70)
        for n in range(number)
    )
    game = replace(GAME, traits=(*GAME.traits, *many))
    return sheet_of(game, KNIGHT, traits=tuple(each.name for each in many))


def test_the_sheet_has_traits_perquisites_descriptions_and_marks_a_set_price():
    knight = replace(GAME.occupation["Knight"], perquisites="A bed in any castle.")
    cloak = replace(GAME.item["Feather Cloak"], description="It moults.")
    game = replace(GAME, occupations=(knight,), gear=(cloak,))
    (text,) = pages(character_pdf(sheet_of(game, KNIGHT, uses_spent={"Venom": 1}), PrintOptions()))
    wanted = ("rank knight; law +1", VENOM, "2 left", "any castle", "it moults", "60 cp (set)")
    assert [words for words in wanted if words.lower() not in text] == []


def test_a_tracker_has_a_box_for_each_use():
    (venom,) = mat(sheet_of(GAME, KNIGHT), "pools")["uses"]
    assert (venom["name"], venom["fives"]) == ("Venom", [["", "", ""]])


def test_a_trait_that_is_put_away_says_so():
    traits = front_page(sheet_of(GAME, "Clumsy and deaf"))["held_traits"]
    notes = [each["note"] for each in traits]
    assert "Feather Cloak; Flight +1; not at work: only while carried" in notes


def test_fifty_traits_flow_on_without_loss():
    sheet = with_many(50)
    printed = pages(character_pdf(sheet, PrintOptions(tracker="calendar")))
    for text in (" ".join(printed), " ".join(pages(cards_pdf(sheet.game, [sheet], "letter")))):
        assert [n for n in range(50) if f"end {n:02}." not in text] == []
    assert " ".join(printed).count("and 10 more") == 2 * 50  # on the sheet, and after the tracker


def test_too_many_traits_for_one_pdf_are_refused():
    sheets = [with_many(50)] * 20
    with pytest.raises(Refused, match="1,000 traits"):
        cards_pdf(GAME, sheets, "a4")
    with pytest.raises(Refused, match="1,000 traits"):
        party_pdf(GAME, sheets, PrintOptions())


def test_a_stat_block_tells_traits_and_its_bill_has_their_prices():
    text = character_block(sheet_of(GAME, KNIGHT, traits=("Hardy",))).text
    assert f"Trait: Venom (Venomed Sword; 3 uses). {VENOM}" in text
    assert ["Hardy", "trait", "4"] in map(str.split, text.splitlines())
    block = template_block(GAME, GAME.template["Cave Dweller"])
    assert ("Trait", "Hardy (Health +1). Hard to put down.") in block.facts
    assert block.grids[-1].rows[-4:-1] == [
        ("Hands", "", "0"),
        ("Night Vision", "trait", "2"),
        ("Hardy", "trait", "4"),
    ]


def test_the_engine_export_has_traits_with_their_sources():
    export = json.loads(engine_json(GAME, [sheet_of(GAME, KNIGHT)]))
    (knight,), (plain, venomed, rifle) = export["characters"], export["weapons"]
    venom = {"name": "Venom", "description": VENOM, "uses": 3, "effects": []}
    assert venom | {"sources": ["Venomed Sword"], "bought": False} in knight["traits"]
    assert knight["attacks"][2]["traits"] == venomed["traits"] == [venom]
    assert (rifle["price_is_set"], plain.keys() & {"traits", "price_is_set"}) == (True, set())


def test_a_game_without_traits_shows_no_sign_of_them():
    sheet = sheet_of(example())
    printed = pages(character_pdf(sheet, PrintOptions(tracker="pools")))
    texts = [*printed, character_block(sheet).text.lower(), engine_json(sheet.game, [sheet])]
    assert not any("trait" in text for text in texts)
