import json
from fractions import Fraction
from math import ceil, floor

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules import advice, turns
from rules.explain import Value
from rules.kinds import Amount
from rules.numbers import add_up, exact, show_in
from rules.report import game_report
from rules.scale import level_for, triangle
from rules.sheet import make_sheet
from tests.rules.strategies import carrying_more, games

on_games = settings(max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
fractions = st.fractions(-(10**9), 10**9, max_denominator=10**6)
levels = fractions.map(exact)


def only_sheet(game):
    return make_sheet(game, game.characters[0])


def values_on(sheet):
    groups = [
        *(vars(sheet).values(), vars(sheet.body).values(), sheet.cp, sheet.movement),
        *(sheet.condition, sheet.durations or (), *sheet.attacks, *sheet.ratings.values()),
        [sheet.game.price_of(held.item) for held in sheet.holdings],
    ]
    return [value for group in groups for value in group if isinstance(value, Value)]


def by_hand(terms):
    total = Fraction(0)
    for _, amount, step, _ in terms:
        total = {
            "+": total + amount,
            "×": total * amount,
            "÷": amount and Fraction(total) / amount,
            "at least": max(total, amount),
            "at most": min(total, amount),
            "set to": amount,
            "rounded up": ceil(total),
            "rounded down": floor(total),
        }[step]
    return total


@on_games
@given(games)
def test_the_terms_add_up_to_the_value_exactly(game):
    values = values_on(only_sheet(game))
    assert len(values) > 25
    for value in values:
        assert type(value.number) is (int if value.number == floor(value.number) else Fraction)
        assert value.number == by_hand(value.terms)


@on_games
@given(games, st.fractions(0, 20_000, max_denominator=1000))
def test_more_load_never_speeds_one_up(game, mass):
    def speeds(sheet):
        rates = [attack.attacks for attack in sheet.attacks]
        return [
            v.number or 0 for v in (sheet.effective_speed, sheet.actions, *sheet.movement, *rates)
        ]

    light, heavy = speeds(only_sheet(game)), speeds(only_sheet(carrying_more(game, mass)))
    assert all(after <= before for before, after in zip(light, heavy, strict=True))


@on_games
@given(games)
def test_any_storable_game_gives_a_sheet_with_words_and_advice(game):
    sheet = only_sheet(game)
    assert json.loads(json.dumps(game_report(game)))["characters"][0]["name"] == "Ada"
    words = [problem.message for problem in sheet.problems] + list(advice.oddities(sheet))
    words += [show_in(value.number, value.unit) for value in values_on(sheet)]
    assert all(words)
    assert (advice.most_carried(sheet).number or 0) >= 0
    assert all(advice.fit(sheet, item).mass >= 0 for item in game.item.values())
    degree = turns.damage_degree(sheet.health.number, sheet.character.stun, game.rules)
    assert 0 <= (degree or 0) <= 1


@given(levels)
def test_the_scales_inverse_undoes_it(number):
    assert level_for(triangle(number)) == triangle(level_for(number)) == number


@given(levels, levels)
def test_a_higher_level_always_costs_more(one, other):
    assert (one < other) == (triangle(one) < triangle(other))


@given(st.integers(), st.lists(fractions))
def test_the_quick_sum_is_the_sum(whole, parts):
    assert add_up(whole, parts) == whole + sum(parts)


@given(levels, st.sampled_from(["", "kg", "m"]))
def test_a_number_put_in_a_field_reads_back_exactly(number, unit):
    kind = Amount("Any", least=None, unit=unit)
    assert kind.read(kind.typed(number)) == number
