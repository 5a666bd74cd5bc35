"""Which of the game's entries an edition's may be, when nothing links the two."""

from collections.abc import Collection, Iterator

from rules.abilities import Ability
from rules.campaign import Note
from rules.editions.places import Placed, shelf_of
from rules.editions.values import differing, filled_in
from rules.names import free_name, loose_key, name_key, namesakes
from rules.parts import Keyed

SLIGHT = ("name", "emblem", "retired", "shared")  # Namesakes that differ only so are the same.


def twins_among(theirs: Placed, ours: Placed, linked: Collection[str]) -> dict[str, str]:
    """For some of one list, the game's that have their names or, failing that, their roles.

    One that is already `linked` to this setting is no twin by its role alone.
    """
    free = {each.name: own for own, each in ours.items() if _can_be_a_twin(each)}
    names = namesakes((each.name for each in theirs.values()), free)
    twins = {}
    for place, each in theirs.items():
        if (name := names.get(each.name)) in free:
            twins[place] = free.pop(name)
    roles = {role_of(ours[own]): own for own in free.values() if own not in linked}
    for place, each in theirs.items():
        if place not in twins and role_of(each) and role_of(each) in roles:
            twins[place] = roles[role_of(each)]
    return {place: own for place, own in twins.items() if _may_be(theirs[place], ours[own])}


def role_of(part: Keyed) -> str | None:
    return part.role if isinstance(part, Ability) else None


def _can_be_a_twin(ours: Keyed) -> bool:
    """Any player may write a note, under any title."""
    return not isinstance(ours, Note) or ours.chapter


def _may_be(theirs: Keyed, ours: Keyed) -> bool:
    """A disability cannot stand in for an ability."""
    if isinstance(theirs, Ability) and isinstance(ours, Ability):
        return theirs.disability == ours.disability
    return True


def is_plainly(theirs: Keyed, ours: Keyed, blanks: Collection[str]) -> bool:
    """Whether two twins are so alike that nobody need be asked."""
    unlike = set(differing(ours, filled_in(theirs, ours)))
    return loose_key(ours.name) == loose_key(theirs.name) and unlike <= {*SLIGHT, *blanks}


class EarlierCopies:
    """Such as "Rope (2)", from the last time that an entry came beside a namesake."""

    def __init__(self, ours: Placed) -> None:
        self._ours = ours
        self._named = {(shelf_of(own), name_key(each.name)): own for own, each in ours.items()}

    def of(self, place: str, theirs: Keyed) -> Iterator[str]:
        shelf, passed = shelf_of(place), {name_key(theirs.name)}
        if isinstance(theirs, Note) or (shelf, name_key(theirs.name)) not in self._named:
            return
        while own := self._named.get((shelf, name_key(free_name(theirs.name, passed)))):
            ours = self._ours[own]
            passed.add(name_key(ours.name))
            if type(ours) is type(theirs):
                # An ability that came beside its namesake has had to leave its role behind.
                slight = SLIGHT if role_of(ours) else (*SLIGHT, "role")
                if set(differing(ours, filled_in(theirs, ours))) <= set(slight):
                    yield own
