"""What a suggested build promises, in any game."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.equipment import Armor, Weapon
from rules.load import shots_left
from rules.parts import Part, kinds_of
from rules.scale import triangle
from rules.sheet import make_sheet
from rules.spelling import Refused
from rules.suggest.builds import AIMS, OverBudget, equip, natural_aim, suggest
from rules.suggest.requirements import levels_needed
from tests.rules.strategies import games, likely_games

aims, seeds = st.sampled_from(list(AIMS)), st.integers(-5, 10**6)
HALVES = [Fraction(n, 2) for n in range(1, 17)]


def suggested(game, aim, seed, budget=None):
    try:
        return suggest(game, game.characters[0], aim, seed, budget)
    except Refused:
        return None


def may_hold(sheet, name, levels):
    rating, rules = sheet.ratings[name], sheet.rules
    ability, limit = rating.ability, rating.inborn and rating.inborn.limit
    return (
        rating.available
        and not ability.disability
        and levels <= rules.max_level
        and (limit is None or levels <= limit)
        and levels in (ability.allowed_levels or [levels])
        and (rules.fractions or levels.denominator == 1)
    )


def price_of(sheet, levels):
    return sum(triangle(n) - triangle(sheet.ratings[name].levels) for name, n in levels.items())


def least_price(sheet, occupations):
    """By trying every ability for every minimum. None if nothing meets them."""

    def ways(requirement):
        for name in requirement.any_of:
            rating = sheet.ratings[name]
            enough = (
                n
                for n in HALVES
                if may_hold(sheet, name, n)
                and rating.modifier.number + n - rating.levels >= requirement.level
            )
            if levels := next(enough, None):
                yield name, levels

    requires = (each for name in occupations for each in sheet.game.occupation[name].requires)
    unmet = [list(ways(each)) for each in requires if not each.is_met(sheet.ratings)]
    return min((price_of(sheet, dict(sorted(each))) for each in product(*unmet)), default=None)


def least_total(game):
    """What the cheapest character that holds enough occupations costs, if there is one."""
    (character,) = game.characters
    sheet = make_sheet(game, character)

    def is_open(job):
        return (job.starting or character.earned) and job.templates in ((), ("Beast",))

    if not all(is_open(game.occupation[name]) for name in character.occupations):
        return None
    others = [
        job.name
        for job in game.occupations
        if is_open(job) and not (job.retired or job.name in character.occupations)
        if not any(job.objections(game.rules))
    ]
    missing = max(0, game.rules.min_occupations - len(character.occupations))
    prices = []
    for more in combinations(others, missing):
        held = (*character.occupations, *more)
        after = make_sheet(game, replace(character, occupations=held))
        if "equipment_allowance" not in {code for code, _ in problems(after) - problems(sheet)}:
            prices.append(least_price(sheet, held))
    return min((sheet.cp.total.number + n for n in prices if n is not None), default=None)


def problems(sheet):
    return {(problem.code, problem.about) for problem in sheet.problems}


def check_equipment(before, after, funds):
    kept = len(before.character.inventory)
    assert all(a is b for a, b in zip(before.character.inventory, after.character.inventory))  # noqa: B905
    new = after.holdings[kept:]
    weapons = [held for held in new if isinstance(held.item, Weapon)]
    armor = [held for held in new if isinstance(held.item, Armor)]
    assert len(weapons) <= 2
    assert len(armor) <= 3
    needed = {getattr(attack.weapon, "ammunition", None) for attack in after.attacks}
    shots = [held for held in new if held.item.name in needed]
    assert len(new) == len(weapons) + len(armor) + len(shots)
    assert not any(held.item.retired for held in new)
    assert all(held.quantity <= (12 if held in shots else 1) for held in new)
    assert all(shots_left(held.item, after.holdings) != 0 for held in weapons)
    assert all(held.state == "worn" for held in armor)
    assert after.body.hands or not (weapons or any(held.item.hands for held in armor))
    assert list(after.character.clashes()) == []
    for attack in after.attacks[len(after.attacks) - len(weapons) :]:
        assert attack.usability.grade in ("easy", "difficult")
    if new:
        assert after.allowance_spent.number <= (
            funds if after.allowance is None else after.allowance
        )
    unladen = make_sheet(after.game, replace(after.character, inventory=before.character.inventory))
    assert after.effective_speed.number >= unladen.effective_speed.number
    if unladen.stride.number or not after.stride.number:  # A stride of 0 moves 1 m at any speed.
        moves = zip(after.movement, unladen.movement, strict=True)
        assert all((now.number or 0) >= (was.number or 0) for now, was in moves)

    assert problems(after) <= problems(before)
    was = {(each.code, each.about): each.excess for each in before.problems}
    assert all((each.excess or 0) <= (was[each.code, each.about] or 0) for each in after.problems)
    return [held.item for held in weapons]


def check_build(game, aim, seed, budget=None):
    if not (done := suggested(game, aim, seed, budget)):
        return None
    (old,), new, rules = game.characters, done.character, game.rules
    before, after = make_sheet(game, old), make_sheet(game, new)
    if budget is None or (not old.npc and budget > rules.budget):
        budget = rules.budget

    added_to = ("abilities", "occupations", "traits", "inventory")
    assert replace(new, **{name: getattr(old, name) for name in added_to}) == old
    assert new.traits == old.traits or (not old.traits and len(new.traits) == 1)
    assert old.abilities.keys() <= new.abilities.keys()
    for name, levels in new.abilities.items():
        if levels != old.abilities.get(name):
            assert levels > old.abilities.get(name, 0)
            assert may_hold(after, name, levels)

    assert new.occupations[: len(old.occupations)] == old.occupations
    assert len({*new.occupations}) == max(len(old.occupations), rules.min_occupations)
    assert not any(game.occupation[n].retired for n in new.occupations[len(old.occupations) :])
    assert "occupation_requirement" not in {code for code, _ in problems(after)}

    left = budget + old.earned - after.cp.total.number
    assert left >= 0
    for name, rating in after.ratings.items():
        if (step := rating.next_level) and may_hold(after, name, step):
            assert rating.price_of_reaching(step) > left

    weapons = check_equipment(before, after, budget)
    assert done.notes or any(isinstance(held.item, Weapon) for held in after.holdings)
    return before, after, weapons, budget


@settings(max_examples=400)
@given(likely_games, aims, seeds, st.none() | st.integers(-20, 120))
def test_a_build_keeps_every_promise(game, aim, seed, budget):
    if checked := check_build(game, aim, seed, budget):
        before, after, weapons, budget = checked
        least = least_price(before, after.character.occupations)
        spare = budget + before.character.earned - before.cp.total.number - least
        for weapon in weapons:
            rating = after.ratings.get(weapon.ability)
            if rating and not rating.levels and spare > 20:
                assert not any(may_hold(after, weapon.ability, n) for n in HALVES[:10])


@settings(max_examples=40)
@given(games, aims, seeds)
def test_it_keeps_them_at_the_ends_of_every_range(game, aim, seed):
    check_build(game, aim, seed)
    check_build(replace(game, rules=replace(game.rules, budget=10**9)), aim, seed)


@settings(max_examples=200)
@given(likely_games, aims, seeds)
def test_it_refuses_only_when_no_build_is_legal_and_then_names_the_least(game, aim, seed):
    (character,), least = game.characters, least_total(game)
    try:
        suggest(game, character, aim, seed)
        refusal = None
    except Refused as refused:
        refusal = refused
    if least is not None and least > game.rules.budget + character.earned:
        assert isinstance(refusal, OverBudget)
        assert f"The least it takes is {game.rules.show_cp(least)}," in str(refusal)
    else:
        assert (refusal is None) == (least is not None)


@settings(max_examples=200)
@given(likely_games)
def test_the_levels_needed_are_the_cheapest_that_meet_every_minimum(game):
    sheet, jobs = make_sheet(game, game.characters[0]), [job.name for job in game.occupations[:3]]
    levels, least = levels_needed(sheet, jobs), least_price(sheet, jobs)
    assert (None if levels is None else price_of(sheet, levels)) == least
    if levels is not None:
        assert all(may_hold(sheet, name, n) for name, n in levels.items())
        bought = replace(sheet.character, abilities={**sheet.character.abilities, **levels})
        assert least_price(make_sheet(game, bought), jobs) == 0


@settings(max_examples=200)
@given(likely_games, aims, seeds)
def test_equipping_adds_only_equipment_and_only_once(game, aim, seed):
    (old,) = game.characters
    new = equip(game, old, aim, seed).character
    assert replace(new, inventory=old.inventory) == old
    check_equipment(make_sheet(game, old), make_sheet(game, new), game.rules.budget)
    again = equip(game, new, aim, seed + 1)
    assert (again.character, bool(again.notes)) == (new, True)


def renamed(value):
    """With new names, which also sort the other way."""
    if isinstance(value, Part):
        return replace(
            value, **{key: renamed(getattr(value, key)) for key in kinds_of(type(value))}
        )
    if isinstance(value, tuple):
        return tuple(map(renamed, value))
    if isinstance(value, dict):
        return {renamed(key): each for key, each in value.items()}
    if isinstance(value, str) and value[:1].isupper():
        return "".join(chr(0x4F00 - ord(letter)) for letter in value)
    return value


@settings(max_examples=100)
@given(likely_games, aims, seeds)
def test_the_same_seed_gives_the_same_character_whatever_things_are_called(game, aim, seed):
    other = renamed(game)
    one, two = suggested(game, aim, seed), suggested(other, aim, seed)
    assert (one and renamed(one.character)) == (two and two.character)
    assert natural_aim(game, game.characters[0]) == natural_aim(other, other.characters[0])
