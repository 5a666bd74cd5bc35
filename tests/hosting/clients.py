"""A browser's side of plain HTTP, to a server on the loopback address."""

import gzip
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from io import BytesIO
from typing import NamedTuple
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from lxml import html

_HUGE = html.HTMLParser(huge_tree=True)  # A preview carries its file.


class Reply(NamedTuple):
    status_code: int
    headers: HTTPMessage
    wire: bytes

    @property
    def text(self):
        packed = self.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(self.wire) if packed else self.wire).decode()


class Client:
    def __init__(self, port, cookies=()):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.cookies = dict(cookies)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def get(self, path, query=None, headers=None):
        path += f"?{urlencode(query)}" if query else ""
        return self._send("GET", path, None, headers or {})

    def post(self, path, data, headers=None):
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self._post(path, urlencode(data).encode(), kind | (headers or {}))

    def upload(self, path, data, field="file"):
        body = encode_multipart(BOUNDARY, {field: BytesIO(data)})
        return self._post(path, body, {"Content-Type": MULTIPART_CONTENT})

    def confirm(self, path, preview, **fields):
        (form,) = html.fromstring(preview.text, parser=_HUGE).xpath("//form[.//*[@name='carried']]")
        return self.post(path, dict(form.form_values()) | fields)

    def _post(self, path, body, headers):
        token = next((value for name, value in self.cookies.items() if "csrf" in name), "")
        return self._send("POST", path, body, {"X-CSRFToken": token} | headers)

    def _send(self, method, path, body, headers):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        try:
            self.connection.request(
                method, path, body, {"Cookie": cookies, "Accept-Encoding": "gzip"} | headers
            )
            response = self.connection.getresponse()
            reply = Reply(response.status, response.headers, response.read())
        except Exception:
            self.connection.close()  # The next request connects afresh.
            raise
        for line in reply.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: each.coded_value for name, each in SimpleCookie(line).items()}
        return reply


def new_character(client, template="Human"):
    """Chooses a template as a newcomer does, and returns the builder's path."""
    page = html.fromstring(client.get("/characters/new/").text)
    (value,) = page.xpath("//button[@aria-label=$text]/@value", text=f"Choose {template}")
    client.get("/characters/new/", {"template": value})
    return client.post("/characters/new/", {"template": value}).headers["Location"]
