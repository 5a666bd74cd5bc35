import pytest
from lxml import html

from characters.models import LISTS, Ability, Template
from characters.operations.entries import make_entry
from characters.operations.offers import offer_address
from characters.storage.catalogue import catalogue_of
from characters.storage.record import amend
from rules import abilities
from rules.equipment import Gear, Weapon
from rules.traits import Effect, Trait
from tests.factories import CharacterFactory, UserFactory
from tests.fixtures import client_for
from tests.games.helpers import fresh_sheet, history, post, post_offer, private_template, url
from tests.tabs import Tab


@pytest.fixture
def moth(table):
    return private_template(table.game, table.owner)[0]


def page_of(user, subject):
    return client_for(user).get(subject.get_absolute_url(), follow=True)


def told(user, name, entry, **data):
    """The page that a press leads to."""
    response = post_offer(user, name, entry, **data)
    return response.client.get(response.url).text


@pytest.fixture
def blowgun(table):
    """A private weapon with all that one can need, and a piece of gear that it does not."""
    effect = Effect(ability="Puffing", amount=1)
    entries = [
        abilities.Ability(name="Puffing"),
        Trait(name="Numbing", description="The limb goes slack.", points=4, effects=(effect,)),
        Gear(name="Quill"),
        Gear(name="Love letter"),
        Weapon(name="Blowgun", kind="gun", reach=5, ammunition="Quill", traits=("Numbing",)),
    ]
    return [make_entry(table.game, each, table.owner) for each in entries][-1]


def test_the_game_master_sees_a_template_only_while_it_is_offered(table, moth):
    party = Tab(client_for(table.master), url("game", table.game))
    assert page_of(table.master, moth).status_code == 404
    assert post_offer(table.master, "accept", moth).status_code == 404
    assert "Offer it to the game master" in page_of(table.owner, moth).text
    post_offer(table.owner, "offer", moth)
    party.catch_up()
    assert "Mothfolk template from owner" in party.text("offers")
    assert "owner offers this template" in page_of(table.master, moth).text
    assert "Mothfolk" not in page_of(table.fellow, table.game).text
    post_offer(table.owner, "withdraw", moth)
    party.catch_up()
    assert party.text("offers") == ""
    assert "no longer on offer" in told(table.master, "accept", moth)
    assert page_of(table.master, moth).status_code == 404


@pytest.mark.parametrize("part", ["", "sheet/"])
def test_an_open_page_hears_that_its_offer_was_declined(table, moth, part):
    post_offer(table.owner, "offer", moth)
    tab = Tab(client_for(table.owner), moth.get_absolute_url() + part)
    assert "You have offered this template" in tab.text("offer")
    post_offer(table.master, "decline", moth)
    tab.catch_up()
    assert tab.text("offer").startswith("The game master declined this template.")


def test_only_the_owner_offers_and_only_the_game_master_answers(table, moth):
    for user in (table.master, table.fellow, table.stranger, None):
        assert post_offer(user, "offer", moth).status_code == 404
    post_offer(table.owner, "offer", moth)
    for user in (table.owner, table.fellow, table.stranger, None):
        assert {post_offer(user, name, moth).status_code for name in ("accept", "decline")} == {404}


def test_a_declined_template_stays_private_and_its_player_is_told(table, moth):
    post_offer(table.owner, "offer", moth)
    post_offer(table.master, "decline", moth)
    assert page_of(table.master, moth).status_code == 404
    assert "declined this template" in page_of(table.owner, moth).text


def test_accepting_shares_the_template_and_only_the_abilities_that_it_needs(table, moth):
    make_entry(table.game, abilities.Ability(name="Secret"), table.owner)
    luna = CharacterFactory(game=table.game, owner=table.owner, template="Mothfolk")
    before = fresh_sheet(luna).cp.total.number
    post_offer(table.owner, "offer", moth)
    post_offer(table.master, "accept", moth)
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
    post_offer(table.owner, "offer", moth)
    post_offer(table.master, "accept", moth)
    table.game.refresh_from_db()
    shared = catalogue_of(table.game).game
    assert [row.ability for row in shared.template["Mothfolk (2)"].abilities] == ["Dust Cloud (2)"]
    assert [each.name for each in shared.abilities if each.role == role] == [holder.name]


def test_an_accepted_template_cannot_be_restored_to_an_ability_that_stayed_private(table, moth):
    with_dust = moth.revision
    amend(moth, table.owner, {"abilities.0": None})
    post_offer(table.owner, "offer", moth)
    post_offer(table.master, "accept", moth)
    designer = Tab(client_for(table.master), moth.get_absolute_url())
    assert "private" in designer.act("restore", with_dust)["error"]


def test_a_game_master_adds_their_own_private_template_directly(table):
    own, _ = private_template(table.game, table.master)
    assert "Add it to the game" in page_of(table.master, own).text
    post_offer(table.master, "accept", own)
    assert page_of(table.fellow, own).status_code == 200


def test_nothing_is_offered_in_the_starter_game(starter):
    staff = UserFactory(is_staff=True)
    own, _ = private_template(starter, staff)
    assert "/offer/" not in page_of(staff, own).text
    assert {post_offer(staff, name, own).status_code for name in ("offer", "accept")} == {404}


def still_private(table):
    own = (model.objects.filter(owner=table.owner) for model in LISTS.values())
    return {entry.name for entries in own for entry in entries}


def test_an_offered_item_shows_the_game_master_what_comes_with_it_and_no_more(table, blowgun):
    master, address = client_for(table.master), offer_address(blowgun)
    assert master.get(address).status_code == 404
    post_offer(table.owner, "offer", blowgun)
    page = master.get(address).text
    for shown in ("The limb goes slack.", "Puffing +1", "the gear Quill", "14 CP"):  # 2·5 + 4
        assert shown in page
    assert "Love letter" not in page
    assert master.get(blowgun.get_absolute_url()).status_code == 404
    assert client_for(table.fellow).get(address).status_code == 404


def test_an_item_is_accepted_with_its_trait_ability_and_ammunition(table, blowgun):
    wren = CharacterFactory(game=table.game, owner=table.owner, inventory=[("Blowgun", "primary")])
    post_offer(table.owner, "offer", blowgun)
    assert "with it Quill, Numbing and Puffing" in told(table.master, "accept", blowgun)
    assert still_private(table) == {"Love letter"}
    assert "Numbing" in fresh_sheet(wren).traits
    assert "Blowgun" in client_for(table.owner).get(table.owner.notices.get().link).text
    assert "in the game already" in told(table.master, "accept", blowgun)
    assert "in the game already" in told(table.master, "decline", blowgun)
    assert table.owner.notices.count() == 1


@pytest.mark.parametrize("changed", ["weapons", "traits"])
def test_what_changed_after_the_game_master_looked_is_not_accepted(table, blowgun, changed):
    post_offer(table.owner, "offer", blowgun)
    page = html.fromstring(client_for(table.master).get(offer_address(blowgun)).text)
    (seen,) = page.xpath("//input[@name='seen']/@value")
    amend(LISTS[changed].objects.get(owner=table.owner), table.owner, {"description": "It kills."})
    again = told(table.master, "accept", blowgun, seen=seen)
    assert "since you looked" in again
    assert "It kills." in again
    assert "Blowgun" in still_private(table)


def test_the_game_master_has_one_notice_for_as_long_as_an_offer_stands(table, blowgun):
    for name, notices in (("offer", 1), ("offer", 1), ("withdraw", 0), ("offer", 1)):
        post_offer(table.owner, name, blowgun)
        assert table.master.notices.count() == notices
    post_offer(table.master, "decline", blowgun)
    assert not table.master.notices.exists()


def test_the_game_master_is_told_the_name_that_a_namesake_will_have(table, blowgun):
    make_entry(table.game, Gear(name="blowgun"), table.master)
    post_offer(table.owner, "offer", blowgun)
    assert "will be “Blowgun (2)”" in client_for(table.master).get(offer_address(blowgun)).text
    assert "Blowgun (2) is now in the game" in told(table.master, "accept", blowgun)


@pytest.mark.parametrize("listed_in", ["abilities", "traits"])
def test_any_private_entry_can_be_offered(table, blowgun, listed_in):
    entry = LISTS[listed_in].objects.get(owner=table.owner)
    assert "Offer it to the game master" in page_of(table.owner, entry).text
    post_offer(table.owner, "offer", entry)
    assert entry.name in client_for(table.master).get(offer_address(entry)).text
    post_offer(table.master, "accept", entry)
    assert {entry.name, "Blowgun"} & still_private(table) == {"Blowgun"}


def test_an_offer_ends_when_its_player_leaves(table, blowgun):
    post_offer(table.owner, "offer", blowgun)
    post(table.owner, "leave", table.game)
    assert not table.master.notices.filter(link=offer_address(blowgun)).exists()
    assert client_for(table.master).get(offer_address(blowgun)).status_code == 404
