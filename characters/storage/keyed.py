"""A game as an update sees it: its entries and notes have their ids as keys."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import QuerySet

from characters.models import LISTS, MODELS, Following, Game, Note, TemplateAbility, Tracked
from characters.storage.book import frozen_notes, with_cover
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.storage.editions import unpacked
from characters.storage.portraits import illustrated
from rules import game
from rules.abilities import modifier_refusal
from rules.digests import digest_of
from rules.editions.matching import is_away
from rules.editions.places import NOTES, Placed, by_place, key_in, place_of, with_parts
from rules.editions.update import Follower

KEYED: dict[str, type[Tracked]] = {**LISTS, NOTES: Note}


def id_in(place: str) -> int:
    """Of one of a game's places."""
    return int(key_in(place))


def place_in_game(subject: Tracked) -> str:
    return place_of(getattr(subject, "listed_in", NOTES), subject.pk)


def game_notes(stored: Game) -> QuerySet[Note]:
    return stored.notes.filter(character=None, trashed=False).in_order()


def entries_in(catalogue: Catalogue) -> Placed:
    """They refer to each other by name."""
    return {
        place_of(MODELS[type(each)].listed_in, pk): each
        for shelf in catalogue.stored
        for pk, each in catalogue.entries(shelf).items()
    }


def keyed_game(stored: Game) -> game.Game:
    """Its rules, shared catalogue and all its notes, even secret ones, with their ids as keys."""
    catalogue, notes = catalogue_of(stored), list(game_notes(stored))
    parts = entries_in(catalogue)
    parts |= dict(zip(map(place_in_game, notes), frozen_notes(notes), strict=True))
    keyed = {place: replace(each, key=key_in(place)) for place, each in parts.items()}
    return illustrated(with_cover(with_parts(catalogue.game, keyed), stored))


def stamp_of_follower(stored: Game) -> str:
    """Differs whenever `keyed_game` would, or anything else that `follower` reads."""
    notes = game_notes(stored).values_list("stamp", flat=True)
    followed = stored.followings.values_list("digest", flat=True)
    return digest_of([stored.stamp, *notes, *followed, *never_disabilities(stored)])


def follower(stored: Game, following: Following | None) -> Follower:
    """With no `following`, for a setting that the game is about to follow."""
    own, ruled_out = keyed_game(stored), never_disabilities(stored)
    if following is None:
        leads = not stored.followings.filter(leads=True).exists()
        return Follower(own, leads=leads, never_disabilities=ruled_out)
    return Follower(own, unpacked(following), following.links, following.leads, ruled_out)


def never_disabilities(stored: Game) -> list[str]:
    """The shared abilities in which a private template has a modifier that no disability can."""
    rows = TemplateAbility.objects.filter(
        ability__game=stored, ability__owner=None, template__owner__isnull=False
    )
    modifiers = rows.order_by().values_list("ability", "modifier").distinct()
    ids = {pk for pk, modifier in modifiers if modifier_refusal(True, modifier)}
    return [place_of("abilities", pk) for pk in sorted(ids)]


def provided_by(followings: list[Following]) -> Iterator[str]:
    """The game's places that these settings still offer."""
    for following in followings:
        for place, each in by_place(unpacked(following)):
            if place in following.links and not is_away(each):
                yield following.links[place]
