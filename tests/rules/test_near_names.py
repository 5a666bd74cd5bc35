import pytest

from rules.folding import near_key


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Short Sword", "short-sword"),
        ("Healer’s Kit", "Healers kit"),
        ("Healer´s Kit", "Healer's Kit"),
        ("Épée", "Epee"),
        ("Søren", "Soren"),
        ("AK-47", "AK 47"),
        ("Ring −1", "Ring (-1)"),
        ("Ring +1", "Ring+1"),
        ("Ξίφος", "ξιφος"),
        ("Длинный меч", "длинный-меч"),
    ],
)
def test_names_are_near_but_for_spaces_punctuation_and_accents(one, other):
    assert near_key(one) == near_key(other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ring +1", "Ring -1"),
        ("Ring -1", "Ring 1"),
        ("Ring +1", "Ring +2"),
        ("Rope 1.5 m", "Rope 15 m"),
        ("Bolt ½", "Bolt 12"),
        ("Mark 1 1", "Mark 11"),
        ("Laser", "Laser+"),
        ("Меч", "Лук"),
        ("Бой", "Бои"),
        ("かき", "かぎ"),
        ("剣", "槍"),
        ("ไม้", "ไม่"),
        ("???", "!!!"),
        ("⚔", "🛡"),
    ],
)
def test_numbers_signs_and_other_scripts_keep_names_apart(one, other):
    assert near_key(one) != near_key(other)
