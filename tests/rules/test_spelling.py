"""Measures in more than one unit."""

from fractions import Fraction as F

import pytest

from rules.kinds import Span
from rules.spelling import Refused, read_measure

INCH, POUND = F("0.0254"), F("0.45359237")


@pytest.mark.parametrize(
    "text",
    [
        "5 feet 10 inches",
        "5 Feet, 10 Inches",
        "5 feet and 10 inches",
        "5 foot 10 in",
        "5 foot 10",
        "5 ft 10",
        "5ft10in",
        "5 ft. 10 in.",
        "5'10",
        "5'10\"",
        "5'-10\"",
        "5' 10''",
        "5’10”",
        "5‘10“",
        "5′ 10″",
        "1 yd 2 ft 10 in",
    ],
)
def test_feet_and_inches(text):
    assert read_measure(text, "m") == 70 * INCH


@pytest.mark.parametrize(
    ("text", "base", "measure"),
    [
        ("5'10.5\"", "m", F("70.5") * INCH),
        ("5'10,5", "m", F("70.5") * INCH),
        ("5′ 10½″", "m", F("70.5") * INCH),
        ("5 ft 10 1/2 in", "m", F("70.5") * INCH),
        ("5 ft ½ in", "m", F("60.5") * INCH),
        ("1 m 78 cm", "m", F("1.78")),
        ("1m78", "m", F("1.78")),
        ("1 m 78.5", "m", F("1.785")),
        ("1 m 5 cm", "m", F("1.05")),
        ("11 st 4 lb", "kg", 158 * POUND),
        ("11 stone 4", "kg", 158 * POUND),
        ("2 lbs 3 oz", "kg", F(35, 16) * POUND),
        ("1 kg 500 g", "kg", F("1.5")),
        ("1'500", "m", 1500),
        ("1'500 m", "m", 1500),
        ("1e3 m", "m", 1000),
    ],
)
def test_parts_add_up_exactly(text, base, measure):
    assert read_measure(text, base) == measure


@pytest.mark.parametrize(
    ("text", "base", "cause"),
    [
        ("1 m 5", "m", "could be part of a metre, or 5 cm"),
        ("1 m ½", "m", "could be part of a metre, or 1/2 cm"),
        ("1 kg 5", "kg", "The 5 after 1 kg needs a unit"),
        ('5"10', "m", "needs a unit"),
        ("5'10'", "m", "Give each unit once"),
        ("10 in 5 ft", "m", "the largest first"),
        ("5.5 ft 3 in", "m", "Only the last part may be a fraction"),
        ("5 ft 10 lb", "m", "“lb” is not a unit that fits here"),
        ("5 ft 10 in", "kg", "“ft” is not a unit that fits here"),
        ("2 tons", "kg", "A ton may be"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(text, base, cause):
    with pytest.raises(Refused, match=cause):
        read_measure(text, base)


@pytest.mark.parametrize(
    ("text", "base", "span"),
    [
        ("5 feet 2 inches to 6 feet 1 inch", "m", (62 * INCH, 73 * INCH)),
        ("5'2\"–6'½\"", "m", (62 * INCH, F("72.5") * INCH)),
        ("5 to 6 foot 2", "m", (60 * INCH, 74 * INCH)),
        ("1 m 50 - 1 m 90", "m", (F("1.5"), F("1.9"))),
        ("9 stone to 11 st 4 lb", "kg", (126 * POUND, 158 * POUND)),
    ],
)
def test_either_end_of_a_span_may_have_parts(text, base, span):
    assert Span("Span", unit=base).read(text) == span
