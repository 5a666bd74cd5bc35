import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.web.search import matching

NAMES = [
    "Broadsword", "Sword belt", "Sword", "Maul", "Chain mail", "Healer's kit", "Jäger", "Søren",
    "Łucja", "Straße", "Æthel", "One-handed Weapons", "Leather armor", "Goblin 2", "Goblin 12",
    "Goblin 21", "Ёжик", "Οδυσσεύς", "日本刀", "तलवार", "검사", "Işık", "100% wool", "Smaug 🐉",
]  # fmt: skip


def find(query, names=NAMES):
    return matching(query, {name: name for name in names})


@pytest.mark.parametrize(
    ("query", "name"),
    [
        *((query, "Healer's kit") for query in ("Healer’s", "healers kit", "KIT heal", "healer k")),
        *((query, "Jäger") for query in ("jager", "JÄGER", "Ja\u0308ger", "jaeger")),
        *((query, "One-handed Weapons") for query in ("one handed", "onehanded", "one–handed")),
        ("soren", "Søren"),
        ("lucja", "Łucja"),
        ("strasse", "Straße"),
        ("aethel", "Æthel"),
        ("isik", "Işık"),
        ("ежик", "Ёжик"),
        ("ΟΔΥΣΣΕΥΣ", "Οδυσσεύς"),
        ("刀", "日本刀"),
        ("तलव", "तलवार"),
        ("거", "검사"),
        ("%", "100% wool"),
        ("🐉", "Smaug 🐉"),
        ("broad sword", "Broadsword"),
    ],
)
def test_a_name_is_found_however_it_is_typed(query, name):
    assert find(query) == [name]


@pytest.mark.parametrize("query", ["laether", "lether", "leatther", "leathor", "armour", "leaht"])
def test_a_small_typo_is_forgiven(query):
    assert find(query) == ["Leather armor"]


@pytest.mark.parametrize("query", ["laethor", "zz", "goblin 3", "goblin 122", "sword zzz", ".*"])
def test_two_typos_a_wrong_number_or_a_missing_word_find_nothing(query):
    assert find(query) == []


def test_near_misses_are_offered_only_where_nothing_is_exact():
    assert find("mail") == ["Chain mail"]
    assert find("mail", ["Maul", "Rope"]) == ["Maul"]
    assert find("mail shrit", ["Maul shirt", "Mail shirt"]) == ["Mail shirt"]


def test_the_whole_name_comes_first_then_a_word_then_part_of_one():
    assert find("sword") == ["Sword", "Sword belt", "Broadsword"]
    assert find("swrod") == ["Sword belt", "Sword", "Broadsword"]
    assert find("goblin 2") == ["Goblin 2", "Goblin 21", "Goblin 12"]


def test_a_name_counts_for_more_than_the_lines_after_it():
    assert matching("elf", {1: "Wren\nElf", 2: "Elfrida\nHuman", 3: "Ash\nElf"}) == [2, 1, 3]


def test_an_empty_search_keeps_everything_in_its_order():
    assert find("") == find("  ") == NAMES


@given(st.text(max_size=30), st.text(max_size=30))
def test_any_name_finds_itself(name, other):
    assert name in find(name, [other, name])


@pytest.mark.parametrize("word", ["axe", "mace", "sword", "halberd", "crossbow"])
def test_a_slip_is_forgiven_at_every_place_in_a_word(word):
    for place, letter in enumerate(word):
        head, tail = word[:place], word[place + 1 :]
        swapped = head + tail[:1] + letter + tail[1:]
        for typed in (f"{head}q{tail}", f"{head}q{letter}{tail}", swapped):
            assert find(typed, [word, "zzz"]) == [word], typed


def test_a_search_reads_the_first_hundred_letters_of_a_query():
    assert find("rope" + " " * 96 + "z" * 4000, ["Rope", "Sword"]) == ["Rope"]
