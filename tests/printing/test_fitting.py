from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from characters.printing import fitting
from characters.printing.sourcebook import sourcebook_pdf
from rules.spelling import Refused
from tests.printing.samples import example, pages


def test_text_within_the_limit_is_left_alone():
    parts = [{"name": "Wren", "story": "a" * 1_999_996, "portrait": "b" * 3_000_000}]
    assert fitting.fitted(parts) == parts


@given(st.lists(st.integers(0, 1_500_000), max_size=8))
def test_the_longest_passages_give_way_and_say_so(lengths):
    texts = ["a" * each for each in lengths]
    fitted = fitting.fitted(texts)
    assert sum(map(len, fitted)) <= 2_000_000
    for before, after in zip(texts, fitted, strict=True):
        assert after == before or (after.endswith("too much text.]") and len(before) > 150_000)


def test_line_breaks_count_for_the_room_that_they_take():
    assert fitting.fitted(["a\n" * 30_000]) == [" ".join("a" * 30_000)]


def test_too_many_short_passages_are_refused():
    with pytest.raises(Refused, match="at most 2,000,000 letters"):
        fitting.fitted(["a" * 200] * 10_001)


def test_a_sourcebook_with_too_much_text_keeps_every_entry(monkeypatch):
    monkeypatch.setattr(fitting, "MOST_LETTERS", 100_000)
    game = example()
    wordy = [
        replace(game.occupations[0], name=f"Bard {n}", description="la " * 1600) for n in range(30)
    ]
    book = " ".join(pages(sourcebook_pdf(replace(game, occupations=tuple(wordy)), "a4")))
    assert all(f"bard {n}" in book for n in range(30))
    assert "cut short" in book
