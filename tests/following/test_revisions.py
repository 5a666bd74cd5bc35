from hypothesis import given, settings
from hypothesis import strategies as st

from characters.display.revisions import compared

TEXTS = st.lists(st.sampled_from(["salt", "road", " ", " ", ". ", "\n", "!"]), max_size=14)


def marked(pieces):
    return [each.text.strip() for each in pieces if each.marked]


@settings(derandomize=True, deadline=None)
@given(TEXTS.map("".join), TEXTS.map("".join))
def test_short_texts_lose_nothing(old, new):
    for text, pieces in zip((old, new), compared(old, new), strict=True):
        shown = "".join(each.text for each in pieces)
        assert shown == text or "…" in shown


def test_changes_far_apart_in_a_chapter_are_each_found():
    middle = " ".join(f"Mile {n} is dry." for n in range(1200))
    before, after = compared(f"Nine carts. {middle} Old king.", f"Ten carts. {middle} No king.")
    assert (marked(before), marked(after)) == (["Nine", "Old"], ["Ten", "No"])
    assert sum(len(each.text) for each in after) < 200


def test_a_text_that_is_written_anew_is_shown_plainly():
    old, new = "A stout stick, and a plain one.", "Forged at Brine for the guild and its guards."
    assert compared(old, new) == ([(old, False)], [(new, False)])
