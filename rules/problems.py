"""Where a character breaks the game's limits, in words, with the way out."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from rules.abilities import Rating
from rules.attacks import UNUSABLE, secondary_obstacle
from rules.body import BUILDS
from rules.character import PROBLEMS, WIELDED, Waiver
from rules.equipment import Gear
from rules.kinds import Span
from rules.names import listed
from rules.numbers import Number, count, show, show_in, show_mass, show_masses, signed
from rules.occupation import Requirement
from rules.parts import Named
from rules.ruleset import Ruleset
from rules.template import ATTRIBUTES, Template

if TYPE_CHECKING:
    from rules.sheet import Sheet

IN_POINTS = ("over_budget", "disability_points", "equipment_allowance")
MOST_LACKS = 4  # that one problem spells out


class Problem(NamedTuple):
    code: str
    place: str  # the part of the character that causes it
    message: str
    about: str = ""  # the ability, occupation or the like, where there may be several
    waived: str = ""  # the game master's note
    excess: Number | None = None  # how far past its limit it is, if that can be counted


def find_problems(sheet: "Sheet") -> tuple[Problem, ...]:
    checks = (
        _budget,
        _body,
        _levels,
        _traits,
        _disabilities,
        _occupations,
        _equipment,
        _containers,
        _invalid,
    )
    return tuple(_judged(sheet, problem) for check in checks for problem in check(sheet))


def _judged(sheet: "Sheet", problem: Problem) -> Problem:
    """Waived, or with a word on a waiver that it has outgrown."""
    waivers = [each for each in sheet.character.waivers if each.is_of(problem.code, problem.about)]
    for waiver in reversed(waivers):
        if waiver.covers(problem.excess):
            return problem._replace(waived=waiver.note)
    if not waivers:
        return problem
    waived = f"The waiver allows only {_excess_words(waivers[-1], sheet.rules)} past the limit."
    return problem._replace(message=f"{problem.message} {waived}")


def _excess_words(waiver: Waiver, rules: Ruleset) -> str:
    assert waiver.up_to is not None
    if waiver.problem == "container_full":
        return show_mass(waiver.up_to)
    return rules.show_cp(waiver.up_to) if waiver.problem in IN_POINTS else show(waiver.up_to)


def waived_words(waiver: Waiver, rules: Ruleset) -> str:
    """Such as "Over budget, by up to 1 CP"."""
    about = f" ({waiver.about})" if waiver.about else ""
    extent = "" if waiver.up_to is None else f", by up to {_excess_words(waiver, rules)}"
    return f"{PROBLEMS[waiver.problem]}{about}{extent}"


def _budget(sheet: "Sheet") -> Iterator[Problem]:
    if sheet.character.npc:
        return
    if (remaining := sheet.cp.remaining.number) < 0:
        over = sheet.rules.show_cp(-remaining)
        yield Problem(
            "over_budget",
            "budget",
            f"{over} over budget. Lower an ability or the build.",
            excess=-remaining,
        )
    if not sheet.template.playable:
        message = f"{sheet.template.name} is for the game master's characters. Pick a playable one."
        yield Problem("template_unplayable", "template", message)


def _beyond(number: Number, least: Number, most: Number) -> Number:
    return max(least - number, number - most)


def _body(sheet: "Sheet") -> Iterator[Problem]:
    character, template, rules = sheet.character, sheet.template, sheet.rules
    for name in BUILDS:
        step, attribute = getattr(character.build, name), ATTRIBUTES[name]
        if not step:
            continue
        level = getattr(template, name)
        least = max(-template.build_range, attribute.least - level)
        most = min(template.build_range, attribute.most - level)
        if not least <= step <= most:
            allowed = f"from {signed(least)} to {signed(most)}" if least or most else "of 0 only"
            message = f"{template.name} allows a {name} build {allowed}; you have {signed(step)}."
            yield Problem("build_range", "body", message, name, excess=_beyond(step, least, most))
    if character.speed_bonus > rules.max_speed_bonus:
        message = f"The speed bonus can be {show(rules.max_speed_bonus)} at most in this game."
        excess = character.speed_bonus - rules.max_speed_bonus
        yield Problem("speed_bonus", "body", message, excess=excess)
    if character.reach_change and not rules.individual_reach:
        message = "This game does not let characters change their reach. Set the change to 0."
        yield Problem("reach_change", "body", message, excess=_beyond(character.reach_change, 0, 0))
    for name, unit in (("mass", "kg"), ("height", "m")):
        own, span = getattr(character, name), getattr(template, name)
        if own is not None and span and not span[0] <= own <= span[1]:
            usual = Span(name, unit=unit).words(span, (own,))
            message = f"{template.name} {name} is {usual}; yours is {show_in(own, unit, span)}."
            yield Problem("body_range", "body", message, name, excess=_beyond(own, *span))


def _level_limit(sheet: "Sheet", rating: Rating) -> Iterator[Problem]:
    ability, levels = rating.ability, rating.levels
    if levels > (limit := rating.most_levels(sheet.rules.max_level)):
        who = sheet.template.name if rating.inborn and rating.inborn.limit == limit else "The game"
        words = (
            f"{who} allows {count(limit, 'level')} of {ability.name}; you bought {show(levels)}."
        )
        yield Problem("level_limit", "ability", words, ability.name, excess=levels - limit)
    elif ability.allowed_levels and levels not in ability.allowed_levels:
        allowed = listed(map(show, ability.allowed_levels), "or")
        words = f"{ability.name} can only be bought at {allowed}; you bought {show(levels)}."
        excess = levels - rating.previous_level
        yield Problem("level_limit", "ability", words, ability.name, excess=excess)


def _levels(sheet: "Sheet") -> Iterator[Problem]:
    for name, rating in sheet.ratings.items():
        if not rating.levels:
            continue
        if not rating.available:
            why = f"{sheet.template.name} has no {name}"
            why = why if rating.ability.priced else f"{name} cannot be bought in this game"
            message = f"{why}, so these levels do nothing and cost nothing. Set them to 0."
            yield Problem("ability_unavailable", "ability", message, name)
        else:
            yield from _level_limit(sheet, rating)


def _traits(sheet: "Sheet") -> Iterator[Problem]:
    for name in sheet.character.traits:
        if sheet.game.trait[name].restricted:
            message = f"{name} cannot be bought, so buying it does nothing and costs nothing."
            yield Problem("trait_unavailable", "trait", message, name)


def _disabilities(sheet: "Sheet") -> Iterator[Problem]:
    rules = sheet.rules
    disabilities = {n: r for n, r in sheet.ratings.items() if r.ability.disability}
    taken = [name for name, rating in disabilities.items() if rating.available and rating.levels]
    refunding = [term for term in sheet.cp.traits.terms if term.amount < 0]
    taken += [term.label for term in refunding]
    taken += ["lost limbs"] if sheet.body.lost_any else []
    inborn = [
        name
        for name, rating in disabilities.items()
        if rating.inborn and rating.inborn.modifier > 0 and name not in taken
    ]
    if (
        taken
        and rules.max_disabilities is not None
        and len(taken + inborn) > rules.max_disabilities
    ):
        most = f"{rules.max_disabilities} disabilit{'y' if rules.max_disabilities == 1 else 'ies'}"
        held = listed(taken + [f"{name} (from the template)" for name in inborn])
        message = f"The game allows {most}; you have {held}."
        excess = len(taken + inborn) - rules.max_disabilities
        yield Problem("disability_count", "disabilities", message, excess=excess)
    refund = -sheet.cp.disabilities.number - sheet.body.lost_price
    refund -= sum(term.amount for term in refunding)
    if rules.max_disability_points is not None and refund > rules.max_disability_points:
        message = (
            f"Disabilities and lost limbs may refund {rules.show_cp(rules.max_disability_points)}; "
            f"yours refund {rules.show_cp(refund)}."
        )
        yield Problem(
            "disability_points",
            "disabilities",
            message,
            excess=refund - rules.max_disability_points,
        )


def occupation_lacks(sheet: "Sheet", name: str) -> list[Requirement | str]:
    """Of a long list, the first few."""
    occupation = sheet.game.occupation[name]
    ratings = sheet.ratings_as(occupation)
    lacks = list(occupation.lacks(sheet.template.name, sheet.character.is_new, ratings))
    if len(lacks) > MOST_LACKS + 1:
        lacks[MOST_LACKS:] = [f"{len(lacks) - MOST_LACKS} more things"]
    return lacks


def occupation_needs(sheet: "Sheet", name: str) -> tuple[str, ...]:
    """What is lacking, each with the way out."""
    return tuple(
        f"{lack}." if isinstance(lack, str) else lack.shortfall(sheet.ratings, sheet.rules)
        for lack in occupation_lacks(sheet, name)
    )


def _occupations(sheet: "Sheet") -> Iterator[Problem]:
    rules, held = sheet.rules, len(sheet.character.occupations)
    for name in sheet.character.occupations:
        if needs := occupation_needs(sheet, name):
            message = f"{name} needs " + " It also needs ".join(needs)
            yield Problem("occupation_requirement", "occupation", message, name)
    if held < rules.min_occupations:
        message = f"Choose at least {count(rules.min_occupations, 'occupation')}; you have {held}."
        yield Problem(
            "occupation_count", "occupations", message, excess=rules.min_occupations - held
        )
    if rules.max_occupations is not None and held > rules.max_occupations:
        message = f"Choose at most {count(rules.max_occupations, 'occupation')}; you have {held}."
        yield Problem(
            "occupation_count", "occupations", message, excess=held - rules.max_occupations
        )


def _equipment(sheet: "Sheet") -> Iterator[Problem]:
    show_cp = sheet.rules.show_cp
    if sheet.allowance is not None and (spent := sheet.allowance_spent.number) > sheet.allowance:
        message = (
            f"Equipment costs {show_cp(spent)} and the allowance is {show_cp(sheet.allowance)}. "
            f"Give up {show_cp(spent - sheet.allowance)} of it; stored things count too."
        )
        yield Problem("equipment_allowance", "equipment", message, excess=spent - sheet.allowance)
    in_hand = [
        held.item
        for held in sheet.holdings
        if held.state in (*WIELDED, "worn") and not isinstance(held.item, Gear) and held.item.hands
    ]
    if (needed := sum(item.hands for item in in_hand)) > sheet.body.hands:
        message = (
            f"It takes {count(needed, 'hand')} to hold {listed(item.name for item in in_hand)}; "
            f"you have {sheet.body.hands}. Carry something instead."
        )
        yield Problem("hands", "equipment", message, excess=needed - sheet.body.hands)
    for attack in sheet.attacks:
        if attack.state in WIELDED and attack.usability.grade in UNUSABLE:
            message = f"{attack.name} is {attack.usability.label}. {attack.usability.reason}"
            yield Problem("weapon_unusable", "equipment", message, attack.name)
    if obstacle := secondary_obstacle(sheet.attacks):
        yield Problem("secondary_weapon", "equipment", obstacle)


def overfull(sheet: "Sheet") -> dict[str, tuple[int, Number]]:
    """By name, the place of a container that is too full and by how much: of two, the fuller."""
    over = ((n, mass.number - (sheet.holdings[n].room or 0)) for n, mass in sheet.contents.items())
    worst_last = sorted((pair for pair in over if pair[1] > 0), key=lambda pair: pair[1])
    return {sheet.holdings[place].item.name: (place, excess) for place, excess in worst_last}


def _containers(sheet: "Sheet") -> Iterator[Problem]:
    for name, (place, excess) in overfull(sheet).items():
        room, mass = sheet.holdings[place].room or 0, sheet.contents[place].number
        has, holds = show_masses(mass, room)
        message = f"{name} holds {holds}, and has {has} in it."
        yield Problem("container_full", "equipment", message, name, excess=excess)


def missing_limbs(template: Template, lost: dict[str, int]) -> Iterator[str]:
    limbs = {weapon.name: weapon.quantity for weapon in template.natural_weapons}
    for name, number in lost.items():
        if number > (has := limbs.get(name, 0)):
            yield f"{name}: {number} lost, but {template.name} has {has or 'none'}."


def _invalid(sheet: "Sheet") -> Iterator[Problem]:
    character = sheet.character
    own = [*character.objections(sheet.rules), *missing_limbs(sheet.template, dict(character.lost))]
    if own:
        yield Problem("invalid_value", "body", " ".join(own))
    used: dict[str, list[Named]] = {
        "template": [sheet.template],
        "occupations": [sheet.game.occupation[name] for name in character.occupations],
        "equipment": list({held.item.name: held.item for held in sheet.holdings}.values()),
        "traits": [held.trait for held in sheet.traits.values()],
    }
    for place, entries in used.items():
        for entry in entries:
            if objections := " ".join(entry.objections(sheet.rules)):
                yield Problem("invalid_value", place, f"In {entry.name}, {objections}", entry.name)
