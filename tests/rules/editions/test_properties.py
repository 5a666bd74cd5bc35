from dataclasses import replace
from itertools import count
from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.editions.lines import THEIRS
from rules.editions.matching import is_away
from rules.editions.places import by_place, placed, referring
from tests.rules.editions.edits import START, applied, random_edit
from tests.rules.editions.promises import Promises, contents, random_answers, values_of
from tests.rules.editions.sides import Table

SEEDS = st.integers(0, 10**9)
EDITIONS = 4


def _edited(game, chance, keys, most=8):
    for _ in range(chance.randint(0, most)):
        game = applied(game, random_edit(game, chance), next(keys))
    return game


def _editions(chance):
    """Now and then a chapter that was taken out comes back, under its old key."""
    keys, whole = (f"new{n}" for n in count()), START
    for _ in range(EDITIONS):
        whole = _edited(whole, chance, keys)
        yield replace(whole, notes=whole.chapters)


@settings(max_examples=150)
@given(SEEDS)
def test_both_sides_are_edited_through_several_editions(seed):
    chance, table = Random(seed), Table(START)
    for edition in _editions(chance):
        table.game = _edited(table.game, chance, table.keys)
        last, before = table.last, (table.game, table.links)
        answers = random_answers(table.plan(edition).lines, chance)
        lines = table.take(edition, answers)
        Promises(last, edition, before, (table.game, table.links), lines, answers).check()

        again = table.plan(edition, usual=THEIRS)
        assert (again.lines, again.links) == ([], table.links)
        assert contents(again.game) == contents(table.game)


def _as_the_author_has_them(table):
    """What is on offer, by the author's places. A retired entry may keep a name or a role."""
    places = {own: place for place, own in table.links.items()}
    parts = {places[own]: referring(each, places) for own, each in placed(table.game).items()}
    return {place: values_of(each) for place, each in parts.items() if not is_away(each)}


@given(SEEDS)
def test_a_game_that_changes_nothing_has_each_edition_whether_or_not_it_skips_some(seed):
    editions, stepping, skipping = list(_editions(Random(seed))), Table(START), Table(START)
    lines = [line for edition in editions for line in stepping.take(edition)]
    lines += skipping.take(editions[-1])
    # What its author has removed may be in the way of a name or a role, or have been made anew.
    assume(not any(line.clashes or line.notes for line in lines))
    assume(all(place in stepping.links for each in editions for place, _ in by_place(each)))
    wanted = _as_the_author_has_them(Table(editions[-1]))
    for table in (stepping, skipping):
        assert _as_the_author_has_them(table) == wanted
        assert table.game.rules == editions[-1].rules
    assert skipping.game.chapters == editions[-1].chapters
