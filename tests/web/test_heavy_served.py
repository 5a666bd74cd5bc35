"""Full lines of requests, on the real server."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import psycopg
import pytest
from django.urls import reverse

from characters.web import heavy
from tests.hosting.clients import Client, new_character
from tests.hosting.fixtures import DATABASE_URL, ON_POSTGRESQL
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

    browsers = range(1, heavy.LINE.in_hand.everyone + 1)
    serving = site.serving("--settings=tests.web.gated_settings", MANO_PROXIES="1")
    with ThreadPoolExecutor(50) as threads, serving as server, Client(server.port) as player:
        tab = Tab(player, new_character(player))
        in_line = [threads.submit(status, "/slow/", each) for each in browsers]
        until(lambda: all(status(reverse("hosting:working"), each) == 200 for each in browsers))
        assert status("/slow/", 99) == 429

        meeting = [threads.submit(status, "/meet/", 100 + each) for each in range(8)]
        assert [each.result() for each in meeting] == [200] * 8
        assert "error" not in tab.set("name", "Wrenna")
        assert not any(each.done() for each in in_line)

        status("/let-go/", 99)
        assert {each.result() for each in in_line} == {200}
        if ON_POSTGRESQL:
            assert int(site.python(CONNECTIONS_OF_OTHERS)) <= 12  # though 48 threads have used one
    assert "Traceback" not in server.console


def test_one_persons_flood_leaves_threads_for_their_neighbour_and_for_health(sqlite_site):
    def status(path, cookies=()):
        with Client(server.port, cookies) as client:
            return client.get(path).status_code

    serving = sqlite_site.serving("--settings=tests.web.gated_settings")
    with ThreadPoolExecutor(100) as threads, serving as server:
        with Client(server.port) as hog, Client(server.port) as neighbour:
            new_character(hog)
            tab = Tab(neighbour, new_character(neighbour))
            flood = [threads.submit(status, "/stuck/", hog.cookies) for _ in range(100)]
            until(lambda: sum(each.done() for each in flood) == 100 - 16)
            assert "error" not in tab.set("name", "Wrenna")
            assert status("/health", hog.cookies) == 200
        status("/let-go/")
        assert Counter(each.result() for each in flood) == {200: 16, 429: 84}


@pytest.mark.database
@pytest.mark.skipif(not ON_POSTGRESQL, reason="Only PostgreSQL can be away.")
def test_health_answers_while_postgresql_is_down_and_after(site):
    name = urlsplit(site.variables["DATABASE_URL"]).path[1:]
    with (
        site.serving() as server,
        Client(server.port) as monitor,
        psycopg.connect(DATABASE_URL, autocommit=True) as admin,
    ):
        monitor.connection.timeout = 20  # The pool's own patience is 30 seconds.
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cut_off = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s"
        admin.execute(cut_off, [name])
        assert monitor.get("/health").status_code == 503
        admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        until(lambda: monitor.get("/health").status_code == 200)
