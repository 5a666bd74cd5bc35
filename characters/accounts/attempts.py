"""Limits on guessing passwords, making accounts and asking for mail."""

from datetime import timedelta

from django.http import HttpRequest

from characters.web import limits
from rules.names import name_key

GUESS_WINDOW = timedelta(minutes=10)
GUESSES_AT_A_NAME = 10
GUESSES_FROM_AN_ADDRESS = 200  # A whole club may share one.
SIGN_UPS_AN_HOUR = 60
RESETS_AN_HOUR = {"address": 20, "mailbox": 3}


def _guesses(request: HttpRequest, name: str) -> str:
    # With the address, so that nobody can lock someone out from elsewhere.
    return f"guesses {limits.address(request)} {name_key(name)}"


def count_guess(request: HttpRequest, name: str) -> None:
    # The name's limit is checked first, so one person cannot use up the whole network's tries.
    message = "There have been too many wrong passwords for this name."
    limits.count(_guesses(request, name), GUESSES_AT_A_NAME, GUESS_WINDOW, message)
    message = "There have been too many tries from your network."
    network = f"sign-ins {limits.address(request)}"
    limits.count(network, GUESSES_FROM_AN_ADDRESS, GUESS_WINDOW, message)


def forget_guesses(request: HttpRequest, name: str) -> None:
    limits.forget(_guesses(request, name))


def count_sign_up(request: HttpRequest) -> None:
    message = "Too many accounts have been made from your network."
    limits.count(f"sign-ups {limits.address(request)}", SIGN_UPS_AN_HOUR, limits.HOUR, message)


def count_reset(request: HttpRequest, email: str) -> None:
    message = "Too many links have been asked for. Look in your mail, and among the spam."
    for scope, who in (("address", limits.address(request)), ("mailbox", name_key(email))):
        limits.count(f"resets {scope} {who}", RESETS_AN_HOUR[scope], limits.HOUR, message)


def forget_resets(email: str) -> None:
    limits.forget(f"resets mailbox {name_key(email)}")
