"""Printing numbers, and values with their working."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import numbers
from rules.equipment import Weapon
from rules.explain import ROUND_UP, Term, Value, at_least, at_most, over, times
from rules.spelling import read_measure


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (None, "None"),
        (0, "0"),
        (-3, "−3"),
        (F(1, 2), "½"),
        (F(-7, 3), "−2⅓"),
        (F(28269, 1000), "28.269"),
        (F(1, 7), "1/7"),
        (F(8, 7), "1 1/7"),
        (F(100, 101), "≈0.99"),
        (F(-100, 101), "≈−0.99"),
    ],
)
def test_a_number_is_shown_exactly_or_marked_as_rounded(number, text):
    assert numbers.show(number) == text


@pytest.mark.parametrize(
    ("number", "unit", "text"),
    [
        (0, "kg", "0 kg"),
        (F(999, 1000), "kg", "999 g"),
        (1, "kg", "1 kg"),
        (F(3, 2), "kg", "1.5 kg"),
        (F(4, 3), "kg", "1⅓ kg"),
        (999, "kg", "999 kg"),
        (1000, "kg", "1 t"),
        (F(7, 4), "m", "1.75 m"),
        (F(2, 3), "s", "⅔ s"),
        (None, "m", "None"),
        (F("4.755"), "kg", "4.8 kg"),
        (F("4.28"), "kg", "4.3 kg"),
        (F("1.25"), "kg", "1.3 kg"),
        (F(1, 3), "kg", "333 g"),
        (F(1, 10**20), "kg", "0.00000000000000001 g"),
        (1_234_567, "kg", "1230 t"),
        (F("10.6077711"), "kg", "10.6 kg"),
        (F("0.45359237"), "kg", "454 g"),
        (F("0.9997"), "kg", "1 kg"),
        (F("0.00000001234"), "kg", "0.0000123 g"),
        (4321, "kg", "4.3 t"),
        (F("1.8288"), "m", "1.83 m"),
        (F("-0.3048"), "m", "−0.305 m"),
        (F("1609.344"), "m", "1609 m"),
        (F(20, 31), "s", "0.645 s"),
        (F(20, 31), "turns", "20/31 turns"),
    ],
)
def test_a_measure_is_shown_in_a_fitting_unit(number, unit, text):
    assert numbers.show_in(number, unit) == text


@pytest.mark.parametrize(
    ("mass", "limit", "texts"),
    [
        ("10.04", "10", ("10.04 kg", "10 kg")),
        ("9.9996", "10", ("9.9996 kg", "10 kg")),
        ("3.6449", "3.6", ("3.64 kg", "3.6 kg")),
        ("12.881", "90/7", ("12.88 kg", "12.86 kg")),
        ("13.6077711", "13.6077711", ("13.6 kg", "13.6 kg")),
        ("4.755", "10", ("4.8 kg", "10 kg")),
    ],
)
def test_a_mass_is_not_rounded_onto_its_limit(mass, limit, texts):
    assert numbers.show_masses(F(mass), F(limit)) == texts


@given(st.fractions(F(1, 100), 2000, max_denominator=10**4), st.integers(-999, 999))
def test_a_mass_and_its_limit_read_in_their_true_order(limit, millionths):
    mass = limit * (1 + F(millionths, 10**5))
    shown, allowed = (read_measure(text, "kg") for text in numbers.show_masses(mass, limit))
    assert (shown < allowed, shown > allowed) == (mass < limit, mass > limit)


def test_a_working_has_every_figure_and_a_change_is_told_as_snapshots_keep_it():
    assert numbers.show_exact(F("13.6077711"), "kg") == "13.6077711 kg"
    assert numbers.show_exact(F(20, 31), "s") == "20/31 s"
    assert numbers.show_fine(F("13.6077711"), "kg") == "≈13.608 kg"
    assert numbers.show_fine(F("4.755"), "kg") == "4.755 kg"


def test_a_price_is_worked_from_the_reach_that_it_names():
    yard = Weapon(name="Rod", reach=F("0.9144")).plain_price.terms[0]
    assert (yard.label, yard.amount) == ("Reach 0.9144 m", F("1.8288"))


def test_only_a_number_above_0_gets_a_plus():
    assert [numbers.signed(n) for n in (2, 0, -2, None)] == ["+2", "0", "−2", "None"]


def test_json_has_integers_fractions_as_text_and_null():
    assert [numbers.to_json(n) for n in (F(4, 2), F(-7, 2), None)] == [2, "-7/2", None]


def test_json_takes_a_fraction_of_any_length():
    assert numbers.to_json(F(1, 10**5000)) == "1/1" + "0" * 5000


def test_plain_text_is_ascii_and_exact():
    assert [numbers.plain(n) for n in (-2, F(1, 8), F(-1, 3))] == ["-2", "0.125", "-1/3"]


def test_a_chance_is_never_rounded_to_impossible_or_certain():
    chances = (0, F(1, 1000), F(5, 12), F(999, 1000), 1)
    assert [numbers.percent(n) for n in chances] == ["0%", "<1%", "42%", ">99%", "100%"]


def test_nouns_agree_with_their_count():
    assert [numbers.count(n, "turn") for n in (0, 1, 2)] == ["0 turns", "1 turn", "2 turns"]


def test_three_thirds_make_a_whole_number():
    number = Value("load", [Term("Third", F(1, 3))] * 3).number
    assert (number, type(number)) == (1, int)


def test_terms_apply_in_order():
    terms = [Term("", 2), Term("", F(1, 2)), times("", 3), over("", 2), ROUND_UP, Term("", -1)]
    assert Value("load", terms).number == 3


def test_a_limit_or_rounding_is_listed_only_when_it_bites():
    value = Value("load", [Term("", 5), ROUND_UP, at_least(0), times("", 1), at_most(3)])
    assert (value.number, [term.step for term in value.terms]) == (3, ["+", "×", "at most"])
