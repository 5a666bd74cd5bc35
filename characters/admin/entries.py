"""What the admins of all catalogue entries share."""

from dataclasses import replace
from itertools import groupby
from typing import Any

from django.contrib import admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import reverse

from characters.admin.forms import TrackedForm
from characters.admin.removal import Removing, use_counts
from characters.admin.sorting import FigureList, Figures
from characters.admin.tracked import NOTE, staff_member
from characters.models import Entry, Game, User
from characters.operations.starter import load_starter
from characters.storage.catalogue import catalogue_of
from characters.storage.checks import Clash, checked
from characters.storage.copier import add_entries, overwrite_entries
from characters.storage.drafts import blank_draft
from characters.storage.record import locked
from characters.web.forms import whole_number
from rules.spelling import Refused


class EntryAdmin(Removing):
    """The shared entries of the games that one runs. A private entry is its owner's alone."""

    save_as = True
    actions = ["retire", "bring_back", "merge", "delete"]
    readonly_fields = ["standing"]
    figures: dict[str, Figures] = {"used_by": use_counts}
    filters: list[str] = []
    change_form_template = "admin/characters/entry_form.html"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        shared: QuerySet[Any] = self.model.objects.editable_by(request.user).filter(owner=None)
        return shared.select_related("game")

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[FigureList]:
        return FigureList

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        several = Game.objects.run_by(request.user).count() > 1
        return [name for name in self.list_display if several or name != "game"]

    def get_sortable_by(self, request: HttpRequest) -> list[Any]:
        return [name for name in self.list_display if name != "game"]  # It has a filter.

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [("game", admin.RelatedOnlyFieldListFilter), *self.filters, "retired"]

    def game_for_new(self, request: HttpRequest) -> Game:
        """The game that was asked for, or that the list showed, or else the starter game."""
        listed = QueryDict(request.GET.get("_changelist_filters")).get("game__id__exact")
        if not (asked := request.POST.get("game") or request.GET.get("game") or listed):
            return load_starter()
        if game := Game.objects.run_by(request.user).filter(pk=whole_number(asked)).first():
            return game
        raise Http404

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        games = Game.objects.run_by(request.user).filter(archived=False).order_by("sort_key")
        context["other_games"] = games.exclude(pk=context["adminform"].form.game.pk)
        return super().render_change_form(request, context, *args, **kwargs)

    def store(self, author: User, subject: Entry, form: TrackedForm) -> None:
        if subject.pk:
            return super().store(author, subject, form)
        subject.game = locked(Game, form.game.pk)
        blank = blank_draft(subject, catalogue_of(subject.game))
        entry = checked(blank, form.applied_to(blank)).frozen
        try:
            (made,) = add_entries(subject.game, [entry], author, origin="Created in the admin")
        except Refused as refusal:
            raise Clash("", str(refusal)) from None
        # The admin goes on to name and link the instance that it was given.
        subject.pk, subject.name = made.pk, made.name
        return None

    def response_add(
        self, request: HttpRequest, obj: Any, post_url_continue: Any = None
    ) -> HttpResponse:
        response = super().response_add(request, obj, post_url_continue)
        if "_addanother" in request.POST:
            response["Location"] += (
                f"{'&' if '?' in response['Location'] else '?'}game={obj.game_id}"
            )
        return response

    def history_url(self, request: HttpRequest, subject: Entry) -> str:
        return reverse("history:entry", args=[subject.listed_in, subject.pk])

    @transaction.atomic
    def _set_retired(self, request: HttpRequest, entries: QuerySet[Any], retired: bool) -> str:
        changing = list(entries.exclude(retired=retired).order_by("game").values_list("game", "pk"))
        for game_id, rows in groupby(changing, key=lambda row: row[0]):
            game = locked(Game, game_id)
            ids = [pk for _, pk in rows]
            catalogue = catalogue_of(game)
            if self.model.shelf == "items":
                catalogue.fetch_items(ids)
            frozen = [replace(catalogue.entry(self.model.shelf, pk), retired=retired) for pk in ids]
            overwrite_entries(game, frozen, staff_member(request), NOTE)
        return f"{len(changing):,} {'entry' if len(changing) == 1 else 'entries'}"

    @admin.action(description="Retire (characters keep what they have)")
    def retire(self, request: HttpRequest, entries: QuerySet[Any]) -> None:
        self.message_user(request, f"Retired {self._set_retired(request, entries, True)}.")

    @admin.action(description="Bring back from retirement")
    def bring_back(self, request: HttpRequest, entries: QuerySet[Any]) -> None:
        self.message_user(request, f"Brought back {self._set_retired(request, entries, False)}.")
