"""The admin of anything with a history."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms import modelform_factory, modelformset_factory
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.admin.forms import ListForm, ListFormSet, TrackedForm
from characters.admin.searching import Searching
from characters.models import Game, Tracked, User
from characters.storage.checks import Clash
from characters.storage.record import Edit, record
from characters.web import searchable

NOTE = "In the admin"


class Unsaved(Exception):
    """The write path refused the thing with this id, or something new."""

    def __init__(self, pk: int | None, clash: Clash) -> None:
        super().__init__(pk, clash)


def staff_member(request: HttpRequest) -> User:
    assert isinstance(request.user, User)  # The admin site lets nobody else in.
    return request.user


class TrackedAdmin(Searching, admin.ModelAdmin):  # type: ignore[type-arg]
    """Staff may change whatever `get_queryset` gives them, as they may in the app."""

    ordering = ["sort_key", "pk"]
    search_fields = ["key"]
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER
    view_on_site = False  # It looks things up by content type, whoever is asking.

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    has_view_permission = has_change_permission

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="Name", ordering="sort_key")
    def title(self, subject: Tracked) -> str:
        return subject.name

    def words_of(self, request: HttpRequest, things: QuerySet[Any]) -> dict[int, str]:
        words = searchable.words_of(things, request.user)
        described = things.exclude(description="").values_list("pk", "description")
        return words | {pk: f"{words.get(pk, '')}\n{prose}" for pk, prose in described}

    def game_for_new(self, request: HttpRequest) -> Game | None:
        return None

    def _form(self, request: HttpRequest, base: type[TrackedForm], **given: Any) -> Any:
        given["refused"] = getattr(request, "refused", None)

        class Form(base):  # type: ignore[valid-type,misc]
            def __init__(self, *args: Any, **options: Any) -> None:
                super().__init__(*args, **options, **given)

        # The form neither sets nor checks a column, so its instance stays as stored.
        columns = [field.name for field in self.model._meta.fields]
        return modelform_factory(self.model, Form, fields=(), exclude=columns)

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        names = [name for name in kwargs["fields"] if name in self.model.kinds()]
        game = None if obj else self.game_for_new(request)
        return self._form(request, TrackedForm, names=[*names, *self.model.row_sets], game=game)

    def get_changelist_formset(self, request: HttpRequest, **kwargs: Any) -> Any:
        form = self._form(request, ListForm, names=self.list_editable)
        rows: Any = modelformset_factory(self.model, form, formset=ListFormSet, fields=(), extra=0)
        rows.request = request
        return rows

    def save_form(self, request: HttpRequest, form: Any, change: bool) -> Any:
        return form.instance

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        try:
            self.store(staff_member(request), obj, form)
        except Clash as clash:
            raise Unsaved(obj.pk, clash) from clash

    def store(self, author: User, subject: Any, form: TrackedForm) -> None:
        record(subject, form.applied_to, Edit(author, note=NOTE))

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Rows are part of the document."""

    def _explaining(self, view: Callable[[], HttpResponse], request: HttpRequest) -> HttpResponse:
        # Only the write path can tell what clashes, since it holds the locks. Its refusal rolls
        # the save back, and the form is then shown again with the refusal at its field.
        try:
            return view()
        except Unsaved as unsaved:
            request.refused = unsaved.args  # type: ignore[attr-defined]
            return view()

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return self._explaining(partial(super().changeform_view, request, *args, **kwargs), request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = {"title": str(self.opts.verbose_name_plural).capitalize()}
        view = partial(super().changelist_view, request, title | (extra_context or {}))
        response = self._explaining(view, request)
        listing: Any = (getattr(response, "context_data", None) or {}).get("cl")
        if listing and listing.formset and listing.formset.is_bound:
            # Django would put the forms beside whatever rows the list has now, in order.
            listing.result_list = [form.instance for form in listing.formset]
        return response

    def history_url(self, request: HttpRequest, subject: Any) -> str | None:
        """Its history in the app, if the asker may read that."""
        raise NotImplementedError

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        """The app's history has every change, wherever it was made."""
        if not (subject := self.get_object(request, object_id)):
            raise Http404
        url = self.history_url(request, subject)
        return redirect(url) if url else super().history_view(request, object_id, extra_context)
