"""A page left open saves to what it showed, and over nothing that it did not show."""

import pytest
from lxml import html

from characters.admin.forms import TrackedForm
from characters.models import Armor, Game, User
from characters.storage.copier import add_entries
from characters.storage.record import amend
from rules import equipment
from tests.admin.pages import Form, change_url, errors, history, named, shown, url
from tests.admin.test_editing import frozen
from tests.factories import GameFactory
from tests.fixtures import client_for

TO_3 = "Changed to “3” since you opened this page. "


@pytest.fixture
def cap(starter):
    return named(starter, "armor", "Leather Cap")


def test_a_refused_list_comes_back_with_each_value_beside_its_name(staff, starter, cap):
    form = Form(staff, url(Armor))
    add_entries(starter, [equipment.Armor(name="Aketon", cover=4, absorption=1)], None)
    response = form.send({form.field("Leather Cap: Cover"): "9"})
    rows = html.fromstring(response.text).xpath("//table[@id='result_list']/tbody/tr[th]")
    covers = {row.xpath("string(th)"): row.xpath(".//input[@class='amount']")[0] for row in rows}
    assert all(each.get("aria-label") == f"{name}: Cover" for name, each in covers.items())
    assert covers["Leather Cap"].value == "9"
    form.after(response).send({covers["Leather Cap"].name: "5"})
    assert frozen(cap).cover == 5
    assert frozen(named(starter, "armor", "Aketon")).cover == 4


@pytest.mark.parametrize("in_list", [True, False])
@pytest.mark.parametrize("then", ["4", "as opened"])
def test_a_correction_to_what_has_changed_is_held_until_sent_again(staff, cap, in_list, then):
    form = Form(staff, url(Armor) if in_list else change_url(cap))
    field = form.field("Leather Cap: Cover") if in_list else "cover"
    then = form.values[field][0] if then == "as opened" else then
    amend(cap, None, {"cover": 3, "absorption": 7})
    response = form.send({field: "4"})
    assert errors(response) == [TO_3 + "Save again to replace that."]
    assert (shown(response, field), frozen(cap).cover) == ("4", 3)
    assert form.after(response).send({field: then}).status_code == 302
    assert (frozen(cap).cover, frozen(cap).absorption) == (int(then), 7)


def test_the_same_correction_from_two_people_is_no_clash(staff, cap):
    form = Form(staff, change_url(cap))
    amend(cap, None, {"cover": 3})
    assert form.send(cover="3").status_code == 302


def test_a_change_between_the_check_and_the_lock_is_not_overwritten(staff, cap, monkeypatch):
    form, clean = Form(staff, change_url(cap)), TrackedForm.clean

    def overtaken(self):
        clean(self)
        amend(cap, None, {"cover": 3})

    monkeypatch.setattr(TrackedForm, "clean", overtaken)
    assert "just now" in errors(form.send(cover="4"))[0]


def test_a_price_left_alone_stays_when_the_game_has_changed_its_cp(staff, clerk):
    game = GameFactory(master=clerk, rules={"preset": "hack-and-slash"})
    rope = named(game, "gear", "Rope")
    form = Form(staff, change_url(rope))
    amend(game, None, {"rules.cp_unit": 1})
    form.send(mass="2")
    assert (frozen(rope).mass, frozen(rope).points) == (2, 1)


@pytest.mark.parametrize(
    ("typed", "then"),
    [({"natural_armor-0-cover": "2"}, [2]), ({"natural_armor-0-DELETE": "on"}, [])],
)
def test_a_row_that_has_changed_is_held(staff, wolf, typed, then):
    form = Form(staff, change_url(wolf))
    amend(wolf, None, {f"natural_armor.{wolf.natural_armor.get().number}.cover": 3})
    response = form.send(typed)
    assert errors(response)[-1].startswith(TO_3)
    assert frozen(wolf).natural_armor[0].cover == 3
    form.after(response).send()
    assert [each.cover for each in frozen(wolf).natural_armor] == then


def test_a_removed_row_comes_back_only_when_asked_for_twice(staff, wolf):
    form = Form(staff, change_url(wolf))
    amend(wolf, None, {f"natural_armor.{wolf.natural_armor.get().number}": None})
    assert form.send(speed="4").status_code == 302
    response = form.send({"natural_armor-0-cover": "2"})
    assert errors(response)[-1].startswith("Removed since you opened")
    assert frozen(wolf).natural_armor == ()
    form.after(response).send()
    assert [(each.name, each.cover) for each in frozen(wolf).natural_armor] == [("Fur", 2)]


def test_a_list_of_a_game_that_staff_no_longer_run_saves_nothing(staff):
    game = GameFactory()
    Game.objects.filter(pk=game.pk).update(staff_run=True)
    form = Form(staff, f"{url(Armor)}?game__id__exact={game.pk}")
    Game.objects.filter(pk=game.pk).update(staff_run=False)
    response = form.send({form.field("Leather Cap: Cover"): "4"})
    assert "not yours to edit" in staff.get(response.url).text
    assert history(named(game, "armor", "Leather Cap")) == []


def test_an_accounts_page_left_open_gives_back_no_standing(chief, clerk):
    form = Form(client_for(chief), change_url(clerk))
    stored = User.objects.filter(pk=clerk.pk)
    stored.update(is_staff=False, is_active=False, email="new@example.org")
    response = form.send(email="mine@example.org", username="scribe")
    assert "Changed to “new@example.org”" in errors(response)[0]
    form.after(response).send()
    assert stored.values_list("username", "email", "is_staff", "is_active").get() == (
        ("scribe", "mine@example.org", False, False)
    )
