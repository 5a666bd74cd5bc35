"""A browser that holds a visitor's work may be on loan to someone else.

So every way in asks whose the work is. If it is not theirs, the visitor waits in a cookie of their
own, which outlasts the borrower's session however that ends.
"""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse

from characters.models import User
from characters.operations.adoption import work_of
from characters.web import View

MINE, NOT_MINE = "mine", "not mine"


class AsksWhoseWork(forms.BaseForm):
    """It has no default, so that nothing moves at a press of Enter."""

    def ask_about(self, visitor: User | None) -> None:
        self.visitor = visitor
        self.work = work_of(visitor) if visitor else []
        if self.work:
            self.fields["whose"] = forms.ChoiceField(
                label="Is it yours?",
                choices=[
                    (MINE, "This is mine. Move it into my account."),
                    (NOT_MINE, "This is not mine. Leave it in this browser."),
                ],
                widget=forms.RadioSelect,
                error_messages={"required": "Say whether this work is yours."},
            )
            self.order_fields(["whose"])
            self.fields["username"].widget.attrs.pop("autofocus", None)

    @property
    def disowned(self) -> bool:
        return self.data.get("whose") == NOT_MINE

    def set_aside(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """To be given the response that signs the borrower in."""
        if self.visitor and self.disowned:
            response.set_signed_cookie(
                settings.LENDER_COOKIE_NAME,
                str(self.visitor.pk),
                max_age=settings.SESSION_COOKIE_AGE,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
            messages.info(request, "The work that was here is safe. Sign out to hand it back.")
        return response


def hand_back(get_response: View) -> View:
    """Once nobody is signed in, the browser is its lender's again."""
    name = settings.LENDER_COOKIE_NAME

    def middleware(request: HttpRequest) -> HttpResponse:
        if name not in request.COOKIES or request.user.is_authenticated:
            return get_response(request)
        lenders = User.objects.filter(is_visitor=True, is_active=True)
        if lender := lenders.filter(pk=request.get_signed_cookie(name, None) or 0).first():
            login(request, lender)
        response = get_response(request)
        if name not in response.cookies:  # This very request may have lent it again.
            response.delete_cookie(name, samesite="Lax")
        return response

    return middleware
