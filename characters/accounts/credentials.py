"""Changing an email address or a password, and resetting one that is forgotten."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from characters.accounts import attempts, forms
from characters.accounts.pages import AccountPage, account_needed, resets_by_mail
from characters.operations.volumes import volumes_of
from characters.web.visitors import author


@method_decorator([account_needed, sensitive_post_parameters(), never_cache], name="dispatch")
class Account(AccountPage):
    form_class = forms.EmailForm
    template_name = "accounts/account.html"
    success_url = reverse_lazy("accounts:account")

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request, "user": self.request.user}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(**context, parts=volumes_of(author(self.request)))

    def form_valid(self, form: forms.EmailForm) -> HttpResponse:
        form.user.email = email = form.cleaned_data["email"]
        form.user.save(update_fields=["email"])
        messages.success(
            self.request, f"Your email is now {email}." if email else "Your account has no email."
        )
        return super().form_valid(form)


@method_decorator(account_needed, name="dispatch")
class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView, AccountPage):  # type: ignore[type-arg]
    form_class = forms.ChangePasswordForm
    template_name = "accounts/change_password.html"
    success_url = reverse_lazy("accounts:account")
    success_message = "Your password is changed, and other browsers are signed out."

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


class Reset(SuccessMessageMixin, auth.PasswordResetView, AccountPage):  # type: ignore[type-arg]
    form_class = forms.ResetForm
    template_name = "accounts/reset.html"
    subject_template_name = "accounts/reset_subject.txt"
    email_template_name = "accounts/reset_mail.txt"
    success_url = reverse_lazy("accounts:sign_in")
    success_message = (
        "If an account has that address, a link is on its way. If none comes, ask an admin."
    )

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not resets_by_mail():
            return render(request, "accounts/ask_admin.html")
        self.extra_email_context = {"site_url": settings.SITE_URL}
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"request": self.request}


class NewPassword(SuccessMessageMixin, auth.PasswordResetConfirmView):  # type: ignore[type-arg]
    """It signs nobody in: only the sign-in page brings a visitor's work along."""

    form_class = forms.NewPasswordForm
    template_name = "accounts/new_password.html"
    success_url = reverse_lazy("accounts:sign_in")
    success_message = "Your new password is set. Sign in with it."

    def form_valid(self, form: Any) -> HttpResponse:
        attempts.forget_guesses(self.request, form.user.username)
        return super().form_valid(form)
