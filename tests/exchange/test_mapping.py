"""Other games' lists: what is asked, what is guessed, and what a command does without either."""

from dataclasses import replace
from fractions import Fraction

import pytest
from django.urls import reverse

from characters.exchange.export import list_text
from rules.equipment import Armor, Gear, Weapon
from rules.ruleset import Ruleset
from rules.traits import Trait
from tests.exchange.pages import upload, words
from tests.exchange.samples import GAME, error, plan, workbook
from tests.fixtures import client_for

POUND, FOOT = Fraction("0.45359237"), Fraction("0.3048")
KEEN = replace(GAME, traits=(Trait(name="Keen", points=3), Trait(name="Hardy")))


def preview(data, kind="weapons", game=GAME, choices=(), **reading):
    """After making each choice in turn, by the label of its question."""
    answers = {}
    made = plan(data, kind, game, guessing=True, **reading)
    for label, answer in dict(choices).items():
        answers[next(key for key, each in made.questions.items() if each.label == label)] = answer
        made = plan(data, kind, game, guessing=True, answers=answers, **reading)
    return made


def guesses(made):
    return {each.label: each.answer for each in made.questions.values() if each.guessed}


def unanswered(made):
    return [each.label for each in made.questions.values() if not each.answer]


ARMORY = """Weapon,Price,Damage,Weight,Range,Properties,Page
Hafted,,,,,,
Mallet,1 gp 5 sp,1d6 bludgeoning,2 lb.,—,,12
Quill,4 cp,1d4 piercing,1/4 lb.,20/60 ft,"Light, thrown",12
Billhook,Varies,1d10 slashing,6 lb. (dry),10 ft,Heavy,13
"""


def test_a_fantasy_list_is_read_without_a_choice_and_every_guess_is_marked():
    made = preview(ARMORY)
    assert made.added == [
        Weapon(name="Mallet", cost=Fraction(3, 2), mass=2 * POUND),
        Weapon(name="Quill", cost=Fraction(1, 25), mass=POUND / 4, damage_kind="impaling",
               reach=20 * FOOT, description="Properties: Light, thrown"),
        Weapon(name="Billhook", mass=6 * POUND, damage_kind="cutting", reach=10 * FOOT,
               description="Properties: Heavy"),
    ]  # fmt: skip
    assert set(guesses(made)) >= {
        *("Price", "Damage", "Range", "Properties", "Rows with only a name"),
        *("1 gp", "1 sp", "1 cp", "“20/60 ft”", "“Varies”", "“6 lb. (dry)”"),
    }


def test_the_page_asks_about_a_subheading(table):
    address = reverse("exchange:import_list", args=[table.game.pk, "weapons"])
    assert "Leave out, as subheadings" in words(upload(client_for(table.master), address, ARMORY))


def test_a_command_never_guesses():
    made = plan(ARMORY.replace(" (dry)", ""))
    assert made.added[:2] == [Weapon(name="Hafted"), Weapon(name="Mallet", mass=2 * POUND)]
    assert "short and a long range" in error("name,reach\nQuill,20/60")


@pytest.mark.parametrize(
    ("cell", "cost"),
    [
        ("1 gp 5 sp", 25),
        ("1gp, 5sp", 25),
        ("1 G.P. and 5 s.p.", 25),
        ("gp 3", 60),
        ("1½ gp", 30),
        (".5 gp", 10),
        ("1,200 gp", 24000),
        ("7", 7),
        ("7 coins", 7),
        ("—", None),
    ],
)
def test_a_cost_is_the_sum_of_its_coins(cell, cost):
    made = preview(f"Name\tCost\nA\t{cell}\nB\t1 gp 1 sp", choices={"1 gp": "20", "1 sp": "1"})
    assert (made.errors, made.added[0].cost) == ([], cost)


@pytest.mark.parametrize("cell", ["-5 gp", "1d6 gp", "1 gp 5", "2 gp 3 gp", "about 5", "5 gp/day"])
def test_what_is_no_sum_is_asked_about_or_marked(cell):
    made = preview(f"Name\tCost\nA\t{cell}")
    assert f"“{cell}”" in [*unanswered(made), *guesses(made)]


@pytest.mark.parametrize("column", ["reach,4/12", "cost,2/6", "shots,2/1"])
def test_two_values_are_not_silently_taken_for_a_fraction(column):
    heading, cell = column.split(",")
    assert guesses(preview(f"name,{heading}\nA,{cell}")) == {f"“{cell}”": cell[0]}


def test_a_heading_may_name_the_coin_and_the_games_own_coin_sets_the_rates():
    silver = replace(GAME, rules=Ruleset.of(currency="silver pieces"))
    assert preview("Name,Cost (gp)\nA,3", game=silver).added[0].cost == 30


def test_a_strange_coin_needs_a_worth_above_nothing():
    text = "Name,Cost\nA,2 gp\nB,3 shells"
    assert unanswered(preview(text)) == ["1 shell"]
    assert "above 0" in preview(text, choices={"1 shell": "0"}).errors[0]
    assert preview(text, choices={"1 shell": "1/6"}).added[1].cost == Fraction(1, 2)


def test_a_thousand_coins_are_never_taken_for_one():
    assert "could be 1 or 1000" in plan("name,cost\nA,1.000").warnings[-1]
    assert preview("name,cost\nA,1.000").added[0].cost == 1000
    costs = [each.cost for each in preview("name,cost\nA,1.255 gp\nB,2.000 gp").added]
    assert costs == [1255, 2000]
    assert preview("name;mass\nA;1,500", choices={"Numbers": ","}).added[0].mass == Fraction(3, 2)


def test_columns_that_a_command_once_ignored_neither_fail_nor_change_in_silence():
    made = plan("Name,Cost,Traits\nPike,5 gp,Reach")
    assert (made.errors, made.added) == ([], [Weapon(name="Pike")])
    assert ["--coin gp=1" in made.warnings[0], "no traits" in made.warnings[1]] == [True, True]
    bare = plan("Name,Cost\nKite,5", "gear")
    assert bare.added == [Gear(name="Kite", cost=5)]
    assert "read as coins" in bare.warnings[0]
    assert plan("Name,Price\nKite,5", "gear").added == [Gear(name="Kite", points=5)]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Cost\nPike,varies",
        "Name,Cost\nPike,5\n,5",
        "Name,Cost,COST\nPike,5,6",
        "Name,Set price\nPike,15 gp",
        'Name,Traits\nPike,"Keen, light"',
        "Name,Cost,Traits\nPike,-1,light",
    ],
)
def test_a_command_ignores_another_games_costs_and_traits(text):
    made = plan(text, game=KEEN)
    assert (made.errors, made.added) == ([], [Weapon(name="Pike")])
    assert "is ignored" in made.warnings[0]
    assert made.warnings[-1].startswith("Row ")


def test_a_command_ignores_no_more_than_it_must_and_nothing_in_our_own_export():
    made = plan("Name,Cost,Traits\nPike,5,light\n\nAxe,6,\nTotal,11,-", game=KEEN)
    assert made.added == [Weapon(name="Pike", cost=5), Weapon(name="Axe", cost=6)]
    assert len(plan("Name,Cost\nPike,5\n\nAxe,Special\nMace,6").added) == 3
    assert "“heavy”" in error("Name,Cost,Mass\nPike,varies,heavy")
    assert "no trait “Kean”" in plan("name,emblem,traits,cost\nPike,,Kean,", game=KEEN).errors[0]


def test_a_price_column_may_be_taken_as_the_set_price():
    hundreds = replace(GAME, rules=Ruleset.of(cp_unit=100))
    for heading in ("Price", "CP"):
        made = preview(
            f"Name,{heading}\nRifle,900", "weapons", hundreds, {heading: "fixed_points CP"}
        )
        assert made.added == [Weapon(name="Rifle", fixed_points=9)]
    money = preview("Name,Price\nRifle,9 gp", choices={"Price": "fixed_points CP"})
    assert "These are money" in money.errors[0]


def test_cp_is_the_whole_price():
    game = replace(
        KEEN,
        gear=(Gear(name="Lens", points=1, traits=("Keen",)),),
        weapons=(Weapon(name="Pin", traits=("Keen",)), Weapon(name="Gun", fixed_points=9)),
    )
    assert "\nLens,0,1,,no,4,,,Keen,\n" in list_text(game, "gear")
    for kind in ("gear", "weapons"):
        made = plan(list_text(game, kind), kind, game)
        assert (made.changed, made.warnings) == ([], [])
    assert plan("name,CP\nLens,5", "gear", game).changed[0].new.points == 2
    assert "traits alone cost 3 CP" in plan("name,CP\nLens,2", "gear", game).warnings[0]


def test_each_unknown_trait_is_one_question():
    text = 'name,traits\nA,"keen, Heavy"\nB,"Heavy, Keene"'
    assert guesses(preview(text, game=KEEN)) == {"“Heavy”": "-", "“Keene”": "Keen"}
    made = preview(text, game=KEEN, choices={"“Heavy”": "Hardy"})
    assert [each.traits for each in made.added] == [("Keen", "Hardy"), ("Hardy", "Keen")]
    assert "no trait “Heavy”" in plan(text, game=KEEN).warnings[1]


def test_a_word_of_any_kind_takes_a_meaning():
    text = "name,ability,ammunition,retired,damage type,size\nA,Fencing,Twine,ja,Fire,M"
    meanings = {"Fencing": "Law", "Twine": "Rope", "ja": "yes", "Fire": "cutting", "M": "8"}
    made = preview(text, choices={f"“{word}”": meaning for word, meaning in meanings.items()})
    assert made.added == [
        Weapon(name="A", ability="Law", ammunition="Rope", retired=True, damage_kind="cutting",
               size=8)
    ]  # fmt: skip


def test_a_missing_value_is_given_to_new_entries_only():
    text = "Armor,DR,Special\nCoat,2,Smells of goat\nBuckler,5,"
    assert unanswered(preview(text, "armor")) == ["Cover"]
    assert "from 0 to 6" in preview(text, "armor", choices={"Cover": "7"}).errors[0]
    made = preview(text, "armor", choices={"Cover": "4"})
    coat = Armor(name="Coat", cover=4, absorption=2, description="Special: Smells of goat")
    assert (made.added, made.changed[0].new.cover) == ([coat], 1)


def test_a_line_of_the_description_is_replaced_and_the_rest_is_kept():
    game = replace(GAME, weapons=(Weapon(name="Pike", description="Long.\nDamage: 1d6"),))
    ((_, pike),) = preview("Name,Damage\nPike,1d8", game=game).changed
    assert pike.description == "Long.\nDamage: 1d8"
    assert preview("Name,Damage\nPike,1d8", game=replace(GAME, weapons=(pike,))).changed == []


def test_the_games_own_entries_may_be_kept():
    made = preview("name,mass\nSword,9\nPike,3", choices={"Names that the game has": "keep"})
    assert made.tally == "1 added, 0 changed, 1 unchanged."


@pytest.mark.parametrize("top", ["", "Nom;Poids\n", "Armes du nord\nNom;Poids\n"])
def test_headings_may_be_unknown_or_missing(top):
    made = preview(f"{top}Fléau;1,5 kg\nPique;3 kg")
    assert made.added == [Weapon(name="Fléau", mass=Fraction(3, 2)), Weapon(name="Pique", mass=3)]


def test_a_choice_displaces_our_reading_but_not_another_choice():
    text = "name,mass,Laden\nA,1,2"
    assert preview(text, choices={"Laden": "mass lb"}).added[0].mass == 2 * POUND
    assert "same column" in preview(text, choices={"Laden": "mass lb", "mass": "mass g"}).errors[0]
    assert preview("name\nA", choices={"name": "-"}).errors == [
        "Choose the column that holds the names."
    ]


def test_a_bare_weight_is_a_guess_and_follows_its_neighbours():
    assert guesses(preview("Name,Weight\nA,2")) == {"Weight": "mass kg"}
    assert guesses(preview("Name,Weight\nA,2\nB,3 lbs.")) == {"Weight": "mass lb"}
    assert guesses(preview("name,mass\nA,2")) == {}


def two_sheets(sheet):
    other = sheet.parent.create_sheet("More")
    for row in (("Name", "Mass"), ("Pike", 3)):
        other.append(row)


@pytest.mark.parametrize(
    ("data", "choice"),
    [
        ("Name,Mass\nAwl,1\n\nItem,Weight\nPike,3", {"Headings": "4"}),
        ("|Name|Mass|\n|-|-|\n|Awl|1|\n\n|Item|Weight|\n|-|-|\n|Pike|3|", {"Table": "5"}),
        ("|Armor|Mass|\n|-|-|\n|Coat|1|\n\n|Weapon|Mass|\n|-|-|\n|Pike|3|", {}),
        (workbook(("Name", "Mass"), ("Awl", 1), prepare=two_sheets), {"Sheet": "More"}),
    ],
    ids=range(4),
)
def test_any_table_of_a_file_can_be_read(data, choice):
    assert preview(data, choices=choice).added == [Weapon(name="Pike", mass=3)]


def test_skipping_lists_each_row_and_never_passes_over_a_bad_column():
    made = plan("name,mass,size\nA,1,8\nB,heavy,99\n,2,8", skip=True)
    assert (made.errors, made.tally) == ([], "1 added, 0 changed, 0 unchanged, 2 skipped.")
    assert [each.partition(",")[0] for each in made.skipped] == [
        *["B. Row 3"] * 2,
        "No name. Row 4",
    ]
    assert plan("name,Mass (bushel)\nA,1", skip=True).errors


def test_one_fault_of_many_rows_is_said_once():
    rows = "".join(f"\nPike {n},huge" for n in range(9))
    assert error(f"name,size{rows}").startswith("Row 2, size (cell B2), and 8 more: ")


def test_words_and_coins_are_bounded():
    made = preview("name,kind\n" + "\n".join(f"Pike {n},sort{n}" for n in range(150)))
    assert (len(unanswered(made)), made.faulty) == (100, 150)
    assert "first 100 unknown words" in made.warnings[0]
    coins = "\n".join(f"Pike {letter},1 z{letter}" for letter in "abcdefghijklmnopqrstu")
    assert "limit of 20 kinds of coin" in preview(f"name,cost\n{coins}").errors[-1]
