"""Which of the game's entries and notes stands for each of an edition's."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

from rules.abilities import Ability
from rules.campaign import Note
from rules.editions.lines import (
    ADDED,
    APART,
    CHANGED,
    OURS,
    RETIRED,
    STAYS_OUT,
    THEIRS,
    Line,
    Question,
)
from rules.editions.places import Links, Placed, key_in, list_of, place_of, referring, shelf_of
from rules.editions.values import Answers, Pair, differing, filled_in
from rules.game import KEYED_LISTS
from rules.names import free_name, loose_key, name_key, namesakes

SAME_OR_NOT = {
    APART: "Add {whose} beside it",
    OURS: "They are the same: keep ours",
    THEIRS: "They are the same: take {whose}",
}
BACK_OR_NOT = {OURS: "Leave it out", THEIRS: "Bring it back"}
SLIGHT = ("name", "emblem", "retired", "shared")  # Namesakes that differ only so are the same.


@dataclass(frozen=True)
class Choices:
    answers: Answers = field(default_factory=dict)
    usual: str = OURS  # for a clash that has no answer
    alike: Collection[str] = ()  # the lists in which a namesake is usually the same entry
    provided: Collection[str] = ()  # the game's places that another setting still offers
    blanks: Collection[str] = ()  # fields that a namesake may be too old to have filled in
    whose: str = "the author's"


def is_away(part: Any) -> bool:
    return not part.shared if isinstance(part, Note) else bool(part.retired)


def _away(part: Any, gone: bool) -> Any:
    """An update deletes nothing: a note leaves the book by becoming secret."""
    if isinstance(part, Note):
        return replace(part, shared=not gone)
    return replace(part, retired=gone)


class _Links(dict[str, str]):
    def __missing__(self, place: str) -> str:
        """What the game lacks has a place in waiting."""
        return place_of(list_of(place), f"+{key_in(place)}")


class Matching:
    """`needed` are those that the game has deleted, but that something new refers to."""

    def __init__(
        self,
        last: Placed,
        theirs: Placed,
        ours: Placed,
        links: Links,
        choices: Choices,
        needed: Collection[str],
    ) -> None:
        self.last, self.theirs, self.ours = last, theirs, ours
        self.choices, self.needed = choices, needed
        self.links = _Links({place: own for place, own in links.items() if own in ours})
        self.pairs: dict[str, Pair] = {}  # by the game's place
        self.left_out: list[Line] = []
        self.twins: dict[str, str] = {}
        self.named = {(shelf_of(own), name_key(each.name)): own for own, each in ours.items()}
        for listed_in in KEYED_LISTS:  # Each refers only to those that are matched by then.
            self._match_list(listed_in)
        for place, own in list(self.links.items()):
            if place not in theirs and own in self.pairs:  # Its author has made it anew.
                del self.links[place]
            elif place not in theirs and place in last:
                self._compare(Line(place, RETIRED), _away(self._version(last, place), True))

    def _version(self, edition: Placed, place: str) -> Any:
        return referring(edition[place], self.links)

    def _match_list(self, listed_in: str) -> None:
        places = [place for place in self.theirs if list_of(place) == listed_in]
        strangers = [place for place in places if place not in self.links]
        for place in places:
            if place in self.links:
                self._compare(Line(place, CHANGED), self._version(self.theirs, place))
        self.twins = self._twins(listed_in, strangers)
        for place in strangers:
            self._arrive(place, self.twins.get(place))

    def _twins(self, listed_in: str, strangers: list[str]) -> dict[str, str]:
        """The game's unmatched entries that have their names or, failing that, their roles."""
        free = {
            each.name: place
            for place, each in self.ours.items()
            if list_of(place) == listed_in and place not in self.pairs
            if not isinstance(each, Note) or each.chapter  # Any player may write another note.
        }
        names = namesakes((self.theirs[place].name for place in strangers), free)
        twins = {}
        for place in strangers:
            if (name := names.get(self.theirs[place].name)) in free:
                twins[place] = free.pop(name)
        if listed_in == "abilities":
            roles = {self.ours[own].role: own for own in free.values() if self.ours[own].role}
            for place in strangers:
                if place not in twins and self.theirs[place].role in roles:
                    twins[place] = roles[self.theirs[place].role]
        return {p: own for p, own in twins.items() if _may_be(self.theirs[p], self.ours[own])}

    def _compare(self, line: Line, theirs: Any, *, first_met: bool = False) -> None:
        own, known = self.links[line.place], line.place in self.last and not first_met
        ours = self.ours[own]
        last = self._version(self.last, line.place) if known else None
        if own in self.choices.provided and is_away(theirs):
            theirs = _away(theirs, is_away(ours))
        pair = self.pairs[own] = Pair(line, ours, theirs)
        answers = self.choices.answers
        if not (known or first_met):  # Its author took it away, and has brought it back.
            answers = {f"{line.place}#{flag}": THEIRS for flag in ("retired", "shared")} | dict(
                answers
            )
        pair.compare(last, answers, self.choices.usual, self._blank(ours) if first_met else ())
        if is_away(pair.result) and not is_away(ours):
            line.what = RETIRED

    def _arrive(self, place: str, twin: str | None) -> None:
        theirs, line = self._version(self.theirs, place), Line(place, ADDED)
        if place in self.last and not self._comes_back(line):
            return
        if twin:
            ours = self.ours[twin]
            filled = filled_in(theirs, ours)
            is_namesake = loose_key(ours.name) == loose_key(theirs.name)
            if is_namesake and set(differing(ours, filled)) <= {*SLIGHT, *self._blank(ours)}:
                answer = OURS
            else:
                answer = APART if place in self.last else self._ask(line, twin)
            if answer != APART:
                line.what, self.links[place] = CHANGED, twin
                self._compare(line, filled, first_met=True)
                return
        if copy := self._earlier_copy(place, theirs):
            line.what, self.links[place] = CHANGED, copy
        self.pairs[self.links[place]] = Pair(line, self.ours[copy] if copy else None, theirs)

    def _blank(self, ours: Any) -> list[str]:
        return [each for each in self.choices.blanks if getattr(ours, each, "") is None]

    def _earlier_copy(self, place: str, theirs: Any) -> str | None:
        """Such as "Rope (2)", from the last time that this entry came beside a namesake."""
        shelf, passed = shelf_of(place), {name_key(theirs.name)}
        if isinstance(theirs, Note) or (shelf, name_key(theirs.name)) not in self.named:
            return None
        while own := self.named.get((shelf, name_key(free_name(theirs.name, passed)))):
            ours = self.ours[own]
            passed.add(name_key(ours.name))
            if type(ours) is not type(theirs) or own in self.pairs or own in self.twins.values():
                continue
            # An ability that came beside its namesake has had to leave its role behind.
            slight = SLIGHT if getattr(ours, "role", None) else (*SLIGHT, "role")
            if set(differing(ours, filled_in(theirs, ours))) <= set(slight):
                return own
        return None

    def _ask(self, line: Line, twin: str) -> str:
        usual = OURS if list_of(line.place) in self.choices.alike else APART
        answer = self.choices.answers.get(line.place)
        answer = answer if answer in SAME_OR_NOT else usual
        words = f"This game has its own {self.ours[twin].name}."
        options = {key: each.format(whose=self.choices.whose) for key, each in SAME_OR_NOT.items()}
        line.question = Question(words, options, answer, twin)
        return answer

    def _comes_back(self, line: Line) -> bool:
        """For one that the game has deleted."""
        theirs = self.theirs[line.place]
        if line.place in self.needed:
            line.notes.append("It was deleted here, and comes back because something needs it.")
            return True
        if is_away(theirs) or theirs == self.last[line.place]:
            return False
        answer = self.choices.answers.get(line.place, self.choices.usual)
        answer = THEIRS if answer == THEIRS else OURS
        words = "It was deleted here, and its author has since changed it."
        line.question = Question(words, BACK_OR_NOT, answer)
        if answer == OURS:
            line.what, line.name = STAYS_OUT, theirs.name
            self.left_out.append(line)
        return answer == THEIRS


def _may_be(theirs: Any, ours: Any) -> bool:
    """A disability cannot stand in for an ability."""
    return not isinstance(theirs, Ability) or theirs.disability == ours.disability
