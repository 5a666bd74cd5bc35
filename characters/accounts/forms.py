"""Django's own forms, in this site's words and under its limits."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.core.exceptions import ValidationError
from django.core.mail import get_connection, send_mail
from django.http import HttpRequest
from django.template.loader import render_to_string

from characters.accounts import attempts, mail
from characters.accounts.borrowed import AsksWhoseWork
from characters.accounts.names import account_named
from characters.models import User
from characters.web.limits import TooFast

PASSWORD_HELP = "At least 8 characters. A few unrelated words are easy to recall and hard to guess."
EMAIL_HELP = "Only used to send you a link if you forget your password."
WRONG_PASSWORD = "That is not your current password."
NO_MAIL = "This site cannot send mail just now. Try later, or ask its admin for a new password."
TOO_FAST = "too_fast"


@contextmanager
def as_form_error() -> Iterator[None]:
    """Shows a limit on the form itself, which keeps what was typed."""
    try:
        yield
    except TooFast as refusal:
        raise ValidationError(str(refusal), TOO_FAST) from None


def _reword_passwords(form: forms.BaseForm, prefix: str, label: str) -> None:
    first, second = (form.fields[f"{prefix}password{number}"] for number in (1, 2))
    first.label, first.help_text = label, PASSWORD_HELP
    second.label, second.help_text = f"{label} again", ""


def confirm_password(request: HttpRequest, user: User, password: str) -> str:
    with as_form_error():
        attempts.count_guess(request, user.username)
    if not user.check_password(password):
        raise ValidationError(WRONG_PASSWORD)
    attempts.forget_guesses(request, user.username)
    return password


class SignUpForm(AsksWhoseWork, auth.BaseUserCreationForm):  # type: ignore[type-arg]
    """A visitor becomes the account in place, unless their work is someone else's."""

    class Meta(auth.BaseUserCreationForm.Meta):
        model = User
        fields = ("username", "email")
        labels = {"username": "Name", "email": "Email (optional)"}
        help_texts = {"username": "The people you play with see it.", "email": EMAIL_HELP}
        error_messages = {
            "username": {"invalid": "Use letters, digits and . _ - + @, without spaces."}
        }

    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, visitor: User | None, **options: Any) -> None:
        super().__init__(**options)
        self.ask_about(visitor)
        if visitor and not self.disowned:
            self.instance = copy(visitor)  # A form that is refused has filled it in too.
        _reword_passwords(self, "", "Password")

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if account_named(name):
            raise ValidationError("That name is taken. If it is yours, sign in.")
        return name


class SignInForm(AsksWhoseWork, auth.AuthenticationForm):
    username = auth.UsernameField(
        label="Name", max_length=150, widget=forms.TextInput({"autofocus": True})
    )
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match.",
    }
    request: HttpRequest

    def __init__(self, visitor: User | None, **options: Any) -> None:
        super().__init__(**options)
        self.ask_about(visitor)

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        name = self.cleaned_data["username"]
        with as_form_error():
            attempts.count_guess(self.request, name)
        if account := account_named(name):
            self.cleaned_data["username"] = account.username
        cleaned = super().clean()
        attempts.forget_guesses(self.request, name)
        return cleaned


class EmailForm(forms.Form):
    """It asks for the password, since whoever sets the address can reset that."""

    email = forms.EmailField(
        max_length=254, required=False, help_text=f"{EMAIL_HELP} Leave it empty to have none."
    )
    password = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, user: User, **options: Any) -> None:
        super().__init__(**options)
        self.initial["email"] = user.email
        self.request, self.user = request, user

    def clean_password(self) -> str:
        return confirm_password(self.request, self.user, self.cleaned_data["password"])


class ChangePasswordForm(auth.PasswordChangeForm):
    def __init__(self, request: HttpRequest, user: User, **options: Any) -> None:
        super().__init__(user, **options)
        self.request, self.account = request, user
        self.fields["old_password"].label = "Current password"
        _reword_passwords(self, "new_", "New password")

    def clean_old_password(self) -> str:
        return confirm_password(self.request, self.account, self.cleaned_data["old_password"])


class ResetForm(auth.PasswordResetForm):
    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(**options)
        self.request = request

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        with as_form_error():
            attempts.count_reset(self.request, email)
        # Tried whatever the address, so that the answer does not show who has an account.
        try:
            with mail.watched(), get_connection():
                return email
        except mail.MailFailed:
            raise ValidationError(NO_MAIL) from None

    def send_mail(  # type: ignore[override]
        self, subject: str, body: str, context: dict[str, Any], sender: str, to: str, **_: Any
    ) -> None:
        """Django's own only logs a failure."""
        subject, body = (render_to_string(each, context) for each in (subject, body))
        with suppress(mail.MailFailed), mail.watched():
            send_mail(subject.strip(), body, sender, [to])


class NewPasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _reword_passwords(self, "new_", "New password")
