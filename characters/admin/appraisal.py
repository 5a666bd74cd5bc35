"""Beside a weapon's or armor's form: its price and who can use it, as the fields change."""

from typing import Any

from django.contrib.admin.utils import flatten_fieldsets
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from characters.admin.entries import EntryAdmin
from characters.admin.forms import TrackedForm
from characters.display.figures import working
from characters.panels.suitability import by_grade, unlisted
from characters.web.forms import RuleField
from rules.kinds import Amount, Choice
from rules.parts import Refs


def _as_sent(value: Any) -> Any:
    """A form that has not been sent yet holds its stored ticks."""
    return [str(each) for each in value] if isinstance(value, tuple) else value


def appraisal(form: TrackedForm) -> dict[str, Any]:
    """For the figures that the form shows, saved or not. A name or an ability changes nothing."""
    values, errors = {}, []
    for name, field in form.fields.items():
        if isinstance(field, RuleField) and isinstance(field.kind, Amount | Choice | Refs):
            try:
                values[name] = field.clean(_as_sent(form[name].value()))
            except ValidationError as error:
                errors.append(f"{field.kind.label}: {error.messages[0]}")
    if errors:
        return {"errors": errors}
    catalogue = form.catalogue
    values["traits"] = tuple(catalogue.name_of("traits", pk) for pk in values["traits"])
    item = form.instance.part(name="Item", **values)
    price = catalogue.game.price_of(item)
    return {
        "price": catalogue.rules.show_cp(price.number),
        "working": working(price, catalogue.rules),
        "species": by_grade(catalogue, item),
        "unlisted": unlisted(catalogue),
    }


class Appraising(EntryAdmin):
    change_form_template = "admin/characters/item_form.html"

    def get_urls(self) -> list[URLPattern]:
        name = f"{self.opts.app_label}_{self.opts.model_name}_appraisal"
        view = self.admin_site.admin_view(self.appraisal_view)
        return [path("appraisal/", view, name=name), *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["appraisal"] = appraisal(context["adminform"].form)
        return super().render_change_form(request, context, *args, **kwargs)

    def appraisal_view(self, request: HttpRequest) -> HttpResponse:
        """Takes the form's fields, and `of` for an item that is stored. It saves nothing."""
        item = self.get_object(request, pk) if (pk := request.GET.get("of")) else None
        if pk and not item:
            raise Http404
        fields = flatten_fieldsets(self.get_fieldsets(request, item))
        form = self.get_form(request, item, fields=fields)(request.GET, instance=item)
        return render(request, "admin/characters/appraisal.html", {"appraisal": appraisal(form)})
