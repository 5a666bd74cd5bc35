"""Signing up, in and out."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.views import LoginView, RedirectURLMixin
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from characters.accounts import attempts
from characters.accounts.forms import SignInForm, SignUpForm, as_form_error
from characters.accounts.pages import AccountPage, visitor_of
from characters.models import Setting, User
from characters.operations.adoption import adopt
from rules.spelling import Refused


@method_decorator([sensitive_post_parameters(), never_cache], name="dispatch")
class SignUp(RedirectURLMixin, AccountPage):
    form_class = SignUpForm
    template_name = "accounts/sign_up.html"
    next_page = "builder:list"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if isinstance(request.user, User) and not request.user.is_visitor:
            return redirect(self.get_success_url())
        if not settings.SIGN_UP:
            return render(request, "accounts/closed.html", status=403)
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"visitor": visitor_of(self.request)}

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        try:
            with as_form_error():
                attempts.count_sign_up(self.request)
            account = form.save(commit=False)
            account.is_visitor = False
            with transaction.atomic():
                # The database would accept both Ann and ANN, so sign-ups are checked one at a time.
                Setting.objects.select_for_update().get_or_create(key="sign_up_turn")
                form.clean_username()
                account.save()
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)
        login(self.request, account)
        messages.success(
            self.request, f"Welcome, {account}. Sign in on any device to reach your work."
        )
        return form.set_aside(self.request, super().form_valid(form))


class SignIn(LoginView, AccountPage):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"
    next_page = "builder:list"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"visitor": visitor_of(self.request)}

    def form_valid(self, form: SignInForm) -> HttpResponse:  # type: ignore[override]
        # Before signing in, so that if this fails the visitor's cookie still opens their work.
        if (
            form.visitor
            and not form.disowned
            and adopt(form.visitor, form.get_user())
            and form.work
        ):
            messages.success(self.request, "What you made in this browser is now in your account.")
        return form.set_aside(self.request, super().form_valid(form))


@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    if visitor_of(request):
        raise Refused("This browser has the only key to your work. Sign up or sign in first.")
    logout(request)
    messages.success(request, "You are signed out.")
    return redirect("builder:list")
