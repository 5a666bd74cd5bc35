"""The web server."""

import ctypes
import platform
import socket
import sys
from typing import Any

from django.conf import settings
from django.db import connections
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from characters.web.heavy import line_changed
from config.wsgi import application

THREADS = 8
CONNECTIONS = 500  # A browser holds several open. Windows' select() takes at most 512.
# An edit gives up Python's lock at each query. By default it would wait 5 ms each time to get it
# back from a busy thread.
SWITCH_EVERY = 0.0005
_M_ARENA_MAX = -8  # from malloc.h


class _Threads(ThreadedTaskDispatcher):
    """One more for each heavy request, so that light ones always have as many."""

    def __init__(self) -> None:
        super().__init__()
        self.set_thread_count(THREADS)
        line_changed.connect(self._follow)

    def _follow(self, length: int, **_: Any) -> None:
        if self.stop_count < len(self.threads):  # Or else the server is stopping.
            self.set_thread_count(THREADS + length)

    def handler_thread(self, thread_no: int) -> None:
        super().handler_thread(thread_no)
        connections.close_all()


def server_on(listener: socket.socket) -> Any:
    sys.setswitchinterval(SWITCH_EVERY)
    if platform.libc_ver()[0] == "glibc":
        # Or each thread keeps as much memory as its largest request ever took.
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    return create_server(
        application,
        _dispatcher=_Threads(),
        sockets=[listener],
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=settings.MOST_REQUEST_BYTES,
        clear_untrusted_proxy_headers=False,  # The settings decide which to believe.
        ident="mano",
    )
