from typing import Any

from django import template
from django.urls import reverse

from characters.catalogue.listing import LISTINGS
from characters.games.offers import DECLINE
from characters.models import Anyone, Change, Game, Template, User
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
def offer_standing(subject: Template, user: Anyone) -> str:
    """Where a private template stands, as this user sees it. Empty if there is nothing to do."""
    if subject.owner_id is None or subject.retired or subject.game.starter:
        return ""
    own = subject.owner_id == user.pk
    if subject.game.is_run_by(user):
        if own:
            return "addable"
        return "to judge" if subject.offered else ""
    if not own:
        return ""
    if subject.offered:
        return "offered"
    latest = subject.changes.filter(act=Change.Act.EVENT).order_by("pk").last()
    return "declined" if latest and latest.press == DECLINE else "private"


@register.simple_tag
def notices_for(user: Anyone) -> dict[str, Any]:
    return panel(list(user.notices.all())) if isinstance(user, User) else {}
