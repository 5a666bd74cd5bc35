"""A tab asks whether it is behind, and hears of whatever happened in its game."""

import pytest
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from characters.models import Encounter, Membership, User
from characters.operations.adoption import adopt
from characters.operations.handing import hand_over
from characters.operations.leaving import part_ways
from characters.operations.starter import load_starter
from characters.storage.copier import add_characters
from characters.storage.record import amend
from rules.character import Character
from tests.factories import UserFactory
from tests.fixtures import client_for
from tests.tabs import Tab

pytestmark = pytest.mark.database


def party_of(game, user):
    return Tab(client_for(user), game.get_absolute_url())


def test_an_idle_tab_hears_of_an_edit_and_of_being_shut_out(table, tab):
    party = party_of(table.game, table.fellow)
    assert party.catch_up() is None
    tab.set("name", "Wrenna")
    assert party.catch_up()
    assert party.catch_up() is None
    Membership.objects.filter(user=table.fellow).delete()
    assert party.client.get(party.url, {"seen": party.seen}).status_code == 404


def test_one_persons_poll_does_not_answer_for_another(table, tab):
    assert tab.catch_up() is None
    assert client_for(table.stranger).get(tab.url, {"seen": tab.seen}).status_code == 404


def test_an_idle_poll_reads_the_session_the_user_and_the_game(table, django_assert_num_queries):
    party = party_of(table.game, table.master)
    with django_assert_num_queries(3):
        assert party.catch_up() is None


def subtitle(party, table):
    party.catch_up()
    return party.text(f"c{table.character.pk}.subtitle")


def test_the_party_follows_a_players_name(table):
    party = party_of(table.game, table.master)
    table.owner.username = "wrenna"
    table.owner.save()
    assert subtitle(party, table) == "Human · played by wrenna"


def test_the_party_follows_a_visitor_who_signs_in(table):
    User.objects.filter(pk=table.owner.pk).update(is_visitor=True)
    party = party_of(table.game, table.master)
    adopt(table.owner, UserFactory(username="wrenna"))
    assert subtitle(party, table) == "Human · played by wrenna"


def test_the_party_follows_a_player_who_leaves(table):
    party = party_of(table.game, table.master)
    part_ways(table.game, table.owner, table.owner)
    assert subtitle(party, table) == "Human"


def test_the_party_follows_a_character_that_is_handed_over(table):
    party = party_of(table.game, table.master)
    hand_over(table.character, table.fellow, table.master, companion=False, open_past=True)
    assert subtitle(party, table) == "Human · played by fellow"


def test_in_the_starter_game_only_ones_own_doings_count(db):
    game, wren, pip = load_starter(), UserFactory(), UserFactory()
    party = Tab(client_for(wren), reverse("games:game", args=[game.pk]))
    add_characters(game, [Character(name="Pip", template="Human")], pip)
    assert party.catch_up() is None
    (own,) = add_characters(game, [Character(name="Wren", template="Human")], wren)
    party.catch_up()
    amend(own, wren, {"name": "Wrenna"})
    party.catch_up()
    assert party.text(f"c{own.pk}.name") == "Wrenna"


@pytest.mark.parametrize("phase", Encounter.Phase.values)
@pytest.mark.parametrize("trashed", [False, True])
def test_an_encounters_page_admits_just_those_whose_lists_have_it(table, starter, phase, trashed):
    staff = UserFactory(is_staff=True)
    for game, owner in ((table.game, None), (starter, table.owner), (starter, None)):
        fight = Encounter.objects.create(game=game, owner=owner, phase=phase, trashed=trashed)
        for user in (table.master, table.owner, table.stranger, staff, AnonymousUser()):
            assert fight.is_visible_to(user) == (fight in Encounter.objects.visible_to(user))
