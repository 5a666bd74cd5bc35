"""A line of requests, within one process, in which nobody gets more than a share."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from threading import Event, Lock
from typing import NamedTuple

from characters.web.limits import TooFast

RETRY_AFTER = 5  # seconds


class Share(NamedTuple):
    person: int
    address: int  # which a whole club may be behind
    everyone: int


@dataclass(eq=False)
class Place:
    """One request. Whoever has not signed in has no `person`."""

    address: str
    person: int | str | None
    turn: Event = field(default_factory=Event)

    @property
    def sender(self) -> int | str:
        """Strangers at one address take turns as one person, but are refused only as a network."""
        return self.person or self.address


class Line:
    """Past its share `at_work` a request waits, and past its share `in_hand` it is refused.

    A request keeps its thread while it waits, which is why those in hand are limited too.
    """

    def __init__(self, things: str, *, at_work: Share, in_hand: Share, patience: float) -> None:
        self.things, self.at_work, self.in_hand, self.patience = things, at_work, in_hand, patience
        self.places: list[Place] = []
        self.waiting: list[Place] = []
        self._lock = Lock()

    @contextmanager
    def holding(self, place: Place) -> Iterator[Place]:
        """Counts a request as in hand, or raises `TooFast`."""
        with self._lock:
            if refusal := self._refusal(place):
                raise TooFast(refusal, RETRY_AFTER)
            self.places.append(place)
        try:
            yield place
        finally:
            with self._lock:
                self.places.remove(place)
                self._call_next()

    def await_turn(self, place: Place) -> None:
        with self._lock:
            self.waiting.append(place)
            self._call_next()
        place.turn.wait(self.patience)
        with self._lock:
            if place in self.waiting:
                self.waiting.remove(place)
                raise TooFast(f"The server is busy with other {self.things}.", RETRY_AFTER)

    def give_way(self, place: Place) -> None:
        """Ends a request's turn, though it stays in hand."""
        with self._lock:
            place.turn.clear()
            self._call_next()

    def _refusal(self, place: Place) -> str:
        most = self.in_hand
        if place.person and sum(each.person == place.person for each in self.places) >= most.person:
            return f"You already have {most.person} {self.things} under way."
        if sum(each.address == place.address for each in self.places) >= most.address:
            return f"Your network already has {most.address} {self.things} under way."
        if len(self.places) >= most.everyone:
            return f"The server has as many {self.things} as it can take."
        return ""

    def _call_next(self) -> None:
        while self.waiting and (place := self._next()):
            self.waiting.remove(place)
            place.turn.set()

    def _next(self) -> Place | None:
        """The address with the fewest at work goes first, and within it the earliest."""
        working = [each for each in self.places if each.turn.is_set()]
        if len(working) >= self.at_work.everyone:
            return None
        people = Counter(each.sender for each in working)
        addresses = Counter(each.address for each in working)
        within_share = (
            each
            for each in self.waiting
            if people[each.sender] < self.at_work.person
            and addresses[each.address] < self.at_work.address
        )
        return min(within_share, key=lambda each: addresses[each.address], default=None)
