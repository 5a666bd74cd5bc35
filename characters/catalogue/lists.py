"""A game's lists. A cell sends its edit to its entry's own page, and then asks for `rows` again."""

from functools import partial
from typing import Any

from django.db.models import Case, F, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.catalogue.filters import filters_of
from characters.catalogue.lines import lines
from characters.catalogue.listing import listing_of
from characters.catalogue.marks import Marks
from characters.live.page import fingerprint
from characters.models import LISTS, Game, User
from characters.storage.catalogue import catalogue_of
from characters.web import access, lists
from characters.web.forms import whole_number
from characters.web.tables import NAME, ROWS_SHOWN, ListTable

MOST_COMPARED = 5000


class GameList:
    """One list as the asker sees it."""

    def __init__(self, request: HttpRequest, pk: int, listed_in: str) -> None:
        self.game: Game = access.visible_game(request, pk)
        self.listed_in, self.listing = listed_in, listing_of(listed_in)
        self.runs = self.game.is_run_by(request.user)
        self.user = request.user if isinstance(request.user, User) else None

    @property
    def stamp(self) -> str:
        return fingerprint([self.game.stamp, self.user and self.user.stamp, self.runs])

    @property
    def entries(self) -> QuerySet[Any]:
        owner = self.user.pk if self.user else None
        listed = LISTS[self.listed_in].objects.in_catalogue(self.game.pk, owner)
        return listed if self.runs else listed.exclude(retired=True, owner=None)


@require_safe
def entries(request: HttpRequest, pk: int, listed_in: str) -> HttpResponse:
    asked = GameList(request, pk, listed_in)
    listed, catalogue = asked.entries, catalogue_of(asked.game, asked.user)
    added_first = Case(When(pk=whole_number(request.GET.get("added")), then=0), default=1)
    own_first = F("owner").asc(nulls_last=True)
    columns = asked.listing.columns(listed, editing=asked.runs)
    marks = Marks(asked.game, listed_in)
    table = ListTable(
        request,
        listed.order_by(added_first, "retired", own_first, "sort_key"),
        partial(lines, catalogue, columns, asked.runs, marks=marks),
        [NAME, *columns],
        filters_of(listed, catalogue),
        MOST_COMPARED,
    )
    context = {
        "game": asked.game,
        "listed_in": listed_in,
        "listing": asked.listing,
        "runs": asked.runs,
        "stamp": asked.stamp,
        "most_rows": ROWS_SHOWN,
        "marks": marks,
        "table": table,
        "results": table.page,
    }
    return lists.render_list(request, "catalogue/list.html", context)


@require_safe
def rows(request: HttpRequest, pk: int, listed_in: str) -> HttpResponse:
    """The rows that a tab shows, as they are now. One that has gone is left out."""
    asked = GameList(request, pk, listed_in)
    if request.GET.get("seen") == asked.stamp:
        return HttpResponse(status=204)
    ids = map(whole_number, request.GET.getlist("row")[:ROWS_SHOWN])
    columns = asked.listing.all_columns
    catalogue = catalogue_of(asked.game, asked.user)
    marks = Marks(asked.game, listed_in)
    shown = lines(catalogue, columns, asked.runs, lists.fetched(asked.entries, ids), marks)
    return render(request, "catalogue/rows.html", {"lines": shown, "stamp": asked.stamp})
