from types import SimpleNamespace

import pytest

from characters.models import Membership, Publication
from characters.storage.copier import add_game
from tests.editions import add_edition
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for
from tests.publishing.worlds import FIRST


@pytest.fixture
def dust(db):
    """A game with one player, started from the first edition of an unlisted setting."""
    publication = Publication.objects.create(identity="dust")

    def publish(content, changes=""):
        number = publication.editions.count() + 1
        return add_edition(publication, content, number, author="The Surveyor", changes=changes)

    publish(FIRST)
    master, player = UserFactory(username="master"), UserFactory(username="player")
    game = add_game(FIRST, master)
    Membership.objects.create(game=game, user=player)
    CharacterFactory(game=game, owner=player, inventory=["Rope"])
    return SimpleNamespace(
        game=game,
        master=master,
        player=player,
        client=client_for(master),
        publication=publication,
        publish=publish,
    )
