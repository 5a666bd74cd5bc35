"""Requests as a signed-in browser makes them, through the whole WSGI application."""

import gzip
import json
import re
from html import unescape
from io import BytesIO
from itertools import cycle
from time import sleep
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.test import Client
from django.utils.crypto import get_random_string

from characters.models import Character, User
from config.wsgi import application
from tests.hosting import clients

TRIES, RETRY_AFTER = 100, 0.25  # as a live page does, when the server is too busy
_STATE = re.compile("<data>(.*)</data>$", re.DOTALL)


def cookies_of(user: User) -> dict[str, str]:
    client = Client()
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    return {settings.SESSION_COOKIE_NAME: session, settings.CSRF_COOKIE_NAME: get_random_string(32)}


class Player:
    """Calls the application directly, as Django's test client would pad every timing."""

    def __init__(self, cookies: dict[str, str]) -> None:
        self.cookies = cookies

    def get(self, path: str, **query: Any) -> str:
        return self._send("GET", path, urlencode(query), b"")

    def post(self, path: str, data: dict[str, Any]) -> str:
        return self._send("POST", path, "", urlencode(data).encode())

    def _send(self, method: str, path: str, query: str, body: bytes) -> str:
        environ = {
            "REQUEST_METHOD": method,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": "application/x-www-form-urlencoded",
            "CONTENT_LENGTH": str(len(body)),
            "HTTP_HOST": "127.0.0.1",
            "HTTP_ACCEPT_ENCODING": "gzip",
            "HTTP_COOKIE": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "HTTP_X_CSRFTOKEN": self.cookies[settings.CSRF_COOKIE_NAME],
            "wsgi.input": BytesIO(body),
            "wsgi.url_scheme": "http",
        }
        response: Any = application(environ, lambda *_: None)  # type: ignore[arg-type]
        response.close()
        assert response.status_code in (200, 204), f"{path} answered {response.status_code}"
        content: bytes = response.content
        if response.has_header("Content-Encoding"):
            content = gzip.decompress(content)
        return content.decode(errors="replace")  # It may be a PDF.


class RemotePlayer(Player):
    """The same requests, over HTTP."""

    def __init__(self, cookies: dict[str, str], port: int) -> None:
        self.client = clients.Client(port, cookies)

    def _send(self, method: str, path: str, query: str, body: bytes) -> str:
        posted = dict(parse_qsl(body.decode(), keep_blank_values=True))
        for _ in range(TRIES):
            reply = self.client.post(path, posted) if body else self.client.get(f"{path}?{query}")
            if reply.status_code != 429:
                break
            sleep(RETRY_AFTER)
        assert reply.status_code in (200, 204), f"{path} answered {reply.status_code}"
        return str(reply.text)


class OpenTab:
    """A live page. Like a browser, it sends back the stamp that the last reply gave."""

    def __init__(self, player: Player, url: str) -> None:
        self.player = player
        self.url = url
        self.state: dict[str, Any] = {"seen": ""}
        self.first_reply = self.poll()

    def poll(self) -> str:
        """Empty if nothing has changed."""
        return self._heard(self.player.get(self.url, seen=self.state["seen"]))

    def idle_poll(self) -> None:
        assert not self.poll(), f"{self.url} has changed"

    def press(self, **values: object) -> str:
        known = {"seen": self.state["seen"], "base": self.state["revision"]}
        edit = {"id": get_random_string(12)} | values
        reply = self._heard(self.player.post(self.url, known | edit))
        assert "error" not in self.state, self.state
        return reply

    def _heard(self, reply: str) -> str:
        if reply:
            self.state = json.loads(unescape(_STATE.findall(reply)[0]))
        return reply


class Typist(OpenTab):
    """A builder that gives one field 2, 3 and 4 in turn. Every edit is saved."""

    def __init__(self, player: Player, character: Character, field: str) -> None:
        super().__init__(player, character.get_absolute_url())
        self.field = field
        self.values = cycle("234")
        self.press(field=field, value="1")  # An earlier typist may have left it at 2.

    def edit(self) -> None:
        revision = self.state["revision"]
        self.press(field=self.field, value=next(self.values))
        assert self.state["revision"] != revision, f"The edit was not saved: {self.state}"


class Attacker(OpenTab):
    """A game master's encounter, in which the first to act hits one of the party over and over."""

    def __init__(self, player: Player, url: str, target: str) -> None:
        super().__init__(player, url)
        self.target = target
        self.action = re.findall(r'value="(\S+ \S+ powerful:.*?)"', self.first_reply)[0]

    def attack(self) -> None:
        dice = {"die": 6, "their_die": 1}
        reply = self.press(act="do", value=self.action, target=self.target, overrule="yes", **dice)
        assert " hits " in reply
