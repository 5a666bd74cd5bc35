from typing import Any, NamedTuple

from django import template
from django.urls import reverse

from characters.catalogue.listing import LISTINGS
from characters.following.offers import offers_to
from characters.models import Anyone, Game, Trait, User
from characters.panels.notices import panel

register = template.Library()
register.simple_tag(offers_to)


class GamePage(NamedTuple):
    key: str
    name: str
    address: str


class Place(NamedTuple):
    name: str
    pages: list[GamePage]
    current: bool

    @property
    def address(self) -> str:
        return self.pages[0].address


@register.simple_tag(takes_context=True)
def places_of(context: template.Context, game: Game, runs: bool, tab: str) -> list[Place]:
    """A game's pages, in the four places that each of them shows."""

    def page(key: str, name: str, route: str, *more: str) -> GamePage:
        return GamePage(key, name, reverse(route, args=[game.pk, *more]))

    party = [page("party", "Characters", "games:game")]
    if not game.starter:
        party += [
            page("stashes", "Stashes", "stashes:list"),
            page("notes", "Notes", "notes:list"),
            page("players", "Players", "games:players"),
        ]
    fights = [
        page("encounters", "Encounters", "encounters:list"),
        page("duel", "Duel", "odds:duel"),
    ]
    world = [
        GamePage("templates", "Templates", reverse("designer:list", query={"game": game.pk})),
        *(page(key, each.title, "catalogue:list", key) for key, each in LISTINGS.items()),
        page("setting", "Setting", "notes:setting"),
    ]
    # A place lists its pages only while one of them is open, so the others need no query.
    if not runs and tab != "traits" and any(each.key == tab for each in world):
        traits = Trait.objects.in_catalogue(game.pk, context["user"].pk).filter(retired=False)
        if not traits.exists():
            world = [each for each in world if each.key != "traits"]
    rules = [
        page("primer", "How to play", "reference:game_primer"),
        page("rules", "Reference", "reference:game"),
        page("print", "Print", "printing:game"),
    ]
    if runs:
        world.append(page("balance", "Check the setting", "odds:balance"))
        rules.append(page("options", "Options", "catalogue:rules"))
    else:
        fights.append(page("balance", "Balance", "odds:balance"))
    places = {"Party": party, "Fights": fights, "World": world, "Rules": rules}
    return [
        Place(name, pages, any(each.key == tab for each in pages)) for name, pages in places.items()
    ]


@register.simple_tag
def notices_for(user: Anyone) -> dict[str, Any]:
    return panel(list(user.notices.all())) if isinstance(user, User) else {}
