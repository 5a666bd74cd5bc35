from dataclasses import replace

import pytest

from characters.exchange.statblocks import character_block, template_block
from rules.ruleset import Ruleset
from rules.sheet import make_sheet
from tests.exchange.samples import GAME

HUMAN = GAME.template["Human"]


def test_the_published_human_is_aligned_with_its_total_last():
    assert template_block(GAME, HUMAN).text.splitlines() == [
        "Human",
        "Mass: 40 to 100 kg",
        "Height: 1.4 to 2 m",
        "",
        "Part             Notes                       CP",
        "Speed 2                                       0",
        "Agility 4                                    −3",
        "Absorption 6                                  3",
        "Power 8                                       0",
        "Running +2                                    3",
        "Unarmed Strikes  reach 1 m                    0",
        "Weapon Hands     ×2, reach 1 m, dexterity 0   0",
        "Hands                                         0",
        "-----------------------------------------------",
        "Total                                         3",
    ]


def test_prices_are_in_the_games_cp():
    block = template_block(replace(GAME, rules=Ruleset.of("hack-and-slash")), HUMAN)
    assert block.markdown.splitlines()[-1].replace(" ", "") == "|**Total**||**300**|"


@pytest.mark.parametrize("character", GAME.characters, ids=lambda each: each.name)
def test_a_characters_lines_add_up_to_the_total(character):
    sheet = make_sheet(GAME, character)
    _, *lines, _, total = character_block(sheet).text.split("\n\n")[-1].splitlines()
    prices = [int(line.split()[-1].replace("−", "-")) for line in (*lines, total)]
    assert sum(prices[:-1]) == prices[-1] == sheet.cp.total.number


def with_limb(name):
    limb = replace(HUMAN.natural_weapons[0], name=name)
    return template_block(GAME, replace(HUMAN, name=name, natural_weapons=(limb,)))


def test_wide_letters_keep_the_columns_straight():
    assert with_limb("龍爪").text.replace("龍爪", "Claw") == with_limb("Claw").text


def test_names_stay_text_in_markdown():
    assert with_limb("<b>|*[x]").markdown.count(r"\<b\>\|\*\[x\]") == 2
