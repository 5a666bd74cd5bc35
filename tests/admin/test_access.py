import pytest
from django.urls import reverse

from characters.models import Game, Gear, User, Weapon
from characters.operations.entries import make_entry
from rules import equipment
from tests.admin.pages import Form, change_url, errors, history, named, url
from tests.factories import GameFactory, UserFactory
from tests.fixtures import client_for

NEW_PASSWORD = "a lantern in the fog"


@pytest.fixture
def chiefs(chief):
    return client_for(chief)


def act(client, action, game):
    return client.post(url(Game), {"action": action, "_selected_action": game.pk, "index": 0})


def test_someone_who_is_not_staff_is_sent_to_sign_in(starter):
    for user in (None, UserFactory()):
        assert client_for(user).get(url(Weapon)).url.startswith(reverse("admin:login"))


def test_other_peoples_games_and_private_entries_are_closed_even_to_an_admin(chiefs, starter):
    theirs = GameFactory(name="Secret campaign")
    private = make_entry(starter, equipment.Gear(name="Diary"), UserFactory())
    for entry in (named(theirs, "gear", "Rope"), private):
        assert chiefs.get(change_url(entry)).status_code == 302
        assert chiefs.get(url(Gear, "history", entry.pk)).status_code == 404
        chiefs.post(change_url(entry), {"name": "Mine"})
        chiefs.post(url(Gear), {"action": "retire", "_selected_action": entry.pk, "index": 0})
        Form(chiefs, url(Gear)).send({"form-0-item_ptr": entry.pk, "form-0-mass": "9"})
        assert history(entry) == []
    listed = chiefs.get(url(Gear)).text
    assert ("Secret campaign" in listed, "Diary" in listed) == (False, False)
    assert chiefs.post(url(Gear, "add"), {"game": theirs.pk, "name": "Soap"}).status_code == 404


def test_spreadsheets_go_only_to_and_from_games_that_one_runs(staff, starter):
    theirs = GameFactory(name="Secret campaign")
    assert "Secret campaign" not in staff.get(url(Gear, "import")).text
    assert (
        b"Tinderbox"
        in staff.get(url(Gear, "export"), {"game": starter.pk, "format": "csv"}).getvalue()
    )
    assert (
        b"Tinderbox"
        not in staff.get(url(Gear, "export"), {"game": theirs.pk, "format": "csv"}).getvalue()
    )


def test_history_is_the_apps_own(staff, starter):
    rope = named(starter, "gear", "Rope")
    Form(staff, change_url(rope)).send(mass="2")
    assert "1.5 kg" in staff.get(url(Gear, "history", rope.pk), follow=True).text


def test_an_admin_takes_a_game_on_in_the_open_and_hands_it_back(chiefs, staff):
    theirs = GameFactory()
    rope = change_url(named(theirs, "gear", "Rope"))
    act(staff, "take_on", theirs)
    assert staff.get(rope).status_code == 302
    act(chiefs, "take_on", theirs)
    assert staff.get(rope).status_code == 200
    assert theirs.changes.latest("pk").label == "Site staff now run this game"
    act(chiefs, "hand_back", theirs)
    assert staff.get(rope).status_code == 302


def test_a_game_without_a_master_stays_with_staff(chiefs, starter):
    act(chiefs, "hand_back", starter)
    assert Game.objects.get(pk=starter.pk).staff_run


def test_a_game_is_archived_with_history_and_never_deleted(chiefs, starter):
    theirs = GameFactory()
    Form(chiefs, change_url(theirs)).send(archived="on")
    assert history(theirs) == [("chief", "Archived", "no", "yes")]
    assert "Changed Archived" in chiefs.get(url(Game, "history", theirs.pk)).text
    assert chiefs.post(url(Game, "delete", theirs.pk), {"post": "yes"}).status_code == 403
    Form(chiefs, change_url(starter)).send(archived="on")
    assert history(starter) == []


def test_only_an_admin_manages_users(staff, clerk):
    password = reverse("admin:auth_user_password_change", args=[clerk.pk])
    for path in (url(User), url(User, "add"), change_url(clerk), password):
        assert staff.get(path).status_code == 403


def test_an_admin_resets_a_password_which_signs_its_owner_out(chiefs, clerk, staff):
    path = reverse("admin:auth_user_password_change", args=[clerk.pk])
    Form(chiefs, path).send(password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    assert User.objects.get(pk=clerk.pk).check_password(NEW_PASSWORD)
    assert staff.get(url(Weapon)).status_code == 302


def test_a_visitor_can_be_switched_off_but_gets_no_password(chiefs):
    visitor = UserFactory(username="visitor:1f", is_visitor=True, password=None)
    Form(chiefs, change_url(visitor)).send(is_active=[])
    assert not User.objects.get(pk=visitor.pk).is_active
    path = reverse("admin:auth_user_password_change", args=[visitor.pk])
    assert chiefs.get(path).status_code == 404


def test_an_admin_makes_accounts_under_free_names(chiefs):
    form, passwords = (
        Form(chiefs, url(User, "add")),
        {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD},
    )
    assert form.send(passwords, username="Éowyn").status_code == 302
    assert errors(form.send(passwords, username="éowyn")) == [
        "There is already an account named Éowyn."
    ]


def test_an_admin_is_always_staff_and_cannot_lock_themselves_out(chiefs, chief, clerk):
    Form(chiefs, change_url(clerk)).send(is_superuser="on", is_staff=[])
    assert Form(chiefs, change_url(chief)).send(is_active=[], is_superuser=[]).status_code == 302
    assert User.objects.filter(is_active=True, is_staff=True, is_superuser=True).count() == 2
