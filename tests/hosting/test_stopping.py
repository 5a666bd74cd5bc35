"""Ctrl+C while a long request is in hand."""

import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from characters.web import heavy
from tests.hosting.clients import Client
from tests.web.test_heavy import until

# No request gets in to open the gate, so a signal does.
OPEN_THE_GATE = (
    "import signal, sys; signal.signal(signal.SIGUSR1, "
    "lambda *_: sys.modules['tests.web.gated_urls'].gate.set()); "
)


def test_the_server_takes_no_more_and_waits_for_as_long_as_the_work_takes(site):
    def status(path):
        with Client(server.port, {heavy.TICKET: "ticket"}) as client:
            return client.get(path).status_code

    site.command = [*site.command[:2], OPEN_THE_GATE + site.command[2]]
    serving = site.serving("--settings=tests.web.gated_settings")
    with ThreadPoolExecutor() as threads, serving as server:
        slow = threads.submit(status, "/slow/")
        until(lambda: status("/working/") == 200)
        server.process.send_signal(signal.SIGINT)
        until(lambda: "Finishing 1 request first" in server.console)
        assert status("/health") == 503
        with pytest.raises(subprocess.TimeoutExpired):
            server.process.wait(6)  # Waitress gives up after five seconds.
        server.process.send_signal(signal.SIGUSR1)
        assert (slow.result(), server.process.wait(60)) == (200, 0)
    assert "Traceback" not in server.console
