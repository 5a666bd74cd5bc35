"""Stopping without dropping the work in hand. Waitress by itself waits five seconds."""

import signal
import sys
import threading
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from rules.numbers import count

STOPPING = b"Mano a Mano is stopping. Edits wait in your browser until it is back.\n"


class Door:
    """Counts the requests that are inside. Once shut, it lets no more in."""

    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._inside, self._shut = 0, False
        self._changed = threading.Condition()

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        with self._changed:
            if self._shut:
                start_response("503 Service Unavailable", [("Content-Type", "text/plain")])
                return [STOPPING]
            self._inside += 1
        try:
            return self._application(environ, start_response)
        finally:
            with self._changed:
                self._inside -= 1
                self._changed.notify_all()

    def shut_on_signals(self) -> None:
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, self._signalled)

    def _signalled(self, *_: object) -> None:
        """It returns to the server's loop, which must go on so that the last replies are sent."""
        with self._changed:
            if self._shut or not self._inside:
                self._shut = True
                sys.exit()
            self._shut = True
            threading.Thread(target=self._stop_when_empty, daemon=True).start()

    def _stop_when_empty(self) -> None:
        with self._changed:
            if not self._changed.wait_for(lambda: not self._inside, timeout=0.5):
                work = count(self._inside, "request")
                print(f"\nFinishing {work} first. Press Ctrl+C again to give up.", flush=True)
                self._changed.wait_for(lambda: not self._inside)
        signal.raise_signal(signal.SIGTERM)
