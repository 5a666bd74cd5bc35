"""Whom a game master can bring into an encounter. "c12" is a character, and "t3" a template."""

from collections import Counter
from typing import NamedTuple

from django.db.models import QuerySet

from characters.models import Anyone, Character, Game, Template
from characters.operations.encounters import party_of
from characters.panels.pictures import Picture, picture_of
from characters.web import lists
from characters.web.forms import whole_number
from characters.web.search import matching
from rules.folding import alphabetical
from rules.numbers import count
from rules.spelling import Refused

SHOWN = 20  # of each kind, until a search narrows them
THE_PARTY, BAND = "party", "b"


class Recruit(NamedTuple):
    value: str
    name: str
    about: str = ""
    picture: Picture | None = None


def _characters(game: Game, user: Anyone) -> QuerySet[Character]:
    visible = Character.objects.visible_to(user).filter(game=game, trashed=False)
    related = visible.select_related("game", "owner", "template", "rides__owner")
    return related.order_by("-npc", "-updated")


def _templates(game: Game, user: Anyone) -> QuerySet[Template]:
    own = Template.objects.in_catalogue(game.pk, user.pk).filter(retired=False)
    return own.select_related("game", "owner").order_by("playable", "sort_key")


def _kind(character: Character) -> str:
    species = character.template.name
    return "character" if species in character.name else species


def _tags(game: Game, user: Anyone) -> dict[int, tuple[str, ...]]:
    """A band is the game master's characters that share a tag."""
    return Character.objects.editable_by(user).filter(game=game, trashed=False, npc=True).tags()


def offered(game: Game, user: Anyone, query: str) -> list[tuple[str, list[Recruit], bool]]:
    """Groups, each with whether there are more than it shows."""
    sizes = Counter(tag for tags in _tags(game, user).values() for tag in tags)
    tags = sorted((tag for tag, size in sizes.items() if size > 1), key=alphabetical)
    found = [tags[n] for n in matching(query, dict(enumerate(tags)))] if query else tags
    bands = [Recruit(BAND + tag, tag, count(sizes[tag], "character")) for tag in found[:SHOWN]]
    if not (query or game.starter):
        bands.append(Recruit(THE_PARTY, "The party", "whoever is missing"))
    characters = lists.searched(_characters(game, user), query, user, None, SHOWN)
    templates = lists.searched(_templates(game, user), query, user, None, SHOWN)
    people = [Recruit(each.handle, each.name, _kind(each), picture_of(each)) for each in characters]
    kinds = [Recruit(each.handle, each.name, "", picture_of(each)) for each in templates]
    groups = [
        ("Bands", bands, len(found) > SHOWN),
        ("Characters", people, characters.has_next()),
        ("Templates, untrained and unarmed", kinds, templates.has_next()),
    ]
    return [group for group in groups if group[1]]


def named(
    game: Game, user: Anyone, value: str, here: set[int | None]
) -> list[Character | Template]:
    """`here` has the ids of the characters who are in the encounter already."""
    kind, rest = value[:1], value[1:]
    found: list[Character | Template] = []
    if value == THE_PARTY:
        missing = [each for each in party_of(game) if each.pk not in here]
        if not missing:
            raise Refused("Nobody of the party is missing.")
        found += missing
    elif kind == BAND:
        members = [pk for pk, tags in _tags(game, user).items() if rest in tags]
        found += _characters(game, user).filter(pk__in=members).order_by("pk")
    elif kind == "c":
        found += _characters(game, user).filter(pk=whole_number(rest))
    else:
        found += _templates(game, user).filter(pk=whole_number(rest))
    if not found:
        raise Refused("That one is no longer in this game.")
    return found
