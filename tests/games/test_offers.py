import pytest

from characters.models import Ability, Template
from characters.operations.entries import make_entry
from characters.storage.catalogue import catalogue_of
from characters.storage.record import amend
from rules import abilities
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for
from tests.games.helpers import fresh_sheet, history, post, private_template, url
from tests.tabs import Tab


@pytest.fixture
def moth(table):
    return private_template(table.game, table.owner)[0]


def page_of(user, subject):
    return client_for(user).get(subject.get_absolute_url(), follow=True)


def test_the_game_master_sees_a_template_only_while_it_is_offered(table, moth):
    party = Tab(client_for(table.master), url("game", table.game))
    assert page_of(table.master, moth).status_code == 404
    assert post(table.master, "accept", moth).status_code == 404
    assert "Offer it to the game master" in page_of(table.owner, moth).text
    post(table.owner, "offer", moth)
    party.catch_up()
    assert "Mothfolk from owner" in party.text("offers")
    assert "owner offers this template" in page_of(table.master, moth).text
    assert "Mothfolk" not in page_of(table.fellow, table.game).text
    post(table.owner, "withdraw", moth)
    party.catch_up()
    assert party.text("offers") == ""
    assert post(table.master, "accept", moth).status_code == 404


@pytest.mark.parametrize("part", ["", "sheet/"])
def test_an_open_page_hears_that_its_offer_was_declined(table, moth, part):
    post(table.owner, "offer", moth)
    tab = Tab(client_for(table.owner), moth.get_absolute_url() + part)
    assert "You have offered this template" in tab.text("offer")
    post(table.master, "decline", moth)
    tab.catch_up()
    assert tab.text("offer").startswith("The game master declined this template.")


def test_only_the_owner_offers_and_only_the_game_master_answers(table, moth):
    for user in (table.master, table.fellow, table.stranger, None):
        assert post(user, "offer", moth).status_code == 404
    post(table.owner, "offer", moth)
    for user in (table.owner, table.fellow, table.stranger, None):
        assert {post(user, name, moth).status_code for name in ("accept", "decline")} == {404}


def test_a_declined_template_stays_private_and_its_player_is_told(table, moth):
    post(table.owner, "offer", moth)
    post(table.master, "decline", moth)
    assert page_of(table.master, moth).status_code == 404
    assert "declined this template" in page_of(table.owner, moth).text


def test_accepting_shares_the_template_and_only_the_abilities_that_it_needs(table, moth):
    make_entry(table.game, abilities.Ability(name="Secret"), table.owner)
    luna = CharacterFactory(game=table.game, owner=table.owner, template="Mothfolk")
    before = fresh_sheet(luna).cp.total.number
    post(table.owner, "offer", moth)
    post(table.master, "accept", moth)
    theirs = CharacterFactory(game=table.game, owner=table.fellow, template="Mothfolk")
    ratings = fresh_sheet(theirs).ratings
    assert (ratings["Dust Cloud"].modifier.number, "Secret" in ratings) == (2, False)
    assert fresh_sheet(luna).cp.total.number == before
    assert Template.objects.editable_by(table.master).filter(pk=moth.pk, offered=False).exists()
    assert not Template.objects.editable_by(table.owner).filter(pk=moth.pk).exists()
    assert history(moth)[-1] == "Accepted into the game"
    assert history(table.game)[-1] == "Accepted the template Mothfolk from owner"


def test_a_name_or_role_that_the_game_has_stays_with_the_games_own(table):
    moth, dust = private_template(table.game, table.owner)
    holder = Ability.objects.filter(game=table.game, role__isnull=False).first()
    role = holder.role
    amend(holder, table.master, {"role": None})
    amend(dust, table.owner, {"role": role})
    amend(holder, table.master, {"role": role})
    make_entry(table.game, abilities.Ability(name="DUST CLOUD"), table.master)
    amend(Template.objects.get(game=table.game, name="Elf"), table.master, {"name": "mothfolk"})
    post(table.owner, "offer", moth)
    post(table.master, "accept", moth)
    table.game.refresh_from_db()
    shared = catalogue_of(table.game).game
    assert [row.ability for row in shared.template["Mothfolk (2)"].abilities] == ["Dust Cloud (2)"]
    assert [each.name for each in shared.abilities if each.role == role] == [holder.name]


def test_an_accepted_template_cannot_be_restored_to_an_ability_that_stayed_private(table, moth):
    with_dust = moth.revision
    amend(moth, table.owner, {"abilities.0": None})
    post(table.owner, "offer", moth)
    post(table.master, "accept", moth)
    designer = Tab(client_for(table.master), moth.get_absolute_url())
    assert "private" in designer.act("restore", with_dust)["error"]


def test_a_game_master_adds_their_own_private_template_directly(table):
    own, _ = private_template(table.game, table.master)
    assert "Add it to the game" in page_of(table.master, own).text
    post(table.master, "accept", own)
    assert page_of(table.fellow, own).status_code == 200


def test_nothing_is_offered_in_the_starter_game(starter):
    staff = UserFactory(is_staff=True)
    own, _ = private_template(starter, staff)
    assert "/offer/" not in page_of(staff, own).text
    assert {post(staff, name, own).status_code for name in ("offer", "accept")} == {404}
