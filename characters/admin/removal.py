"""What uses an entry, and the admin's ways to delete and to merge."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html

from characters.admin.tracked import TrackedAdmin, staff_member
from characters.models import Entry
from characters.operations.removal import MOST_DELETED, delete_unused
from characters.panels.uses import in_brief
from characters.storage.uses import Uses, size_of, uses_by_id, uses_of
from rules.names import some_of


def _page(name: str, entry: Entry, **query: Any) -> str:
    """The game's own, which leads back to the list."""
    return reverse(name, args=[entry.listed_in, entry.pk], query=query | {"admin": "yes"})


def _uses(shelf: str, ids_and_games: Iterable[tuple[int, int]]) -> dict[int, Uses]:
    games = dict(ids_and_games)
    return uses_by_id(shelf, games, set(games.values()))


def use_counts(entries: QuerySet[Any]) -> dict[int, int]:
    rows = list(entries.values_list("pk", "game"))
    uses = _uses(entries.model.shelf, rows)
    return {pk: size_of(uses.get(pk, {})) for pk, _ in rows}


class Removing(TrackedAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """The uses of a page's rows are found together, before it is drawn."""
        response = super().changelist_view(request, extra_context)
        if listing := (getattr(response, "context_data", None) or {}).get("cl"):
            uses = _uses(self.model.shelf, ((e.pk, e.game_id) for e in listing.result_list))
            for each in listing.result_list:
                each.found_uses = uses.get(each.pk, {})
        return response

    @admin.display(description="Used by", ordering="sort_key")
    def used_by(self, entry: Any) -> str:
        if not (words := in_brief(entry.found_uses)):
            return "–"
        return format_html('<a href="{}">{}</a>', _page("catalogue:delete", entry), words)

    @admin.display(description="Used by")
    def standing(self, entry: Entry) -> str:
        if not entry.pk:
            return "Nothing yet."
        context = {"entry": entry, "uses": in_brief(uses_of(entry))}
        return render_to_string("admin/characters/standing.html", context)

    @admin.action(description="Merge into another")
    def merge(self, request: HttpRequest, entries: QuerySet[Any]) -> HttpResponse | None:
        """Of two, the newer is the one to go, unless the next page is told otherwise."""
        entry, *others = entries.order_by("-retired", "-pk")[:3]
        if len(others) > 1 or any(each.game_id != entry.game_id for each in others):
            self.message_user(request, "Tick one to merge, or two of one game.", messages.ERROR)
            return None
        into = {"into": others[0].pk} if others else {}
        return redirect(_page("catalogue:merge", entry, **into))

    @admin.action(description="Delete (only what nothing uses)")
    def delete(self, request: HttpRequest, entries: QuerySet[Any]) -> HttpResponse | None:
        chosen = list(entries[: MOST_DELETED + 1])
        if len(chosen) > MOST_DELETED:
            self.message_user(request, f"Delete at most {MOST_DELETED} at once.", messages.ERROR)
        elif "sure" in request.POST:
            self._delete(request, chosen)
        else:
            return self._ask(request, chosen)
        return None

    def _ask(self, request: HttpRequest, chosen: list[Entry]) -> HttpResponse:
        uses = _uses(self.model.shelf, ((each.pk, each.game_id) for each in chosen))
        context = self.admin_site.each_context(request) | {
            "title": f"Delete {self.model.listed_in}",
            "opts": self.opts,
            "unused": [each for each in chosen if each.pk not in uses],
            "used": [(each, in_brief(uses[each.pk])) for each in chosen if each.pk in uses],
        }
        return render(request, "admin/characters/delete.html", context)

    @transaction.atomic
    def _delete(self, request: HttpRequest, chosen: list[Entry]) -> None:
        by_game = defaultdict[int, list[Entry]](list)
        for each in chosen:
            by_game[each.game_id].append(each)
        author = staff_member(request)
        gone = [e for game in sorted(by_game) for e in delete_unused(by_game[game], author)]
        if gone:
            self.message_user(request, f"Deleted {some_of([each.name for each in gone])}.")
        if kept := [each.name for each in chosen if each not in gone]:
            self.message_user(request, f"Kept what is in use: {some_of(kept)}.", messages.WARNING)
