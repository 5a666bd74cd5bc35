from django.contrib.auth import get_user
from django.urls import reverse

from tests.factories import PASSWORD
from tests.fixtures import id_of

NEW_PASSWORD = "seven lanterns drift"


def who(client):
    return get_user(client)


def build(client, game):
    """Makes a character, as someone who has just arrived does. Returns its address."""
    choice = {"game": game.pk, "template": id_of(game, "templates", "Human")}
    return client.post(reverse("builder:new"), choice).url


def sign_in(client, name, password=PASSWORD, *, at="127.0.0.1", url="/account/sign-in/", **more):
    typed = {"username": name, "password": password, "whose": "mine"}
    return client.post(url, typed | more, REMOTE_ADDR=at)


def sign_up(client, name, password=PASSWORD, **more):
    typed = {"username": name, "password1": password, "password2": password, "whose": "mine"}
    return client.post(reverse("accounts:sign_up"), typed | more)
