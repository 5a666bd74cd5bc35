"""The admin's way into the resizing page, which leads back to the list."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters.admin.entries import EntryAdmin
from characters.catalogue.resizing.forms import MOST_AT_ONCE
from characters.operations.resizing import refuse_archived
from rules.spelling import Refused


class Resizing(EntryAdmin):
    actions = ["resize", *EntryAdmin.actions]

    @admin.action(description="Resize (adds new entries)")
    def resize(self, request: HttpRequest, entries: QuerySet[Any]) -> HttpResponse | None:
        chosen = list(entries[: MOST_AT_ONCE + 1])
        try:
            if len(chosen) > MOST_AT_ONCE:
                raise Refused(f"Resize at most {MOST_AT_ONCE} at once.")
            if len(games := {each.game for each in chosen}) != 1:
                raise Refused("Resize the entries of one game at a time.")
            refuse_archived(game := games.pop())
        except Refused as refusal:
            self.message_user(request, str(refusal), messages.ERROR)
            return None
        query = {"of": [each.pk for each in chosen], "admin": "yes"}
        return redirect(
            reverse("catalogue:resize", args=[game.pk, self.model.listed_in], query=query)
        )
