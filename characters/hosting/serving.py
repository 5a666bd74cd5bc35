"""The web server."""

import socket
import sys
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from waitress.server import create_server

from characters.hosting.stopping import Door
from characters.web import turns

# A request keeps its thread while it waits. The four over are for refusals, and for /health.
THREADS = turns.LINE.in_hand.everyone + 4
CONNECTIONS = 500  # A browser holds several open. Windows' select() takes at most 512.
# An edit gives up Python's lock at each query. By default it would wait 5 ms each time to get it
# back from a busy thread.
SWITCH_EVERY = 0.0005


def _allow_open_files() -> None:
    """Each thread has two of SQLite's open, and macOS allows 256 in all unless asked for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(max(allowed, 1024), most), most))


def server_on(listener: socket.socket) -> Any:
    _allow_open_files()
    sys.setswitchinterval(SWITCH_EVERY)
    door = Door(import_string(settings.WSGI_APPLICATION))  # Not sooner, since it turns on the pool.
    door.shut_on_signals()
    return create_server(
        door,
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=settings.MOST_REQUEST_BYTES,
        clear_untrusted_proxy_headers=False,  # The settings decide which to believe.
        ident="mano",
    )
