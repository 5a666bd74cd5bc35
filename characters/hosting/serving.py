"""The web server."""

import socket
import sys
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from waitress.server import create_server

from characters.web import heavy

# A heavy request keeps its thread while it waits. When the line is full, these are left over.
LIGHT_THREADS = 8
THREADS = heavy.FOR_ALL + LIGHT_THREADS
CONNECTIONS = 500  # A browser holds several open. Windows' select() takes at most 512.
# An edit gives up Python's lock at each query. By default it would wait 5 ms each time to get it
# back from a busy thread.
SWITCH_EVERY = 0.0005


def server_on(listener: socket.socket) -> Any:
    sys.setswitchinterval(SWITCH_EVERY)
    return create_server(
        import_string(settings.WSGI_APPLICATION),  # Not sooner, since it turns on the pool.
        sockets=[listener],
        threads=THREADS,
        connection_limit=CONNECTIONS,
        asyncore_use_poll=True,
        max_request_body_size=settings.MOST_REQUEST_BYTES,
        clear_untrusted_proxy_headers=False,  # The settings decide which to believe.
        ident="mano",
    )
