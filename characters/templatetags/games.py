from typing import Any

from django import template
from django.urls import reverse

from characters.catalogue.listing import LISTINGS
from characters.models import Anyone, Game, User
from characters.panels.notices import panel

register = template.Library()


@register.simple_tag
def tabs_of(game: Game, runs: bool) -> dict[str, str]:
    tabs = {"party": game.get_absolute_url()}
    tabs["encounters"] = reverse("encounters:list", args=[game.pk])
    if not game.starter:
        tabs["stashes"] = reverse("stashes:list", args=[game.pk])
        tabs["notes"] = reverse("notes:list", args=[game.pk])
        tabs["players"] = reverse("games:players", args=[game.pk])
    tabs["templates"] = reverse("designer:list", query={"game": game.pk})
    tabs |= {name: reverse("catalogue:list", args=[game.pk, name]) for name in LISTINGS}
    tabs["rules"] = reverse("reference:game", args=[game.pk])
    if runs:
        tabs["options"] = reverse("catalogue:rules", args=[game.pk])
    return tabs


@register.simple_tag
def notices_for(user: Anyone) -> dict[str, Any]:
    return panel(list(user.notices.all())) if isinstance(user, User) else {}
