import pytest

from characters.storage.copier import add_entries
from rules.equipment import Gear
from rules.traits import Trait
from tests.factories import CharacterFactory

LUCK = Trait(name="Luck", description="Roll again.", uses=2)
CHARM = Gear(name="Charm", traits=(LUCK.name,))


@pytest.fixture
def archer_in():
    """Health 6 and speed 2, with 3 arrows, 10 coins and 2 uses of Luck. The arrows are row 1."""

    ready = set()

    def make(game, **more):
        if game not in ready:
            add_entries(game, [LUCK, CHARM], game.memberships.earliest("pk").user)
            ready.add(game)
        kit = [("Short Bow", "primary"), ("Arrow", "carried", 3), "Charm"]
        built = {"abilities": {"Stamina": 3}, "coins": 10}
        return CharacterFactory(game=game, inventory=kit, **built | more)

    return make
