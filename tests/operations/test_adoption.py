"""What a visitor brings along on signing in."""

from dataclasses import replace

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry

from characters.models import Ability, Change, Character, Item, Membership, Template, User
from characters.operations import adoption
from characters.storage.copier import add_entries
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from characters.web.visitors import is_same_person, known_ids
from rules import abilities
from rules.equipment import Gear
from tests.accounts.people import build, sign_in, who
from tests.factories import CharacterFactory, GameFactory, UserFactory, starter_file
from tests.fixtures import client_for
from tests.tabs import Tab

pytestmark = pytest.mark.database

MOTH = replace(starter_file().template["Sprite"], name="Moth")


@pytest.fixture
def robin(db):
    return UserFactory(username="Robin")


@pytest.fixture
def visitor(db):
    return UserFactory(is_visitor=True)


def signed_in(visitor):
    client = client_for(visitor)
    assert sign_in(client, "Robin").status_code == 302
    return client


def owned(model, user):
    return sorted(model.objects.filter(owner=user).values_list("name", flat=True))


@pytest.mark.parametrize("url", ["/account/sign-in/", "/admin/login/"])
def test_characters_come_along_with_their_history_and_undo(client, starter, robin, url):
    character = build(client, starter)
    Tab(client, character).set("name", "Wren")
    sign_in(client, "Robin", url=url)

    assert list(User.objects.all()) == [robin]
    assert {each.author for each in robin.characters.get().changes.all()} == {robin}
    tab = Tab(client, character)
    tab.act("undo")
    assert tab.value("name") == "New Human"


def test_the_account_is_in_any_later_session_the_person_that_waiting_edits_knew(
    client, starter, robin
):
    build(client, starter)
    former = str(who(client).pk)
    sign_in(client, "Robin")
    later, other = (client_for(each).get("/").wsgi_request for each in (robin, UserFactory()))
    assert known_ids(later) == [str(robin.pk), former]
    assert is_same_person(later, former)
    assert not is_same_person(other, former)


def test_a_wrong_password_moves_nothing(client, starter, robin):
    character = build(client, starter)
    sign_in(client, "Robin", "wrong")
    assert not robin.characters.exists()
    assert client.get(character).status_code == 200


def test_a_failure_part_way_leaves_the_visitor_their_work(client, starter, robin, monkeypatch):
    character = build(client, starter)
    add_entries(starter, [MOTH], None, owner=who(client))
    monkeypatch.setattr(adoption, "_move_memberships", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        sign_in(client, "Robin")
    assert owned(Template, who(client)) == ["Moth"]
    assert client.get(character).status_code == 200


def test_one_account_s_work_never_moves_to_another(table, robin):
    signed_in(table.owner)
    assert not adoption.adopt(table.owner, robin)
    assert Character.objects.get().owner == table.owner


def test_a_private_name_that_the_account_has_gives_way(starter, visitor, robin):
    sword = replace(starter_file().item["Sword"], name="locket")
    add_entries(starter, [MOTH, Gear(name="Locket")], robin, owner=robin)
    brought = [replace(MOTH, speed=9), replace(MOTH, name="Moth (2)"), sword]
    add_entries(starter, brought, visitor, owner=visitor)
    mine = CharacterFactory(game=starter, owner=robin, template="Moth")
    theirs = CharacterFactory(game=starter, owner=visitor, template="Moth", inventory=["locket"])
    assert sheet_of(mine).template.speed == MOTH.speed != 9

    signed_in(visitor)

    assert owned(Template, robin) == ["Moth", "Moth (2)", "Moth (3)"]
    assert owned(Item, robin) == ["Locket", "locket (2)"]
    mine, theirs = (sheet_of(Character.objects.get(pk=each.pk)) for each in (mine, theirs))
    assert mine.template == MOTH
    assert theirs.template == replace(MOTH, name="Moth (3)", speed=9)
    assert theirs.character.inventory[0].item == "locket (2)"
    assert Change.objects.filter(old="Moth", new="Moth (3)", note=adoption.NOTE).exists()


def test_a_role_that_the_account_has_filled_stays_with_its_ability(visitor, robin):
    game = GameFactory(players=[visitor, robin])
    holder = Ability.objects.filter(game=game, role__isnull=False).first()
    role = holder.role
    amend(holder, None, {"role": None})
    for user, name in ((robin, "Mine"), (visitor, "Brought")):
        add_entries(game, [abilities.Ability(name=name, role=role)], user, owner=user)
    signed_in(visitor)
    roles = Ability.objects.filter(owner=robin).values_list("name", "role")
    assert dict(roles) == {"Mine": role, "Brought": None}


@pytest.mark.parametrize(
    ("brought", "held", "kept"),
    [
        ("master", None, "master"),
        ("player", None, "player"),
        ("master", "player", "master"),
        ("player", "master", "master"),
        ("player", "player", "player"),
    ],
)
def test_the_higher_role_in_a_game_is_kept(visitor, robin, brought, held, kept):
    game = GameFactory()
    Membership.objects.create(game=game, user=visitor, role=brought)
    if held:
        Membership.objects.create(game=game, user=robin, role=held)
    signed_in(visitor)
    assert robin.memberships.get().role == kept


def test_everything_that_can_belong_to_a_visitor_is_moved():
    """A new link to users must be added to `adopt`, or it would go with the visitor."""
    links = {
        (field.model._meta.model_name, field.name)
        for model in apps.get_models()
        for field in model._meta.fields
        if field.related_model is User and model is not LogEntry
    }
    owners = {(name, "owner") for name in ("ability", "trait", "template", "occupation", "item")}
    people = {
        ("membership", "user"),
        ("notice", "user"),
        ("change", "author"),
        ("transfer", "author"),
        ("step", "author"),
        ("publication", "publisher"),  # who has an account
        ("wayback", "visitor"),  # which is meant to go
    }
    owners |= {(name, "owner") for name in ("character", "stash", "note", "encounter")}
    assert links == owners | people
