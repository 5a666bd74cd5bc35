from copy import deepcopy

import pytest
from django.db import connection, transaction
from django.urls import URLResolver, get_resolver, reverse

from characters.models import (
    Change,
    Character,
    Encounter,
    Game,
    Membership,
    Note,
    Portrait,
    Stash,
    Template,
)
from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.site.routes import ROUTES
from tests.site.world import NOTES, ROLES, make_world
from tests.tabs import Tab

PREPARED = ["toll box", "Toll key", "bear a horse", "toll gate", "Deputy"]
# What each role must never read, on any route that is not a link given to them.
SECRETS = {
    "owner": ["Tollkeeper", *PREPARED],
    "master": ["Marsh Folk", "Eel Pie"],
    "fellow": [NOTES, "Tollkeeper", "Marsh Folk", "Reed Folk", "Eel Pie", "-token", *PREPARED],
}
EVERYTHING = [*SECRETS["fellow"], "Wrenna", "Salt Road"]


@pytest.fixture
def world(db):
    return make_world()


def _names(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from _names(each.url_patterns, f"{each.namespace}:" if each.namespace else prefix)
        else:
            yield f"{prefix}{each.name}"


def test_every_route_is_listed():
    served = {name for name in _names(get_resolver().url_patterns) if not name.startswith("admin:")}
    assert served == set(ROUTES)


def _state():
    # Plain SQL, since this is read after every request and the ORM's conversions are slow.
    state = [Portrait.objects.count()]
    with connection.cursor() as cursor:
        for model in (Change, Character, Encounter, Game, Membership, Note, Stash, Template):
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1")
            state.append(cursor.fetchall())
    return state


def _admitted(response):
    sent_away = response.get("Location", "").startswith(reverse("accounts:sign_in") + "?")
    return response.status_code < 400 and not sent_away


def _role(name):
    """Between them, an owner and a game master reach nearly every query."""
    return pytest.param(name, marks=[pytest.mark.database] if name in ("owner", "master") else [])


@pytest.mark.parametrize("role", [_role(name) for name in ROLES])
def test_each_route_admits_those_it_should_and_nobody_else(world, role):
    client = client_for(world.users[role])
    wrong, before, cookies = [], _state(), client.cookies
    for name, route in ROUTES.items():
        url = route.url(name, world)
        with transaction.atomic():
            client.cookies = deepcopy(cookies)  # The last route may have signed it in or out.
            read = client.get(url)
            by_link = "token" in route.arguments
            secrets = [NOTES] if by_link else SECRETS.get(role, EVERYTHING)
            wrong += [f"{name} shows {s}" for s in secrets if s.encode() in read.getvalue()]
            if _admitted(read) != (role in route.get):
                wrong.append(f"GET {name}: {read.status_code}")
            posted = client.post(url, route.data or {})
            if _admitted(posted) != (role in route.post) or posted.status_code >= 500:
                wrong.append(f"POST {name}: {posted.status_code}")
            if role not in route.post and _state() != before:
                wrong.append(f"{name} changed something")
            transaction.set_rollback(True)
    assert wrong == []


@pytest.mark.parametrize("role", [role for role in ROLES if role != "staff"])
def test_the_admin_is_for_staff_alone(world, role):
    client = client_for(world.users[role])
    for path in ("", "characters/weapon/", f"characters/weapon/{world.weapon}/change/"):
        for request in (client.get, client.post):
            assert request(f"/admin/{path}")["Location"].startswith("/admin/login/")


@pytest.mark.parametrize("role", ["fellow", "stranger", "visitor"])
def test_other_peoples_ids_in_a_request_body_reach_nothing(world, role):
    user = world.users[role]
    game = Game.objects.get(pk=world.game) if role == "fellow" else Game.objects.get(starter=True)
    own = CharacterFactory(game=game, owner=user, name="Mine")
    client, before = client_for(user), _state()
    tab = Tab(client, own.get_absolute_url())
    items = [world.item] if role == "fellow" else [world.item, world.weapon]
    for act, value in [("template", world.template), *(("take", item) for item in items)]:
        assert "not on offer" in tab.act(act, value)["error"]
    for chosen in (game.pk, world.game):
        made = client.post(reverse("builder:new"), {"game": chosen, "template": world.template})
        assert made.status_code == 404
    if role != "fellow":
        assert client.post(reverse("designer:new"), {"game": world.game}).status_code == 404
        copy = {"name": "Mine", "preset": "basic", "source": world.game}
        assert client.post(reverse("games:new"), copy).status_code == 200
    for key in (f"c{world.character}", f"c{world.villain}", f"t{world.template}"):
        odds = Tab(client, own.get_absolute_url(), odds="yes", opponent=key).text("odds")
        duel = client.get(reverse("odds:duel", args=[game.pk]), {"one": key, "two": key}).text
        assert not [secret for secret in SECRETS["fellow"] if secret in odds + duel]
    assert _state() == before


def test_a_game_master_cannot_award_a_character_of_another_game(world):
    other = CharacterFactory(owner=world.users["stranger"])
    url = reverse("games:award", args=[world.game])
    client = client_for(world.users["master"])
    form = client.get(url).context["form"]
    hidden = {field.name: field.value() for field in form.hidden_fields()}
    for pk in (other.pk, world.character):
        client.post(url, hidden | {"amount": "1", "reason": "Luck", "characters": [pk]})
    assert list(Character.objects.filter(earned=1).values_list("pk", flat=True)) == [
        world.character
    ]


def test_open_sheets_show_players_to_each_other_but_no_notes_and_no_villain(world):
    amend(Game.objects.get(pk=world.game), None, {"open_sheets": True})
    client = client_for(world.users["fellow"])
    for name, route in ROUTES.items():
        assert NOTES.encode() not in client.get(route.url(name, world)).getvalue(), name
    statuses = [
        client.get(reverse(name, args=[pk])).status_code
        for name, pk in (
            ("builder:sheet", world.character),
            ("history:character", world.character),
            ("builder:sheet", world.villain),
        )
    ]
    assert statuses == [200, 404, 404]


def test_staff_run_the_starter_game_but_cannot_read_what_visitors_make_in_it(world):
    made = CharacterFactory(game=Game.objects.get(starter=True), owner=world.users["visitor"])
    assert client_for(world.users["staff"]).get(made.get_absolute_url()).status_code == 404
