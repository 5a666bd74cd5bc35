"""Fifty clients edit at once, through two server processes on one database."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from html import unescape
from http.client import HTTPException
from threading import Barrier, Event

import pytest

from tests.hosting.clients import Client, new_character
from tests.tabs import Tab

pytestmark = pytest.mark.database

CLIENTS, SHARING, ROUNDS = 50, 20, 3
EDITS = CLIENTS * ROUNDS * 2
HISTORY = """
import json
from characters.models import Change
lines = Change.objects.filter(act="edit").exclude(field="in_play")  # A first award begins play too.
print(json.dumps([*lines.values_list("edit", flat=True)]))
"""


class Persistent(Client):
    """Sends an edit again until a server answers, as the page does."""

    def __init__(self, port, cookies, run):
        super().__init__(port, cookies)
        self.run = run

    def post(self, path, data):
        for _ in range(1200):
            try:
                reply = super().post(path, data)
            except (OSError, HTTPException):
                self.run.interrupted.set()
                time.sleep(0.1)
            else:
                self.run.acknowledged.append(data["id"])
                if len(self.run.acknowledged) >= EDITS // 3:
                    self.run.under_way.set()
                return reply
        raise AssertionError("The server never came back.")


class HastyTab(Tab):
    """Skips the swaps, which for fifty tabs would take far longer than the server does."""

    def _apply(self, reply):
        state = json.loads(unescape(reply.rpartition("<data>")[2].removesuffix("</data>")))
        self.seen, self.revision = state["seen"], state["revision"]
        return state


class Run:
    def __init__(self, stack, ports):
        self.acknowledged, self.under_way, self.interrupted = [], Event(), Event()
        self.start, self.tabs = Barrier(CLIENTS, timeout=60), []
        for number in range(CLIENTS):
            if number == 0 or number >= SHARING:
                with Client(ports[0]) as visitor:
                    path = new_character(visitor)
            client = stack.enter_context(Persistent(ports[number % 2], visitor.cookies, self))
            self.tabs.append(HastyTab(client, path))
        levels = [path for path in self.tabs[0].controls() if path.startswith("abilities.")]
        # Those who share a character have a field each, so that the last value of each is known.
        self.fields = [levels[number % SHARING] for number in range(CLIENTS)]

    def edit(self, tab, field):
        self.start.wait()
        for level in range(1, ROUNDS + 1):
            assert "error" not in tab.set(field, str(level))
            # An award adds, so one that was lost or applied twice shows in the sum.
            assert "error" not in tab.post(act="earn", amount="1", reason="Endurance")


@pytest.mark.parametrize("killed", [False, True], ids=["steady", "killed mid-run"])
def test_fifty_clients_meet_no_error_and_lose_no_edit(site, killed):
    with ExitStack() as stack, ThreadPoolExecutor(CLIENTS) as pool:
        servers = [stack.enter_context(site.serving()) for _ in range(2)]
        run = Run(stack, [server.port for server in servers])
        finished = pool.map(run.edit, run.tabs, run.fields)
        if killed:
            assert run.under_way.wait(120)
            for server in servers:
                server.process.kill()
                server.process.wait()
            servers += [stack.enter_context(site.serving(port=old.port)) for old in servers[:]]
        list(finished)

        assert run.interrupted.is_set() == killed
        assert len(run.acknowledged) == EDITS
        assert Counter(json.loads(site.python(HISTORY))) == Counter(set(run.acknowledged))
        for number, (tab, field) in enumerate(zip(run.tabs, run.fields, strict=True)):
            tab.client.connection.close()  # It may be to a server that was killed since.
            fresh = Tab(tab.client, tab.url)
            assert fresh.value(field) == str(ROUNDS)
            awards = ROUNDS * (SHARING if number < SHARING else 1)
            assert fresh.text("earned.total") == f"{awards} CP"
    assert not any("Traceback" in server.console for server in servers)
