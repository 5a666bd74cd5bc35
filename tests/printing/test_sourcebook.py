"""The sourcebook."""

from dataclasses import replace

import pytest

from characters.printing import chapters
from characters.printing.sourcebook import sourcebook_pdf
from characters.storage.copier import add_notes
from characters.storage.record import amend
from rules.campaign import Note
from rules.game import Game
from rules.gamefile.reader import read_game
from rules.ruleset import PRESET_NAMES
from tests.notes.test_setting import add_chapters, chapter, swap
from tests.printing.samples import EXAMPLES, example, hoarder, pages, teal
from tests.printing.test_downloads import get, words


def text_of(game, *parts):
    return " ".join(pages(sourcebook_pdf(game, "a4", parts)))


def test_the_sourcebook_has_the_whole_catalogue_and_marks_house_rules():
    game = example(budget=40)
    cover, contents, *rest = pages(sourcebook_pdf(game, "a4"))
    book = " ".join([contents, *rest])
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
    assert "2,008 entries here, and a book holds at most 2,000" in " ".join(book)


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


def test_it_opens_with_the_setting_in_which_nothing_runs():
    text = '## Factions\n- The **Guild**\n\n5. #read("/x") $a$ 2*3*4\n\nA | B\n-|-\nc | d | e'
    notes = (chapter("Tolls", description="*sigh*", as_typed=True), Note(name="Aside", shared=True))
    game = replace(example(), description=text, notes=notes, author="The Ferryman", portrait=teal())
    pdf = sourcebook_pdf(game, "a4", ["setting", "primer"])
    cover, *rest = pages(pdf)
    book = " ".join(rest)
    assert ("by the ferryman" in cover, b"/DCTDecode" in pdf.data) == (True, True)
    opening = 'the setting factions • the guild 5. #read("/x") $a$ 2*3*4 a b c d | e tolls *sigh*'
    assert f"{opening} how to play" in book
    assert "aside" not in book


def test_empty_and_overgrown_pieces_of_markdown_print_to_their_end():
    tall = "word " * 1500
    texts = (
        "- a\n-\n- - - - b\n\n> #\n> a\n>\n> ---\n\n- ```\n  ```\n- c\n\n| | a |\n|-|-|\n\nfinis",
        f"{tall} | b\n-|-\n{tall} finis | d",
        f"> 1. {tall} [finis](https://example.org/{'x' * 9000}) .",
    )
    game = replace(example(), notes=tuple(chapter("Odd", description=each) for each in texts))
    assert text_of(game, "setting").count("finis") == 3


def test_it_shows_traits_where_they_are_given_and_marks_set_prices():
    game = read_game((EXAMPLES / "traits.json").read_bytes())[0]
    assert "hardy (health +1). hard to put down." in text_of(game, "templates")
    assert "rank (law +1)" in text_of(game, "occupations")
    assert "venom 5 cp · 3 uses · cannot be bought" in text_of(game, "traits")
    equipment = text_of(game, "equipment")
    assert "gives venom, while wielded" in equipment
    assert (equipment.count("(set)"), "60 cp (set)" in equipment) == (1, True)


def test_costs_have_a_column_only_when_there_are_any():
    game = example()
    assert "cost" not in text_of(game, "equipment")
    costly = text_of(replace(game, gear=(replace(game.gear[0], cost=137),)), "equipment")
    assert (costly.count("cost price"), " 137 " in costly) == (1, True)


@pytest.mark.parametrize("in_use", [False, True])
def test_an_optional_rule_is_printed_only_when_it_is_in_use(in_use):
    book = text_of(example(crawl=in_use, mounted_combat=in_use), "rules")
    assert ("a turtle never moves" in book, "reining in" in book) == (in_use, in_use)


def test_armor_has_no_special_column_where_that_rule_is_off():
    books = (text_of(example(special_armor=on), "equipment") for on in (True, False))
    assert ["special" in each for each in books] == [True, False]


def test_short_chapters_share_a_page():
    assert len(pages(sourcebook_pdf(example(), "a4", ["abilities", "occupations"]))) == 2


def test_a_chapter_too_intricate_for_the_room_left_says_so(monkeypatch):
    monkeypatch.setattr(chapters, "MOST_PIECES", 100)
    notes = chapter("Maze", description="- turn\n" * 50), chapter("Exit", description="Daylight")
    book = text_of(replace(example(), notes=notes), "setting")
    assert ("turn" in book, "is left out" in book, "daylight" in book) == (False, True, True)


def test_a_download_follows_its_ticks_and_every_change_of_what_it_shows(table):
    def book(user=table.owner):
        return words(get(user, "sourcebook_pdf", table.game.pk, parts="setting"))

    first, second = add_chapters(table, "Alpha", "Omega")
    add_notes(table.game, [chapter("Treason", shared=False)], table.master)
    assert "alpha omega" in book(table.master)
    assert not {"treason", "weapons"} & set(book(table.master).split())
    swap(table, first, second)
    assert "omega alpha" in book()
    amend(first, table.master, {"description": "Salt."})
    assert "salt." in book()
    amend(second, table.master, {"shared": False})
    assert "omega" not in book()
    amend(table.game, table.master, {"author": "The Ferryman"})
    assert "by the ferryman" in book()
    refused = get(table.owner, "sourcebook_pdf", table.game.pk, picked="True")
    assert (refused.status_code, "Tick at least one part" in refused.text) == (400, True)
