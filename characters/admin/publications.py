"""Published settings. Site staff choose which are listed, and can withdraw one."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import Max, Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from characters.admin.searching import Searching
from characters.admin.tracked import staff_member
from characters.models import Publication
from characters.operations import authoring
from characters.operations.publishing import samples
from rules.names import listed


@admin.register(Publication)
class PublicationAdmin(Searching, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["title", "source", "edition", "published", "standing"]
    list_display_links = None
    list_filter = ["listed", "withdrawn"]
    search_fields = ["name"]
    ordering = ["-listed", "name", "pk"]
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False
    fields = ["name"]
    actions = ["put_on_list", "take_off_list", "withdraw", "allow"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    has_oversee_permission = has_module_permission

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[Publication]:
        """Not the starter game, which is always listed."""
        ours = Q(game__starter=False) | Q(pk__in=[each.pk for each in samples()])
        found = Publication.objects.filter(ours).select_related("publisher")
        return found.annotate(number=Max("editions__number"), at=Max("editions__at"))

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": "Published settings"})

    def words_of(self, request: HttpRequest, things: QuerySet[Any]) -> dict[int, str]:
        return {each.pk: f"{each.name}\n{each.publisher or ''}\n{each.identity}" for each in things}

    @admin.display(description="Name", ordering="name")
    def title(self, publication: Publication) -> str:
        if publication.withdrawn:
            return publication.name
        return format_html('<a href="{}">{}</a>', publication.get_absolute_url(), publication)

    @admin.display(description="Published by")
    def source(self, publication: Publication) -> str:
        if publication.sample:
            return "Comes with the app"
        user = publication.publisher
        return f"{user}{'' if user.is_active else ' (not active)'}" if user else "A former member"

    @admin.display(description="Edition", ordering="number")
    def edition(self, publication: Any) -> Any:
        return publication.number

    @admin.display(description="Published", ordering="at")
    def published(self, publication: Any) -> Any:
        return publication.at

    @admin.display(description="Standing")
    def standing(self, publication: Publication) -> str:
        if publication.withdrawn:
            return f"Withdrawn by {'site staff' if publication.barred else 'its author'}"
        return "Listed" if publication.listed else "By its link only"

    def _tell(self, request: HttpRequest, words: str, chosen: list[Publication]) -> None:
        if chosen:
            self.message_user(request, f"{words}: {listed(each.name for each in chosen)}.")

    def _set_listed(self, request: HttpRequest, chosen: list[Publication], on: bool) -> None:
        for each in chosen:
            authoring.set_listed(each, staff_member(request), listed=on)
        self._tell(request, "Listed" if on else "No longer listed", chosen)

    @admin.action(description="List for everyone who starts a game", permissions=["oversee"])
    def put_on_list(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        if gone := listed(each.name for each in chosen if each.withdrawn):
            self.message_user(request, f"Withdrawn, so not listed: {gone}.", messages.WARNING)
        self._set_listed(request, [each for each in chosen if not each.withdrawn], True)

    @admin.action(description="Take off the list", permissions=["oversee"])
    def take_off_list(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        self._set_listed(request, list(chosen), False)

    @admin.action(description="Withdraw", permissions=["oversee"])
    def withdraw(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        for each in chosen:
            authoring.set_barred(each, staff_member(request), barred=True)
        self._tell(request, "Withdrawn, with nothing taken from any game", list(chosen))

    @admin.action(description="Allow again", permissions=["oversee"])
    def allow(self, request: HttpRequest, chosen: QuerySet[Any]) -> None:
        for each in chosen:
            authoring.set_barred(each, staff_member(request), barred=False)
        self._tell(request, "Allowed", list(chosen))
