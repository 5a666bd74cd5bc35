"""An uploaded edition: the games that could take it, and the way to its preview in one of them."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from characters.models import Following, Game
from characters.storage.editions import unpacked
from characters.web import access, held
from characters.web.forms import whole_number
from characters.web.visitors import author
from rules import game
from rules.editions.update import check_follows
from rules.spelling import Refused


class Takers(NamedTuple):
    """The games that someone runs, by how they stand to an edition."""

    behind: list[Following]
    level: list[Following]
    ahead: list[Following]
    others: list[Game]
    meant: bool  # The upload began at one of the others.

    @property
    def lead(self) -> bool:
        """Whether a game that they have comes before a new one."""
        return bool(self.behind) or self.meant


def takers(request: HttpRequest, imprint: game.Imprint, into: Game) -> Takers:
    run = access.open_run_games(request)
    of_setting = Following.objects.filter(game__in=run, identity=imprint.id)
    followings = of_setting.select_related("game").defer("links").order_by("game__sort_key")
    others = run.exclude(followings__identity=imprint.id).exclude(publication__identity=imprint.id)
    return Takers(
        [each for each in followings if each.number < imprint.edition],
        [each for each in followings if each.number == imprint.edition],
        [each for each in followings if each.number > imprint.edition],
        list(others.order_by("starter", "sort_key")),
        not into.starter and others.contains(into),
    )


def expected(request: HttpRequest, into: Game) -> Following | None:
    """The setting whose next edition the page was opened for."""
    identity = (request.POST if request.method == "POST" else request.GET).get("setting")
    if not identity or not into.is_run_by(request.user):
        return None
    followings = into.followings.defer("links")
    return next((each for each in followings if each.identity == identity), None)


def chosen_taker(request: HttpRequest) -> Game | None:
    """Each game that is behind has a button, and the others are in a menu."""
    sent = request.POST
    pk = sent.get("follower") if sent.get("do") == "follow" else sent.get("update")
    return get_object_or_404(access.open_run_games(request), pk=whole_number(pk)) if pk else None


def check_expected(following: Following, file: game.Game) -> None:
    if not file.setting:
        raise Refused(
            f"This file is not an edition. Download one from the page of {following.name}."
        )
    check_follows(unpacked(following), file)


def to_preview(request: HttpRequest, taker: Game, data: bytes) -> HttpResponse:
    """The setting's id stays out of the address, since a file may give any text."""
    query = {"held": held.hold(data, author(request))}
    return redirect(reverse("following:update", args=[taker.pk, "-"], query=query))
