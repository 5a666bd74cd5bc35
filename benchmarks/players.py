"""Requests as a signed-in browser makes them, through the whole WSGI application."""

import gzip
import json
import re
from collections.abc import Callable
from html import unescape
from io import BytesIO
from itertools import count, cycle
from typing import Any
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.db import connection
from django.test import Client
from django.utils.crypto import get_random_string

from characters.models import Character, User
from config.wsgi import application
from tests.hosting import clients


def cookies_of(user: User) -> dict[str, str]:
    client = Client()
    client.force_login(user)
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    return {settings.SESSION_COOKIE_NAME: session, settings.CSRF_COOKIE_NAME: get_random_string(32)}


class Player:
    """Calls the application directly, as Django's test client would pad every timing."""

    def __init__(self, user: User) -> None:
        self.cookies = cookies_of(user)

    def get(self, path: str, **query: Any) -> str:
        return self._send("GET", path, urlencode(query), b"")

    def poll(self, path: str, seen: str) -> None:
        """There must be no news."""
        self._send("GET", path, urlencode({"seen": seen}), b"", status=204)

    def post(self, path: str, data: dict[str, Any]) -> str:
        return self._send("POST", path, "", urlencode(data).encode())

    def _send(self, method: str, path: str, query: str, body: bytes, status: int = 200) -> str:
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
        assert response.status_code == status, f"{path} answered {response.status_code}"
        packed = response.has_header("Content-Encoding")
        return str((gzip.decompress(response.content) if packed else response.content).decode())


class RemotePlayer(Player):
    """The same requests, over HTTP."""

    def __init__(self, user: User, port: int) -> None:
        self.client = clients.Client(port, cookies_of(user))

    def _send(self, method: str, path: str, query: str, body: bytes, status: int = 200) -> str:
        posted = dict(parse_qsl(body.decode(), keep_blank_values=True))
        reply = self.client.post(path, posted) if body else self.client.get(f"{path}?{query}")
        assert reply.status_code == status, f"{path} answered {reply.status_code}"
        return str(reply.text)


def seen_in(reply: str) -> str:
    return str(re.findall('"seen": "(.*?)"', reply)[0])


class Typist:
    """A builder tab that gives one field each of some values in turn. Every edit is saved."""

    def __init__(
        self, player: Player, character: Character, field: str, values: str = "234", **view: str
    ) -> None:
        self.player, self.url, self.values = player, character.get_absolute_url(), cycle(values)
        self.fixed = {"field": field} | {f"view-{name}": value for name, value in view.items()}
        self.ids = (f"{tab}-{number}" for tab in [get_random_string(8)] for number in count())
        self.state = {"seen": "", "revision": 0}
        self._post()  # It may change nothing, but tells the tab where the page stands.

    def _post(self) -> str:
        known = {"seen": self.state["seen"], "base": self.state["revision"]}
        edit = {"id": next(self.ids), "value": next(self.values)}
        reply = self.player.post(self.url, self.fixed | known | edit)
        self.state = json.loads(unescape(re.findall("<data>(.*)</data>$", reply, re.DOTALL)[0]))
        return reply

    def edit(self) -> str:
        revision = self.state["revision"]
        reply = self._post()
        assert self.state["revision"] != revision, f"The edit was not saved: {self.state}"
        return reply


def queries_of(work: Callable[[], object]) -> int:
    """Counts BEGIN too."""
    counted = count()

    def note(execute: Callable[..., Any], *query: Any) -> Any:
        next(counted)
        return execute(*query)

    with connection.execute_wrapper(note):
        work()
    return next(counted)
