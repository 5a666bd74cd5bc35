"""A game that follows a setting, with no database."""

from dataclasses import replace
from itertools import count

from rules.editions.lines import OURS
from rules.editions.matching import Choices
from rules.editions.places import by_place, list_of, place_of, with_parts
from rules.editions.update import Follower, update
from tests.publishing.worlds import edited, without


class Table:
    """It starts from an edition, whose keys its own entries keep."""

    def __init__(self, first):
        self.game = self.last = first
        self.links = {place: place for place, _ in by_place(first)}
        self.keys = (f"own{n}" for n in count())

    def edit(self, place, **values):
        self.game = edited(self.game, place, **values)

    def delete(self, place):
        self.game = without(self.game, place)

    def add(self, listed_in, part):
        own = replace(part, key=next(self.keys))
        self.game = replace(self.game, **{listed_in: (*getattr(self.game, listed_in), own)})

    def plan(self, edition, answers=None, usual=OURS, **follower):
        own = Follower(self.game, self.last, self.links, **follower)
        return update(own, edition, Choices(answers or {}, usual))

    def take(self, edition, answers=None, usual=OURS, **follower):
        """Returns the lines."""
        done = self.plan(edition, answers, usual, **follower)
        keys = {own: next(self.keys) for own in done.added}
        places = {own: place_of(list_of(own), key) for own, key in keys.items()}
        parts = done.parts | {own: replace(done.parts[own], key=key) for own, key in keys.items()}
        self.game, self.last = with_parts(done.game, parts), edition
        self.links = {place: places.get(own, own) for place, own in done.links.items()}
        return done.lines
