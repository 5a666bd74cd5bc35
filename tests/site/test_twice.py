"""Every form that changes something, sent twice, has one effect and shows no error."""

import io
import re
from copy import deepcopy
from threading import Barrier, Thread

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, connections, transaction
from django.test import Client
from django.urls import reverse
from lxml import html
from PIL import Image

from characters.exchange.forms import carried
from characters.hosting import first_admin
from characters.models import Change, Character, Counter, Game, Receipt, Template, User, Weapon
from characters.operations.authoring import standing
from characters.operations.offers import version_of
from characters.storage.record import amend
from characters.web import repeats
from rules.digests import digest_of
from tests.admin.pages import Form, change_url
from tests.factories import PASSWORD, CharacterFactory
from tests.fixtures import client_for
from tests.publishing.authors import Desk
from tests.site.routes import ROUTES
from tests.site.world import ROLES, make_world

NEW_PASSWORD = {"new_password1": "four other words here", "new_password2": "four other words here"}
SIGN_UP = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
GAME_FILE = b'{"format": "mano-a-mano", "version": 1, "name": "Sent twice"}'
# These need a mail server, a link that works or an empty game, and have tests of their own.
NOT_HERE = {"accounts:reset", "accounts:new_password", "games:usual_abilities"}
AS = {"accounts:sign_up": "visitor", "accounts:sign_out": "owner"}


def _picture():
    picture = io.BytesIO()
    Image.new("RGB", (9, 9), "red").save(picture, "PNG")
    return SimpleUploadedFile("red.png", picture.getvalue())


def _resizing(world):
    """As the page has it, which names the preview that was seen."""
    if not hasattr(world, "resizing"):
        url = f"{ROUTES['catalogue:resize'].url('catalogue:resize', world)}?of={world.weapon}&to=5"
        world.resizing = Form(client_for(world.users["owner"]), url).values
    return world.resizing


def _merging(world):
    if not hasattr(world, "merging"):
        url = ROUTES["catalogue:merge"].url("catalogue:merge", world)
        master = client_for(world.users["master"])
        world.merging = Form(master, f"{url}?into={world.unused_weapon}").values
    return {name: world.merging[name] for name in ("into", "seen")}


def _updating(world):
    if not hasattr(world, "updating"):
        url = ROUTES["following:update"].url("following:update", world)
        world.updating = Form(client_for(world.users["master"]), url).values
    return world.updating | {"do": "take"}


def _publishing(world):
    if not hasattr(world, "publishing"):
        world.publishing = Desk(Game.objects.get(pk=world.game), world.users["master"]).form()
        del world.publishing["csrfmiddlewaretoken"]
    return world.publishing


def _filled_in(world):
    """What a form needs to take effect, beyond its route's own data."""
    game = Game.objects.get(pk=world.game)
    human = Template.objects.get(game=game, owner=None, name="Human")
    sign_in = {"username": "stranger", "password": PASSWORD}
    return {
        "accounts:account": {"email": "a@example.org", "password": PASSWORD},
        "accounts:change_password": {"old_password": PASSWORD} | NEW_PASSWORD,
        "accounts:dismiss_notices": {"last": 999_999},
        "accounts:leave": {"sure": "on", "seen": digest_of([])},
        "accounts:sign_in": sign_in,
        "accounts:sign_up": SIGN_UP,
        "admin_sign_in": sign_in,
        "builder:new": {"template": Template.objects.filter(game__starter=True)[0].pk},
        "builder:upload_portrait": {"portrait": _picture()},
        "catalogue:merge": _merging(world),
        "catalogue:resize": _resizing(world),
        "designer:upload_portrait": {"portrait": _picture()},
        "exchange:import_list": {"carried": carried(b"name\nPike"), "stamp": game.stamp},
        "exchange:upload": {"carried": carried(GAME_FILE), "do": "new"},
        "following:put_off": {"edition": "2"},
        "following:update": _updating(world),
        "games:accept": {"seen": version_of([Template.objects.get(pk=world.offered)])},
        "games:award": {"amount": "1", "reason": "Luck", "characters": [world.character]},
        "games:band": {"template": human.pk, "aim": "melee", "size": "2", "budget": "10"},
        "games:disband": {"made": Character.objects.filter(npc=True).values_list("pk", flat=True)},
        "games:hand": {"player": world.member},
        "games:players": {"called": "Ash"},
        "games:invite": {"replace": "yes"},
        "games:new": {"name": "Another", "preset": "basic"},
        "notes:swap": {"pair": f"{world.chapter} {game.notes.latest('pk').pk}"},
        "notes:upload_portrait": {"portrait": _picture()},
        "publishing:publish": _publishing(world),
        "publishing:withdraw": {"standing": standing(game)},
    }


def _prepare(world, name):
    """Gives the forms that put something back something to put back."""
    character = Character.objects.get(pk=world.character)
    template, game = Template.objects.get(pk=world.template), character.game
    subject, values = {
        "games:restore_character": (character, {"trashed": True}),
        "games:hide": (character, {"shown": True}),
        "games:restore_template": (template, {"retired": True}),
        "games:unarchive": (game, {"archived": True}),
        "history:character": (character, {"age": "99"}),
        "history:game": (game, {"description": "Later"}),
        "history:stash": (game.stashes.get(), {"coins": 1}),
        "history:note": (game.notes.get(pk=world.note), {"description": "Later"}),
        "history:entry": (Weapon.objects.get(pk=world.weapon), {"description": "Later"}),
        "stashes:restore": (game.stashes.get(), {"trashed": True}),
    }.get(name, (game, {}))
    amend(subject, None, values)
    world.revision = type(subject).objects.get(pk=subject.pk).revision
    game.encounters.update(trashed=name == "encounters:restore")
    User.objects.filter(pk=world.member).update(is_visitor=name == "games:players")
    if name == "publishing:withdraw":
        Desk(game, world.users["master"]).publish()
    if name == "games:disband":
        CharacterFactory(game=game, owner=world.users["master"], npc=True)
    Template.objects.filter(pk=template.pk).update(offered=name == "games:withdraw")
    for user in User.objects.all():
        user.notices.create(words="Something happened.", link="/", link_words="Home")


def _state():
    with connection.cursor() as cursor:
        for model in (
            *apps.get_app_config("characters").get_models(),
            apps.get_model("sessions.Session"),
        ):
            if model not in (Counter, Receipt):
                cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY 1")
                yield cursor.fetchall()


def browser_of(user):
    """A client that must pass the CSRF check, and the token of a page that it has loaded."""
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    page = html.fromstring(client.get(reverse("games:new")).text)
    return client, {"csrfmiddlewaretoken": page.xpath("//*[@name='csrfmiddlewaretoken']/@value")[0]}


@pytest.mark.parametrize(
    "heard",
    [
        pytest.param(True, id="first reply heard"),
        pytest.param(False, id="first reply lost", marks=pytest.mark.database),
    ],
)
def test_each_form_sent_twice_has_one_effect_and_no_error_page(db, heard):
    world, wrong = make_world(), []
    for name, route in ROUTES.items():
        if not route.post or name in NOT_HERE:
            continue
        role = next(each for each in ("nobody", "visitor", *ROLES) if each in route.post)
        with transaction.atomic():
            _prepare(world, name)
            client, token = browser_of(world.users[AS.get(name, role)])
            cookies, states, replies = deepcopy(client.cookies), [list(_state())], []
            for _ in range(2):
                client.cookies = client.cookies if heard else deepcopy(cookies)
                data = (route.data or {}) | _filled_in(world).get(name, {}) | token
                data |= {"base": world.revision} if "revision" in data else {}
                data |= {"stamp": replies[0][1]["stamp"]} if replies and "stamp" in data else {}
                replies.append((client.post(route.url(name, world), data), data))
                states.append(list(_state()))
            first, second = ((each.status_code, each.get("Location")) for each, _ in replies)
            if not states[0] != states[1] == states[2]:
                wrong.append(f"{name}: {'no effect' if states[0] == states[1] else 'two effects'}")
            if first != second or (second[1] and client.get(second[1]).status_code >= 400):
                wrong.append(f"{name}: {first}, then {second}")
            transaction.set_rollback(True)
    assert wrong == []


def test_a_visitor_who_signs_up_twice_is_signed_in_with_their_work(db):
    world = make_world()
    client, token = browser_of(world.users["visitor"])
    cookies = deepcopy(client.cookies)
    for _ in range(2):
        client.cookies = deepcopy(cookies)
        client.post(reverse("accounts:sign_up"), SIGN_UP | token)
    home = client.get("/")
    assert (home.context["user"].pk, "Welcome, newcomer" in home.text) == (
        world.users["visitor"].pk,
        True,
    )


def test_a_reset_is_mailed_once_and_its_new_password_is_set_once(table, settings, mailoutbox):
    settings.MAIL_CONFIGURED, settings.SITE_URL = True, "http://testserver"
    User.objects.filter(pk=table.owner.pk).update(email="owner@example.org")
    client, token = browser_of(None)
    for _ in range(2):
        client.post(reverse("accounts:reset"), {"email": "owner@example.org"} | token)
    (mail,) = mailoutbox
    form = client.get(re.search(r"http://\S+", mail.body)[0]).url
    places = [client.post(form, NEW_PASSWORD | token).get("Location") for _ in range(2)]
    assert places == [reverse("accounts:sign_in")] * 2


def test_the_first_admins_link_is_not_spent_by_its_own_repeat(db):
    (client, token), url = (
        browser_of(None),
        reverse("hosting:first_admin", args=[first_admin.invite()]),
    )
    places = [client.post(url, SIGN_UP | token).get("Location") for _ in range(2)]
    assert (places, client.get("/admin/").status_code) == (["/admin/"] * 2, 200)


def test_another_browser_is_not_handed_the_first_ones_session(db):
    client, token = browser_of(None)
    client.post(reverse("accounts:sign_up"), SIGN_UP | token)
    for other in (browser_of(None)[0], Client(enforce_csrf_checks=True)):
        refused = other.post(reverse("accounts:sign_up"), SIGN_UP | token)
        assert (refused.status_code, settings.SESSION_COOKIE_NAME in refused.cookies) == (
            403,
            False,
        )
    assert PASSWORD not in repr(list(Receipt.objects.values()))


def test_the_same_form_from_a_page_loaded_later_is_a_new_press(table):
    for _ in range(2):
        client, token = browser_of(table.owner)
        client.post(reverse("builder:duplicate", args=[table.character.pk]), token)
    assert Character.objects.filter(owner=table.owner).count() == 3
    assert "no-store" in client.get("/")["Cache-Control"]


def test_the_admins_save_lands_once(table):
    User.objects.filter(pk=table.master.pk).update(is_staff=True)
    sword = Weapon.objects.get(game=table.game, name="Sword")
    form = Form(browser_of(table.master)[0], change_url(sword))
    replies = [form.send({"name": "Sabre"}, "_saveasnew") for _ in range(2)]
    assert [each.status_code for each in replies] == [302, 302]
    assert Change.objects.filter(label="Created in the admin").count() == 1


def test_two_that_arrive_at_once_land_once(transactional_db, table):
    (client, token), together, places = browser_of(table.owner), Barrier(2), []

    def press(cookies):
        twin = Client(enforce_csrf_checks=True)
        twin.cookies = cookies
        together.wait()
        places.append(twin.post(reverse("builder:duplicate", args=[table.character.pk]), token).url)
        connections.close_all()

    presses = [Thread(target=press, args=[deepcopy(client.cookies)]) for _ in range(2)]
    for step in (Thread.start, Thread.join):
        for each in presses:
            step(each)
    assert places == [Character.objects.get(name="Wren (copy)").get_absolute_url()] * 2


def test_a_repeat_of_a_press_that_never_finished_says_so_and_does_nothing(table, monkeypatch):
    (client, token), url = browser_of(table.owner), reverse("games:leave", args=[table.game.pk])
    client.post(url, token)
    Receipt.objects.update(answer=None)
    monkeypatch.setattr(repeats, "PATIENCE", 0.1)
    assert "already sent" in client.post(url, token).text
