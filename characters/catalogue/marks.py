"""Where a list's entries came from. It is said once, and only the exceptions are marked."""

from collections import Counter
from functools import cached_property

from characters.models import LISTS, Entry, Game
from characters.storage.keyed import place_in_game
from characters.storage.origins import Origins, Source
from rules.editions.places import place_of


class Marks:
    def __init__(self, game: Game, listed_in: str) -> None:
        self.origins, self.listed_in = Origins(game), listed_in

    def _source_of(self, place: str) -> Source | None:
        return next((each for each in self.origins.sources if place in each.places), None)

    @cached_property
    def usual(self) -> Source | None:
        """The setting that gave most of the list, unless the game made more itself."""
        if not self.origins.sources:
            return None
        shared = LISTS[self.listed_in].objects.in_catalogue(self.origins.game.pk, None)
        places = (place_of(self.listed_in, pk) for pk in shared.values_list("pk", flat=True))
        counts = Counter(map(self._source_of, places))
        return max([*self.origins.sources, None], key=counts.__getitem__) if counts else None

    def of(self, entry: Entry) -> list[str]:
        source = self._source_of(place_in_game(entry))
        if not source:
            return ["Made here"] if self.usual and not entry.owner_id else []
        origin = self.origins.of(entry)
        marks = [] if source is self.usual else [source.following.name]
        return [*marks, "Changed here"] if origin and origin.differences else marks
