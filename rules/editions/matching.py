"""Which of the game's entries and notes stands for each of an edition's."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from rules.abilities import Ability
from rules.campaign import Note
from rules.differences import is_lacking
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
from rules.editions.namesakes import EarlierCopies, is_plainly, role_of, twins_among
from rules.editions.places import Links, Placed, in_list, key_in, list_of, place_of, referring
from rules.editions.values import Answers, Pair, differing, filled_in
from rules.game import KEYED_LISTS
from rules.names import is_numbered_after
from rules.parts import Entry, Keyed

SAME_OR_NOT = {
    APART: "Add {whose} beside it",
    OURS: "They are the same: keep ours",
    THEIRS: "They are the same: take {whose}",
}
BACK_OR_NOT = {OURS: "Leave it out", THEIRS: "Bring it back"}
AWAY = ("retired", "shared")  # the values by which an entry or a note is put away
Pairs = dict[str, Pair[Keyed]]  # by the game's place


@dataclass(frozen=True)
class Choices:
    answers: Answers = field(default_factory=dict)
    usual: str = OURS  # for a clash that has no answer
    alike: Collection[str] = ()  # the lists in which a namesake is usually the same entry
    provided: Collection[str] = ()  # the game's places that another setting still offers
    blanks: Collection[str] = ()  # fields that a namesake may be too old to have filled in
    whose: str = "the author’s"


def is_away(part: Keyed) -> bool:
    if isinstance(part, Note):
        return not part.shared
    return isinstance(part, Entry) and part.retired


def _away(part: Keyed, gone: bool) -> Keyed:
    """An update deletes nothing: a note leaves the book by becoming secret."""
    if isinstance(part, Note):
        return replace(part, shared=not gone)
    assert isinstance(part, Entry)
    return replace(part, retired=gone)


def _secrets(ours: Keyed, *authors: Keyed | None) -> list[str]:
    """The game's own words in a secret note are revealed only by choice."""
    own = all(ours.description != each.description for each in authors if each)
    return ["shared"] if isinstance(ours, Note) and not ours.shared and own else []


class _Links(dict[str, str]):
    def __missing__(self, place: str) -> str:
        """What the game lacks has a place in waiting."""
        return place_of(list_of(place), f"+{key_in(place)}")


class Matching:
    """`needed` are those that the game has deleted, but that something new refers to.

    One that the game has merged into another counts as deleted. Were its link to follow, the
    author's values would land on an entry that the game master chose instead of it.
    """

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
        self.pairs: Pairs = {}
        self.left_out: list[Line] = []
        self.former_links = dict(self.links)
        self._linked = set(self.links.values())
        self._removed_earlier = {own for place, own in self.links.items() if place not in last}
        self._copies = EarlierCopies(ours)
        for listed_in in KEYED_LISTS:  # Each refers only to those that are matched by then.
            self._match_list(listed_in)
        self._retire_the_removed()

    def _version(self, edition: Placed, place: str) -> Keyed:
        return referring(edition[place], self.links)

    def _match_list(self, listed_in: str) -> None:
        strangers = {}
        for place, each in in_list(self.theirs, listed_in).items():
            if place in self.links:
                self._compare(place, self._version(self.theirs, place))
            else:
                strangers[place] = each
        held = in_list(self.ours, listed_in)
        unmatched = {own: each for own, each in held.items() if own not in self.pairs}
        twins = twins_among(strangers, unmatched, self._linked)
        spoken_for = set(twins.values())
        for place in strangers:
            self._arrive(place, twins.get(place), spoken_for)

    def _retire_the_removed(self) -> None:
        roles = {role_of(each) for each in self.theirs.values()}
        removed = {place: own for place, own in self.links.items() if place not in self.theirs}
        made_anew = [place for place, own in removed.items() if own in self.pairs]
        for place, own in removed.items():
            if place in self.last and own not in self.pairs and own not in self.choices.provided:
                gone = _away(self._version(self.last, place), True)
                if isinstance(gone, Ability) and gone.role in roles:  # It has passed to another.
                    gone = replace(gone, role=None)
                self._compare(place, gone)
        for place in made_anew:
            del self.links[place]

    def _pair(self, line: Line, theirs: Keyed) -> Pair[Keyed]:
        own = self.links[line.place]
        if own in self.choices.provided and is_away(theirs):
            theirs = _away(theirs, is_away(self.ours[own]))
        self.pairs[own] = Pair(line, self.ours[own], theirs)
        return self.pairs[own]

    def _compare(self, place: str, theirs: Keyed) -> None:
        """With the game's entry that it is linked to."""
        ours = self.ours[self.links[place]]
        last = self._version(self.last, place) if place in self.last else None
        unchosen = [] if last else [*AWAY]  # Its author took it away, and has brought it back.
        if is_numbered_after(ours.name, (last or theirs).name):
            unchosen.append("name")
        pair = self._pair(Line(place, CHANGED), theirs)
        asked = _secrets(ours, last, theirs)
        pair.compare(last, self.choices.answers, self.choices.usual, unchosen, asked)
        if is_away(pair.result) and not is_away(ours):
            pair.line.what = RETIRED

    def _arrive(self, place: str, twin: str | None, spoken_for: Collection[str]) -> None:
        theirs, line = self._version(self.theirs, place), Line(place, ADDED)
        if place in self.last and not self._comes_back(line):
            return
        if twin and (answer := self._same_or_not(line, theirs, twin)) != APART:
            self._meet(line, theirs, twin, answer)
            return
        for copy in self._copies.of(place, theirs):
            if copy not in self.pairs and copy not in spoken_for:
                line.what, self.links[place] = CHANGED, copy
                self._pair(line, theirs)
                return
        self.pairs[self.links[place]] = Pair(line, None, theirs)

    def _meet(self, line: Line, theirs: Keyed, twin: str, answer: str) -> None:
        """Links it to its twin, whose differences stay the game's own unless they are chosen."""
        ours = self.ours[twin]
        line.what, self.links[line.place] = CHANGED, twin
        unchosen = [*self._blanks_of(ours), *(AWAY if twin in self._removed_earlier else ())]
        pair = self._pair(line, filled_in(theirs, ours))
        pair.compare(None, self.choices.answers, answer, unchosen, _secrets(ours, theirs))

    def _blanks_of(self, ours: Keyed) -> list[str]:
        return [each for each in self.choices.blanks if is_lacking(ours, each)]

    def _same_or_not(self, line: Line, theirs: Keyed, twin: str) -> str:
        ours = self.ours[twin]
        plain = is_plainly(theirs, ours, self._blanks_of(ours))
        if line.place in self.last:  # It is coming back, and a line has only one question.
            return OURS if plain else APART
        if plain and not self._is_made_here(twin):
            return OURS
        usual = OURS if list_of(line.place) in self.choices.alike else APART
        answer = self.choices.answers.get(line.place, usual)
        answer = answer if answer in SAME_OR_NOT else usual
        options = {key: each.format(whose=self.choices.whose) for key, each in SAME_OR_NOT.items()}
        words = f"This game has its own {ours.name}{', which is alike' if plain else ''}."
        line.question = Question(words, options, answer, twin)
        return answer

    def _is_made_here(self, own: str) -> bool:
        """If so it is linked only by choice, since the author could then change or retire it."""
        return bool(self.last) and own not in self._linked and own not in self.choices.provided

    def _comes_back(self, line: Line) -> bool:
        """For one that the game has deleted."""
        theirs = self.theirs[line.place]
        if line.place in self.needed:
            line.notes.append("It was deleted here, and comes back because something needs it.")
            return True
        if is_away(theirs) or not differing(self.last[line.place], theirs):
            return False
        wanted = self.choices.answers.get(line.place, self.choices.usual) == THEIRS
        words = "It was deleted here, and its author has since changed it."
        line.question = Question(words, BACK_OR_NOT, THEIRS if wanted else OURS)
        if not wanted:
            line.what, line.name = STAYS_OUT, theirs.name
            self.left_out.append(line)
        return wanted
