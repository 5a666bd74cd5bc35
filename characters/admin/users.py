"""Accounts. Django's own deleting would cascade into other people's games, so it is replaced."""

from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import PermissionDenied, ValidationError
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from characters.accounts.leaving import erasing_page
from characters.accounts.names import account_named
from characters.admin.corrections import CorrectingForm
from characters.admin.searching import Searching
from characters.admin.tracked import staff_member
from characters.exchange.everything import archive_for
from characters.models import User
from characters.models.user import people
from characters.operations.notices import tell
from characters.web.forms import whole_number
from characters.web.heavy import heavy

STANDING = ["is_active", "is_staff", "is_superuser"]
EDITED = ["username", "email", *STANDING]


class FreeName(forms.ModelForm):  # type: ignore[type-arg]
    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if (holder := account_named(name)) and holder != self.instance:
            raise ValidationError(f"There is already an account named {holder}.")
        return name


class AddForm(FreeName, auth_forms.BaseUserCreationForm):  # type: ignore[type-arg]
    pass


class ChangeForm(CorrectingForm, FreeName, auth_forms.UserChangeForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for name, label, help_text in (
            ("is_active", "Active", "Turn off to stop them signing in. Their work is kept."),
            ("is_staff", "Site staff", "Edits the starter game, and others that site staff run."),
            ("is_superuser", "Admin", "Is site staff, and also manages accounts and games."),
        ):
            if field := self.fields.get(name):
                field.label, field.help_text = label, help_text
        self.correcting({name: getattr(self.instance, name) for name in EDITED})

    def clean(self) -> dict[str, Any]:
        super().clean()
        self.hold(list(self.corrections))
        untouched = {name: now for name, now in self.stored.items() if name not in self.errors}
        return self.cleaned_data | untouched | self.corrections


@admin.register(User)
class UserAdmin(Searching, auth_admin.UserAdmin):  # type: ignore[type-arg]
    form, add_form = ChangeForm, AddForm
    list_display = ["who", "email", "last_seen", "is_active", "is_staff"]
    list_filter = ["is_visitor", *STANDING]
    search_fields = ["username", "email"]
    ordering = ["is_visitor", "username"]
    show_facets = admin.ShowFacets.NEVER
    change_form_template = "admin/characters/correcting_form.html"
    filter_horizontal = []
    actions = None  # Each deletion is read first, on a page of its own.
    add_fieldsets = [(None, {"fields": ["username", "password1", "password2"]})]
    fieldsets = [
        (None, {"fields": ["username", "password", "email"]}),
        ("Standing", {"fields": [*STANDING, "date_joined", "last_seen", "work"]}),
    ]

    @admin.display(description="User", ordering="username")
    def who(self, user: User) -> str:
        return str(user)

    @admin.display(description="Work")
    def work(self, user: User) -> str:
        url = reverse("admin:characters_user_delete", args=[user.pk])
        return format_html('<a href="{}">Download everything, or delete it</a>', url)

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return people()

    def words_of(self, request: HttpRequest, things: QuerySet[Any]) -> dict[int, str]:
        rows = things.values_list("pk", *self.search_fields)
        return {pk: "\n".join(texts) for pk, *texts in rows}

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    has_view_permission = has_change_permission

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.download_view)
        return [path("<int:pk>/everything.zip", view, name="everything"), *super().get_urls()]

    def _person(self, request: HttpRequest, pk: object) -> User:
        if not self.has_delete_permission(request):
            raise PermissionDenied
        return get_object_or_404(people(), pk=whole_number(str(pk)))

    def download_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        person = self._person(request, pk)
        archive = heavy(archive_for)(request, person)
        tell(person, staff_member(request), "An admin downloaded everything of yours.", "", "")
        return archive

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        person = self._person(request, object_id)
        download = reverse("admin:everything", args=[person.pk])
        return erasing_page(request, person, download, reverse("admin:characters_user_changelist"))

    def get_fieldsets(self, request: HttpRequest, obj: Any = None) -> Any:
        if obj and obj.is_visitor:
            return [(None, {"fields": ["is_active", "date_joined", "last_seen", "work"]})]
        return super().get_fieldsets(request, obj)

    def user_change_password(
        self, request: HttpRequest, id: str, form_url: str = ""
    ) -> HttpResponse:
        if (user := self.get_object(request, id)) and user.is_visitor:
            raise Http404  # A password would let an admin sign in as the visitor.
        return super().user_change_password(request, id, form_url)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        """Nobody can lock themselves out."""
        return ["date_joined", "last_seen", "work", *(STANDING if obj == request.user else [])]

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.is_staff |= obj.is_superuser
        super().save_model(request, obj, form, change)
