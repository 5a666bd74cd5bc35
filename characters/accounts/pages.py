"""What the pages of an account have in common."""

from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import user_passes_test
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.views.generic import FormView

from characters.accounts.forms import TOO_FAST
from characters.models import User

account_needed = user_passes_test(lambda user: isinstance(user, User) and not user.is_visitor)


def resets_by_mail() -> bool:
    """A link is never built from the request's Host, which its sender chooses."""
    return bool(settings.MAIL_CONFIGURED and settings.SITE_URL)


def visitor_of(request: HttpRequest) -> User | None:
    return User.objects.filter(pk=request.user.pk or 0, is_visitor=True).first()


class AccountPage(FormView):  # type: ignore[type-arg]
    def form_invalid(self, form: BaseForm) -> HttpResponse:
        response = super().form_invalid(form)
        if any(form.has_error(field, TOO_FAST) for field in form.errors):
            response.status_code = 429
        return response

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, resets_by_mail=resets_by_mail())
