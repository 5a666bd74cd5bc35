"""A full line of heavy requests, on the real server."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import reverse

from characters.web import heavy
from tests.hosting.clients import Client, new_character
from tests.hosting.fixtures import ON_POSTGRESQL
from tests.tabs import Tab
from tests.web.test_heavy import until

CONNECTIONS_OF_OTHERS = """
from django.db import connection
with connection.cursor() as cursor:
    cursor.execute(
        "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() "
        "AND backend_type = 'client backend' AND pid != pg_backend_pid()"
    )
    print(cursor.fetchone()[0])
"""


@pytest.mark.database
def test_a_full_line_leaves_threads_and_connections_for_light_requests(site):
    def status(path, browser):
        """Each browser has an address of its own, as a proxy would report it."""
        with Client(server.port, {heavy.TICKET: f"ticket-{browser}"}) as client:
            return client.get(path, headers={"X-Forwarded-For": f"127.0.0.{browser}"}).status_code

    browsers = range(1, heavy.FOR_ALL + 1)
    serving = site.serving("--settings=tests.web.gated_settings", MANO_PROXIES="1")
    with ThreadPoolExecutor(50) as threads, serving as server, Client(server.port) as player:
        tab = Tab(player, new_character(player))
        in_line = [threads.submit(status, "/slow/", each) for each in browsers]
        until(lambda: all(status(reverse("hosting:working"), each) == 200 for each in browsers))
        assert status("/slow/", 99) == 429

        meeting = [threads.submit(status, "/meet/", 99) for _ in range(8)]
        assert [each.result() for each in meeting] == [200] * 8
        assert "error" not in tab.set("name", "Wrenna")
        assert not any(each.done() for each in in_line)

        status("/let-go/", 99)
        assert {each.result() for each in in_line} == {200}
        if ON_POSTGRESQL:
            assert site.python(CONNECTIONS_OF_OTHERS) == "11"  # though every thread has used one
    assert "Traceback" not in server.console
