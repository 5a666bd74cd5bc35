"""There is no sign-up wall: the first write makes a visitor."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.http import HttpRequest

from characters.models import User
from characters.web import allowances, limits


class SignInNeeded(Exception):
    """This site takes no visitors."""


def author(request: HttpRequest) -> User:
    """Whoever is asking, made a visitor if they are nobody yet."""
    if isinstance(request.user, User):
        return request.user
    if not settings.VISITORS:
        raise SignInNeeded
    message = "Too many new visitors have come from your network."
    limits.count(
        f"visitors {limits.address(request)}", limits.VISITORS_AN_HOUR, limits.HOUR, message
    )
    # No account can have this name, since a colon is not allowed in one.
    user = User.objects.create_user(f"visitor:{secrets.token_hex(12)}", is_visitor=True)
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    return user


def creator(request: HttpRequest) -> User:
    """The `author`, counted against the limit on making things."""
    user = author(request)
    allowances.check_new_thing(request)
    most = limits.CREATIONS_AN_HOUR["visitor" if user.is_visitor else "member"]
    limits.count(f"creations {user.pk}", most, limits.HOUR, f"You can make {most} things an hour.")
    return user


def known_ids(request: HttpRequest) -> list[str]:
    """The user's id, and then those of the visitors whose work became theirs."""
    if not isinstance(request.user, User):
        return []
    # Sessions begun under earlier releases hold one more.
    ids = [request.user.pk, *request.user.former_ids, request.session.get("former_visitor")]
    return [str(each) for each in ids if each]


def is_same_person(request: HttpRequest, user_id: str) -> bool:
    """Edits that were made as a visitor go on landing after signing in."""
    return user_id in known_ids(request)
