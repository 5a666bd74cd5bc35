"""Games. An admin sees them all, but edits the catalogue only of those that they run."""

from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Count, Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from characters.admin.masters import name_master
from characters.admin.tracked import TrackedAdmin, staff_member
from characters.models import Game, Membership
from characters.storage.record import record_event
from rules.names import listed


@admin.register(Game)
class GameAdmin(TrackedAdmin):
    list_display = ["title", "turn_system", "masters", "size", "staff_run", "archived"]
    list_filter = ["staff_run", "archived"]
    readonly_fields = ["masters", "staff_run", "turn_system"]
    actions = ["take_on", "hand_back"]
    change_form_template = "admin/characters/correcting_form.html"

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(name_master)
        return [path("<int:pk>/master/", view, name="name_master"), *super().get_urls()]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_oversee_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        games = (
            Game.objects.all() if request.user.is_superuser else Game.objects.run_by(request.user)
        )
        seats = Membership.objects.filter(role=Membership.Role.MASTER).select_related("user")
        counted = games.annotate(character_count=Count("characters"))
        return counted.prefetch_related(Prefetch("memberships", seats, to_attr="master_seats"))

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        if not obj.is_run_by(request.user):
            return ["name", *self.readonly_fields, "archived"]
        own = [] if obj.starter else ["open_sheets", "archived"]
        return ["name", "description", *self.readonly_fields, "in_the_app", *own]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*self.readonly_fields, "in_the_app"]

    def history_url(self, request: HttpRequest, subject: Game) -> str | None:
        return (
            reverse("history:game", args=[subject.pk]) if subject.is_run_by(request.user) else None
        )

    @admin.display(description="Turn system")
    def turn_system(self, game: Game) -> str:
        return game.ruleset.title

    @admin.display(description="Game masters")
    def masters(self, game: Any) -> str:
        if game.master_seats or game.staff_run:
            return listed(str(seat.user) for seat in game.master_seats) or "None"
        url = reverse("admin:name_master", args=[game.pk])
        return format_html('None. <a href="{}">Name one</a>', url)

    @admin.display(description="Characters", ordering="character_count")
    def size(self, game: Any) -> str:
        return f"{game.character_count:,}"

    @admin.display(description="In the app")
    def in_the_app(self, game: Game) -> str:
        url = reverse("catalogue:rules", args=[game.pk])
        return format_html('<a href="{}">Change its turn system and house rules</a>', url)

    @transaction.atomic
    def _set_staff_run(self, request: HttpRequest, games: list[Game], staff_run: bool) -> None:
        words = f"Site staff {'now' if staff_run else 'no longer'} run this game"
        for game in games:
            if Game.objects.filter(pk=game.pk, staff_run=not staff_run).update(staff_run=staff_run):
                record_event(game, staff_member(request), words)
                self.message_user(request, f"{words}: {game}.")

    @admin.action(description="Let site staff run", permissions=["oversee"])
    def take_on(self, request: HttpRequest, games: QuerySet[Any]) -> None:
        self._set_staff_run(request, list(games), True)

    @admin.action(description="Leave to its game masters", permissions=["oversee"])
    def hand_back(self, request: HttpRequest, games: QuerySet[Any]) -> None:
        self._set_staff_run(request, [game for game in games if game.master_seats], False)
        if orphans := listed(game.name for game in games if not game.master_seats):
            self.message_user(
                request, f"Site staff keep what has no game master: {orphans}.", messages.WARNING
            )
