import pytest

from tests.play.encounters.seats import Ambush


@pytest.fixture
def ambush(table):
    """Being prepared: Wren against two copies of Thug."""
    return Ambush(table)


@pytest.fixture
def fight(ambush):
    """The same, at Wren's first turn."""
    ambush.start()
    return ambush
