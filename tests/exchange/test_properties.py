"""Round trips of any catalogue, and arbitrary input at every reader."""

import json
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import jsonschema
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from characters.exchange.export import FORMATS, write_list
from rules.equipment import ITEM_TYPES, Gear
from rules.gamefile.reader import read_game
from rules.gamefile.schema import game_schema
from rules.gamefile.text import BadFile
from rules.gamefile.writer import write_game
from rules.kinds import Amount, Choice, Choices, Count, Flag, Text
from rules.names import name_key
from rules.numbers import exact, plain
from rules.parts import Refs, kinds_of
from rules.report import game_report
from rules.ruleset import Ruleset
from rules.spelling import LARGEST, Refused, read_measure, read_number
from rules.traits import Trait
from tests.exchange.samples import GAME, WEAPONS, example, plan, workbook

quick = settings(max_examples=60, deadline=None, derandomize=True, phases=[Phase.generate])
thorough = settings(quick, max_examples=400)
OPEN = replace(GAME, characters=(), rules=Ruleset.of(fractions=True, max_sharpness=None))
TRAITS = tuple(Trait(name=name, points=2) for name in ("Keen", 'Hot, "very"', "=x", "None", "'a"))
EMPTY = replace(OPEN, weapons=(), armor=(), gear=(Gear(name="Sling stone"),), traits=TRAITS)
SCHEMA = jsonschema.Draft202012Validator(game_schema())
TEXTS = st.text(max_size=20) | st.text("=+-@'\",;|\t\n _x0A1é`", max_size=8)
NUMBERISH = st.text("0123456789.,/ +-−e½²٣'\"kgmlbft%", max_size=14) | st.text(max_size=40)


def values_of(kind):
    if isinstance(kind, Text):
        values = TEXTS.map(Text("", long=kind.long).read).filter(lambda t: t or not kind.required)
    elif isinstance(kind, Flag):
        values = st.booleans()
    elif isinstance(kind, Choices):
        values = st.lists(st.sampled_from(list(kind.options)), max_size=kind.most).map(kind.read)
    elif isinstance(kind, Choice):
        values = st.sampled_from(list(kind.options))
    elif isinstance(kind, Amount):
        most = 1 if isinstance(kind, Count) else 10**6
        values = st.fractions(kind.least, kind.most or LARGEST, max_denominator=most).map(exact)
    elif isinstance(kind, Refs):
        values = st.lists(st.sampled_from(list(EMPTY.trait)), unique=True, max_size=3).map(tuple)
    else:
        values = st.sampled_from(list(EMPTY.item if kind.gear_only else GAME.ability))
    return st.none() | values if kind.null else values


@st.composite
def catalogues(draw):
    kind = draw(st.sampled_from(list(ITEM_TYPES)))
    fields = {name: values_of(each) for name, each in kinds_of(ITEM_TYPES[kind]).items()}
    items = st.builds(ITEM_TYPES[kind], **fields)
    listed = draw(st.lists(items, min_size=1, max_size=3, unique_by=lambda i: name_key(i.name)))
    return kind, replace(EMPTY, **{kind: tuple(listed)})


@settings(quick, max_examples=150)
@given(catalogues(), st.sampled_from(list(FORMATS)), st.booleans())
def test_any_list_comes_back_from_its_export(catalogue, format, guessing):
    kind, game = catalogue
    made = plan(write_list(game, kind, format), kind, EMPTY, guessing=guessing)
    assert made.errors == []
    assert all(question.is_plain for question in made.questions.values())
    assert set(made.added) == set(getattr(game, kind))


PRICES = st.sampled_from(["", "1", "7", "100", "700", "200 CP", "dear"])
CELLS = {
    "name": st.sampled_from(["Cart", "cart", "Tent", "Smith's kit", "Smith’s kit", "Total", "Awl"]),
    "points": PRICES.filter(lambda cell: cell != "dear"),
    "CP": PRICES,
    "mass": st.sampled_from(["", "-", "2", "1/3", "3 lb"]),
    "retired": st.sampled_from(["", "yes"]),
}
SHELF = (Gear(name="Cart", points=1), Gear(name="Tent", points=7), Gear(name="Smith's kit"))


@st.composite
def gear_lists(draw):
    others = st.lists(st.sampled_from(list(CELLS)[1:]), unique=True)
    headings = draw(others.flatmap(lambda each: st.permutations(["name", *each])))
    row = st.fixed_dictionaries({heading: CELLS[heading] for heading in headings})
    rows = draw(st.lists(row, min_size=1, max_size=4, unique_by=lambda r: name_key(r["name"])))
    return "\n".join(map(",".join, [headings, *([r[each] for each in headings] for r in rows)]))


def imported(data, kind, game):
    made = plan(data, kind, game)
    assert made.errors == []
    new = dict(made.changed)
    items = (*(new.get(each, each) for each in getattr(game, kind)), *made.added)
    return replace(game, **{kind: items})


@thorough
@given(gear_lists(), st.sampled_from([1, 100]))
def test_importing_any_list_of_gear_again_changes_nothing(text, cp_unit):
    once = imported(text, "gear", replace(EMPTY, gear=SHELF, rules=Ruleset.of(cp_unit=cp_unit)))
    assert imported(text, "gear", once) == once


@quick
@given(catalogues(), st.sampled_from(list(FORMATS)))
def test_importing_any_export_again_changes_nothing(catalogue, format):
    kind, game = catalogue
    data = write_list(game, kind, format)
    once = imported(data, kind, EMPTY)
    assert imported(data, kind, once) == once


@quick
@given(catalogues())
def test_any_catalogue_comes_back_from_a_game_file_that_fits_the_schema(catalogue):
    _, game = catalogue
    assert read_game(write_game(game)) == (game, [])
    SCHEMA.validate(json.loads(write_game(game)))


@thorough
@given(st.fractions(-LARGEST, LARGEST, max_denominator=10**9))
def test_any_number_comes_back_from_its_spellings(number):
    assert read_number(plain(number)) == read_number(Amount("").typed(number)) == number


@thorough
@given(NUMBERISH, st.sampled_from(["", "kg", "m", "s", "%"]))
def test_any_text_is_an_exact_number_in_range_or_refused(text, unit):
    with suppress(Refused):
        number = read_measure(text, unit) if unit else read_number(text)
        assert type(number) in (int, Fraction)
        assert abs(number) <= LARGEST


def spliced(data, at, junk):
    at %= len(data)
    return data[:at] + junk + data[at + len(junk) :]


@thorough
@given(
    st.sampled_from([WEAPONS.encode(), b"name,special,mass\nA,,\n", workbook(["name"], ["A"])]),
    st.integers(0, 5000),
    st.binary(max_size=8) | NUMBERISH.map(str.encode),
    st.booleans(),
)
def test_any_damage_to_a_list_gives_a_plan_that_can_be_stored_or_errors(data, at, junk, preview):
    made = plan(spliced(data, at, junk), game=EMPTY, guessing=preview, skip=preview)
    game = replace(EMPTY, weapons=tuple(made.added))
    assert made.errors or read_game(write_game(game))[0] == game


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 20) | st.floats() | NUMBERISH,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=3,
)


@thorough
@given(st.integers(0, 10_000), JSON)
def test_any_value_anywhere_in_a_game_file_is_refused_or_round_trips(at, value):
    data = example()
    spots = list(places(data))
    holder, key = spots[at % len(spots)]
    holder[key] = value
    with suppress(BadFile):
        game = read_game(json.dumps(data))[0]
        data = write_game(game)
    if isinstance(data, str):
        again = read_game(data)[0]
        assert (write_game(again), game_report(again)) == (data, game_report(game))


@thorough
@given(st.binary(max_size=30) | st.text('{}[]":,\\1e- \n', max_size=30))
def test_any_bytes_get_a_message(data):
    try:
        read_game(data)
    except BadFile as bad:
        message = str(bad)
    assert message
