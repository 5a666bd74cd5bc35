"""Import and export for the admin's lists of weapons, armor and gear."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path, reverse

from characters.admin.entries import EntryAdmin
from characters.exchange.equipment import list_download, preview_or_import
from characters.exchange.export import FORMATS
from characters.exchange.forms import SpreadsheetForm
from characters.models import Game
from characters.web.heavy import heavy, heavy_when_posted


class _GameField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, game: Any) -> str:
        return f"{game} (#{game.pk})"


class _ExportForm(forms.Form):
    format = forms.ChoiceField(choices=[(each, each) for each in FORMATS])


class ListExchange(EntryAdmin):
    """Adds import and export to an equipment admin."""

    change_list_template = "admin/spreadsheets/list.html"

    def get_urls(self) -> list[URLPattern]:
        prefix = f"{self.opts.app_label}_{self.opts.model_name}"
        views = {"import": heavy_when_posted(self.import_view), "export": heavy(self.export_view)}
        return [
            path(f"{name}/", self.admin_site.admin_view(view), name=f"{prefix}_{name}")
            for name, view in views.items()
        ] + super().get_urls()

    def import_view(self, request: HttpRequest) -> HttpResponse:
        if not (self.has_add_permission(request) and self.has_change_permission(request)):
            raise PermissionDenied
        posted = request.method == "POST"
        form = SpreadsheetForm(request.POST, request.FILES) if posted else SpreadsheetForm()
        self._add_game(request, form)
        if not form.is_valid():
            return self._page(request, "Import", form)
        game, data = form.cleaned_data["game"], form.cleaned_data["data"]
        if preview := preview_or_import(request, game, self.model.listed_in, data):
            return self._page(request, "Import", form, **preview)
        listing = reverse(f"admin:{self.opts.app_label}_{self.opts.model_name}_changelist")
        return redirect(f"{listing}?game__id__exact={game.pk}")

    def export_view(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        form = _ExportForm(request.GET if "format" in request.GET else None)
        self._add_game(request, form)
        if not form.is_valid():
            return self._page(request, "Export", form)
        chosen = form.cleaned_data
        return list_download(chosen["game"], self.model.listed_in, chosen["format"])

    def _add_game(self, request: HttpRequest, form: forms.Form) -> None:
        games = Game.objects.run_by(request.user).order_by("-starter", "sort_key", "pk")
        listed = None if form.is_bound else self.game_for_new(request)
        form.fields = {"game": _GameField(games, empty_label=None, initial=listed), **form.fields}

    def _page(self, request: HttpRequest, verb: str, form: forms.Form, **more: Any) -> HttpResponse:
        page: dict[str, Any] = {
            "title": f"{verb} {self.model.listed_in}",
            "opts": self.opts,
            "form": form,
        }
        page["preserved_filters"] = self.get_preserved_filters(request)
        context = self.admin_site.each_context(request) | page | more
        return render(
            request, "admin/spreadsheets/page.html", context | {"importing": verb == "Import"}
        )
