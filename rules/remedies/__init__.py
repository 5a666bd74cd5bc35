"""The way out of each problem, as the character that would result."""

from collections.abc import Callable, Iterator, Sequence

from rules.problems import Problem
from rules.remedies import choices, equipment, levels, traits
from rules.remedies.equipment import lighten
from rules.remedies.remedy import Remedy
from rules.sheet import Sheet
from rules.template import Template

__all__ = ["Remedy", "lighten", "remedies"]

_BY_CODE: dict[str, Callable[[Sheet, Problem], Iterator[Remedy]]] = {
    "over_budget": traits.economize,
    "ability_unavailable": levels.lower,
    "level_limit": levels.lower,
    "trait_unavailable": traits.drop,
    "disability_count": traits.recover,
    "disability_points": traits.recover,
    "occupation_requirement": traits.qualify,
    "occupation_count": choices.recount,
    "build_range": choices.rein_in,
    "speed_bonus": choices.rein_in,
    "reach_change": choices.rein_in,
    "body_range": choices.rein_in,
    "invalid_value": traits.make_valid,
    "equipment_allowance": equipment.meet_allowance,
    "container_full": equipment.unpack,
    "hands": equipment.free_hands,
    "weapon_unusable": equipment.put_away,
    "secondary_weapon": equipment.put_away,
}


def remedies(sheet: Sheet, problem: Problem, species: Sequence[Template]) -> list[Remedy]:
    """Each ends the problem, though it may bring another. `species` are those it could become."""
    found = [] if problem.place == "template" else [*_BY_CODE[problem.code](sheet, problem)]
    if not found and problem.place in ("template", "budget", "traits"):
        found = [*choices.change_species(sheet, problem, species)]
    return found
