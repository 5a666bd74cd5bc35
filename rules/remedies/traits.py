"""Remedies that buy a trait, or give one up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from rules.at_work import purchase_price
from rules.names import capital
from rules.numbers import Number
from rules.problems import Problem
from rules.remedies import choices, equipment, levels
from rules.remedies.remedy import Remedy, enough, naming, priced
from rules.sheet import Sheet, make_sheet
from rules.suggest.occupations import obstacle
from rules.suggest.traits import on_offer

MOST_TRIED = 3  # traits for one occupation, since each takes a sheet
Remedies = Callable[[Sheet, Problem], Iterator[Remedy]]


def _prices(sheet: Sheet) -> dict[str, Number]:
    game, character = sheet.game, sheet.character
    return {name: purchase_price(game, character, game.trait[name]) for name in character.traits}


def _without(sheet: Sheet, names: Sequence[str]) -> Remedy:
    kept = tuple(name for name in sheet.character.traits if name not in names)
    price = -sum(map(_prices(sheet).__getitem__, names))
    words = priced(sheet, f"Give up {naming(names)}", price)
    return Remedy(words, replace(sheet.character, traits=kept))


def drop(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    yield _without(sheet, [problem.about])


def _remaining(sheet: Sheet, problem: Problem) -> Problem | None:
    return next((each for each in sheet.problems if each.code == problem.code), None)


def _beside(
    others: Remedies, sheet: Sheet, problem: Problem, worth: Mapping[str, Number]
) -> Iterator[Remedy]:
    """The other remedies, and giving up traits, which are each `worth` so much of the excess.

    If neither is enough alone, it takes both.
    """
    found = list(others(sheet, problem))
    if not worth:
        yield from found
        return
    found = [r for r in found if not _remaining(make_sheet(sheet.game, r.character), problem)]
    yield from found
    if names := enough(list(worth), worth.__getitem__, problem.excess or 0):
        yield _without(sheet, names)
    elif not found:
        first = _without(sheet, list(worth))
        after = make_sheet(sheet.game, first.character)
        if rest := _remaining(after, problem):
            for then in others(after, rest):
                yield then._replace(label=f"{first.label}. {then.label}")
        else:
            yield first


def economize(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    paid = {name: price for name, price in _prices(sheet).items() if price > 0}
    return _beside(levels.economize, sheet, problem, paid)


def recover(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    refunds = {name: -price for name, price in _prices(sheet).items() if price < 0}
    if problem.code == "disability_count":
        refunds = dict.fromkeys(sorted(refunds, key=refunds.__getitem__), 1)  # the mildest first
    return _beside(levels.recover, sheet, problem, refunds)


def qualify(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    """Giving up the occupation stays the last resort."""
    *by_levels, resigning = choices.qualify(sheet, problem)
    yield from by_levels
    yield from _by_a_trait(sheet, problem.about)
    yield resigning


def _by_a_trait(sheet: Sheet, name: str) -> Iterator[Remedy]:
    """The cheapest that helps, with any levels that are needed besides."""
    occupation, character = sheet.game.occupation[name], sheet.character
    unmet = (each for each in occupation.requires if not each.is_met(sheet.ratings))
    lacking = {ability for each in unmet for ability in each.any_of}
    helpful = on_offer(sheet, lambda effect: effect.ability in lacking)
    for trait in sorted(helpful, key=lambda each: each.points)[:MOST_TRIED]:
        after = make_sheet(sheet.game, replace(character, traits=(*character.traits, trait.name)))
        if not obstacle(after, occupation):
            (more, trained), price = choices.studying(after, [name])
            words = f"Buy {trait.name}" + (f", with {more}" if more else "")
            yield Remedy(priced(sheet, words, trait.points + price), trained)
            return


def make_valid(sheet: Sheet, problem: Problem) -> Iterator[Remedy]:
    """Parts with all that gives a trait which the game rules out. A species cannot."""
    if problem.place != "traits":
        yield from choices.make_valid(sheet, problem)
        return
    held, character = sheet.traits[problem.about], sheet.character
    if sheet.template in held.givers:
        return
    jobs = [name for name in character.occupations if sheet.game.occupation[name] in held.givers]
    things = [n for n, each in enumerate(sheet.holdings) if each.item in held.givers]
    given_up = [problem.about, *jobs] if held.bought else jobs
    phrases = [f"give up {naming(given_up)}"] if given_up else []
    if things:
        words, character = equipment.moved(sheet, "store", things, "stored")
        phrases.append(words)
    character = replace(
        character,
        traits=tuple(name for name in character.traits if name != problem.about),
        occupations=tuple(name for name in character.occupations if name not in jobs),
    )
    price = -_prices(sheet).get(problem.about, 0)
    yield Remedy(priced(sheet, capital("; ".join(phrases)), price), character)
