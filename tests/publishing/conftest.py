from types import SimpleNamespace

import pytest

from characters.models import Membership, Weapon
from characters.storage.copier import add_game
from tests.factories import CharacterFactory, UserFactory
from tests.publishing.worlds import FIRST


@pytest.fixture
def dust(db):
    """A game that follows Dust, with a player whose character carries its rifle."""
    master, player = UserFactory(username="master"), UserFactory(username="player")
    game = add_game(FIRST, master)
    Membership.objects.create(game=game, user=player)
    return SimpleNamespace(
        game=game,
        master=master,
        player=player,
        rifle=Weapon.objects.get(game=game),
        wren=CharacterFactory(game=game, owner=player, inventory=[("Rifle", "primary")]),
    )
