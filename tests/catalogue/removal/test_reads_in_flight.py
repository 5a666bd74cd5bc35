"""A merge commits between two queries of a page that is being read."""

from itertools import count

from django.db import connection, transaction

from characters.models.entry import touch_catalogue
from characters.operations.removal import merge_into
from tests.catalogue.removal.pages import entry, exists
from tests.fixtures import client_for


def _read_across_a_merge(table, address, query):
    """The page's status, or None if it was read in fewer queries."""
    sword, dagger = (entry(table.game, "weapons", name) for name in ("Sword", "Dagger"))
    client, queries = client_for(table.owner), count()
    touch_catalogue(table.game, None)  # So that nothing is cached.

    def merge_first(execute, *arguments):
        if next(queries) == query:
            merge_into(sword, dagger, table.master)
        return execute(*arguments)

    with connection.execute_wrapper(merge_first):
        status = client.get(address).status_code
    return None if exists(sword) else status


def test_the_page_is_still_shown(table):
    address, statuses = f"{table.character.get_absolute_url()}sheet/", []
    while None not in statuses:
        with transaction.atomic():
            statuses.append(_read_across_a_merge(table, address, len(statuses)))
            transaction.set_rollback(True)
    assert set(statuses) == {200, None}
