"""Names have one order, whichever way they were stored."""

import pytest

from characters.storage.record import amend
from tests.factories import CharacterFactory

IN_ORDER = ["ash", "Éowa", "Guard 2", "Guard 10", "Łucja", "Zed"]


@pytest.mark.database
def test_the_database_sorts_names_as_a_reader_would(table):
    amend(table.character, table.owner, {"name": "Éowa"})
    for name in ("Zed", "Guard 10", "Łucja", "ash", "Guard 2"):
        CharacterFactory(game=table.game, owner=table.owner, name=name)
    assert [each.name for each in table.game.characters.order_by("sort_key")] == IN_ORDER
