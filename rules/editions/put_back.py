"""What one entry, note or cover becomes when it is put back to its author's version."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.abilities import Ability
from rules.campaign import Cover
from rules.editions.matching import AWAY
from rules.editions.namesakes import role_of
from rules.editions.update import cover_of
from rules.editions.values import differing, filled_in, with_values
from rules.game import Game
from rules.parts import Keyed

# Whether a thing is on offer, or secret, has a control of its own. Putting back reveals nothing.
SHELVING = (*AWAY, "chapter")


def part_put_back(
    ours: Keyed, theirs: Keyed, abilities: Iterable[Ability], is_taken: Callable[[str], bool]
) -> tuple[Keyed, list[str]]:
    """Both refer by the game's names. The words say why a value of the author's cannot be had."""
    values, asides = set(differing(ours, theirs)) - set(SHELVING), []
    if "name" in values and is_taken(theirs.name):
        values.remove("name")
        asides.append(f"Its author calls it {theirs.name}, which is taken here.")
    if "role" in values and (holder := role_holder(theirs, abilities)):
        values.remove("role")
        asides.append(f"The role that its author gives it is {holder}’s here.")
    return with_values(ours, theirs, values), asides


def role_holder(part: Keyed, abilities: Iterable[Ability]) -> str:
    """The name of the one that has this part's role, if it has any."""
    role = role_of(part)
    return next((each.name for each in abilities if role and each.role == role), "")


def cover_put_back(ours: Cover, edition: Game) -> Cover:
    """A game's name is its own, and so is whatever its setting's cover lacks."""
    theirs = replace(cover_of(edition), name=ours.name)
    return with_values(ours, theirs, differing(ours, filled_in(theirs, ours)))
