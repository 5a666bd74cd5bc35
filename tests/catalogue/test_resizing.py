from dataclasses import replace
from fractions import Fraction

import pytest
from django.urls import reverse
from lxml import html

from characters.catalogue.resizing.forms import ResizeForm
from characters.models import LISTS, Template, Weapon
from characters.operations import resizing
from characters.operations.entries import make_entry
from characters.storage.copier import add_entries
from characters.storage.record import amend
from rules import equipment
from rules.spelling import Refused
from tests.admin.pages import Form, errors, history, named, shown
from tests.factories import UserFactory, starter_file
from tests.fixtures import client_for

CAT = starter_file().template["Cat"]


def address(game, listed_in, originals, to):
    ids = [LISTS[listed_in].objects.get(game=game, name=name).pk for name in originals]
    return reverse("catalogue:resize", args=[game.pk, listed_in], query={"of": ids, "to": to})


def text_of(element):
    return " ".join(element.text_content().split())


@pytest.fixture
def resize(table):
    """resize("weapons", "Spear", to="Goblin") is the page's form, filled in."""

    def form(listed_in, *originals, to, user=table.master):
        return Form(client_for(user), address(table.game, listed_in, originals, to))

    return form


def proposed(form):
    return form.form.xpath("//@data-proposed")


def test_a_spear_for_goblins_is_previewed_and_added_beside_the_original(resize, table):
    form = resize("weapons", "Spear", to="goblins")
    preview = text_of(form.form.get_element_by_id("preview"))
    for words in ("21 CP → 19½ CP", "1.6 kg → 320 g", "2 m → 1.25 m", "unwieldy → easy"):
        assert words in preview
    assert not Weapon.objects.filter(name="Goblin Spear").exists()

    landed = form.send().url
    old, new = (named(table.game, "weapons", name) for name in ("Spear", "Goblin Spear"))
    assert (new.size, new.mass, new.reach) == (6, Fraction("0.32"), Fraction("1.25"))
    assert (new.ability_id, landed) == (old.ability_id, new.get_absolute_url())
    assert [(each.author, each.label) for each in new.changes.all()] == [
        (table.master, "Resized from Spear for Goblin")
    ]
    assert (old.size, history(old)) == (8, [])


@pytest.mark.parametrize("to", ["45", "45,000.0 g", "0.045 t", "x10", "10×", "10 times"])
def test_a_mass_or_a_factor_is_read_as_people_type_it(resize, table, to):
    resize("templates", "Cat", to=to).send()
    giant = named(table.game, "templates", "Giant Cat")  # From 4.5 kg, the middle of 3 to 6.
    assert (giant.mass, giant.power, giant.natural_weapons.count()) == ((30, 60), 8, 2)


def test_a_small_wolf_has_a_round_mass_and_still_looks_like_a_wolf(resize, table):
    resize("templates", "Wolf", to="30 lb").send()
    small = named(table.game, "templates", "Small Wolf")
    assert (small.mass, small.emblem) == ((8, Fraction("19.2")), "wolf")


@pytest.mark.parametrize(
    ("listed_in", "originals", "to", "names"),
    [
        ("weapons", ["Halfling Spear", "Spear"], "gob", ["Goblin Spear", "Goblin Spear (2)"]),
        ("weapons", ["Club"], "Ogre", ["Ogre Club (2)"]),
        ("weapons", ["Club"], "3", ["Club (size 3)"]),
        ("templates", ["Cat", "Horse"], "Wolf", ["Giant Cat", "Tiny Horse"]),
        ("templates", ["Cat", "Wolf"], "20 kg", ["Large Cat", "Small Wolf"]),
    ],
)
def test_proposed_names_are_free(resize, table, listed_in, originals, to, names):
    form = resize(listed_in, *originals, to=to)
    assert (proposed(form), form.send().status_code) == (names, 302)
    assert LISTS[listed_in].objects.filter(game=table.game, name__in=names).count() == len(names)


def test_the_longest_name_still_leaves_room_for_a_new_one(resize, table):
    make_entry(table.game, equipment.Weapon(name="A" * 100, mass=1), table.master)
    form = resize("weapons", "A" * 100, to="6")
    assert "starts from a human’s, 8" in text_of(form.form)
    assert proposed(form) == ["A" * 91 + " (size 6)"]


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ("ROPE", "There is already a “ROPE” among the items."),
        ("Twig", "Another of these has that name."),
        ("n" * 101, "Use at most 100 characters; this has 101."),
    ],
)
def test_one_bad_name_adds_nothing_and_keeps_what_was_typed(resize, table, typed, error):
    club, spear = (f"name-{named(table.game, 'weapons', n).pk}" for n in ("Club", "Spear"))
    form = resize("weapons", "Club", "Spear", to="6")
    refused = form.send({club: "Twig", spear: typed})
    assert (errors(refused), shown(refused, club), shown(refused, spear)) == (
        [error],
        "Twig",
        typed,
    )
    assert not Weapon.objects.filter(name="Twig").exists()
    landed = form.send({club: "Twig", spear: "Pin"}).url
    assert landed == reverse("catalogue:list", args=[table.game.pk, "weapons"])
    assert Weapon.objects.filter(name__in=["Twig", "Pin"], size=6).count() == 2


@pytest.mark.parametrize(
    ("listed_in", "to", "error"),
    [
        ("weapons", "17", "Enter a number from 0 to 16, not 17."),
        ("weapons", "6½", "This game allows only whole numbers here, not 6½."),
        ("weapons", "h", "“h” is neither a number nor a species of this game."),
        ("templates", "0", "Enter a number above 0, not 0."),
        ("templates", "x-2", "Enter a number above 0, not −2."),
        ("templates", "4 m", "“m” is not a unit that fits here. Use kg, g, t, lb or oz."),
    ],
)
def test_a_bad_size_is_refused_at_its_field(resize, listed_in, to, error):
    refused = resize(listed_in, "Spear" if listed_in == "weapons" else "Cat", to=to).send()
    assert text_of(html.fromstring(refused.text).get_element_by_id("to-error")) == error


@pytest.mark.parametrize(
    ("mass", "words"),
    [
        (None, "It has no mass range"),
        ((0, 0), "Its mass is 0"),
        ((1, 10**9), "Its mass would be out of range."),
    ],
)
def test_one_that_cannot_be_resized_stops_them_all(resize, table, mass, words):
    make_entry(table.game, replace(CAT, name="Wisp", mass=mass), table.master)
    refused = resize("templates", "Cat", "Wisp", to="x2").send()
    assert f"Wisp cannot be resized. {words}" in text_of(html.fromstring(refused.text))
    assert not Template.objects.filter(name="Large Cat").exists()


def test_only_what_was_previewed_is_added(resize, table):
    form, spear = resize("weapons", "Spear", to="Goblin"), named(table.game, "weapons", "Spear")
    assert shown(form.send(to="Ogre"), f"name-{spear.pk}") == "Ogre Spear"
    amend(spear, table.master, {"mass": 5})
    again = form.send()
    assert ("Nothing is added yet" in again.text, "5 kg →" in again.text) == (True, True)
    assert not Weapon.objects.filter(name__in=["Goblin Spear", "Ogre Spear"]).exists()


def test_a_name_taken_at_the_last_moment_is_refused(resize, table, monkeypatch):
    save = ResizeForm.save

    def late(form, user):
        make_entry(table.game, equipment.Gear(name="Goblin Spear"), user)
        return save(form, user)

    monkeypatch.setattr(ResizeForm, "save", late)
    assert "has just added a “Goblin Spear”" in resize("weapons", "Spear", to="Goblin").send().text


def test_a_refusal_of_the_private_ones_takes_back_the_shared(resize, table, monkeypatch):
    def no_room(game, entries, user, owner, origin):
        if owner:
            raise Refused("No room.")
        return add_entries(game, entries, user)

    make_entry(table.game, replace(CAT, name="Lynx"), table.master, private=True)
    monkeypatch.setattr(resizing, "add_entries", no_room)
    assert "No room." in resize("templates", "Cat", "Lynx", to="x2").send().text
    assert not Template.objects.filter(name="Large Cat").exists()


def test_at_most_fifty_at_once(resize, table):
    names = [f"Pike {n}" for n in range(51)]
    add_entries(table.game, [equipment.Weapon(name=name) for name in names], table.master)
    assert "at most 50 at once; 51 are ticked" in resize("weapons", *names, to="6").send().text
    resize("weapons", *names[1:], to="6").send()
    assert Weapon.objects.filter(name__endswith="(size 6)").count() == 50


def test_copies_are_private_where_a_duplicate_would_be(resize, table, starter):
    make_entry(table.game, replace(CAT, name="Lynx"), table.master, private=True)
    make_entry(table.game, equipment.Weapon(name="Hook"), table.owner)
    resize("templates", "Cat", "Lynx", to="x2").send()
    resize("templates", "Wolf", to="x2", user=table.owner).send()
    resize("weapons", "Hook", "Spear", to="Goblin", user=table.owner).send()
    clerk = UserFactory(is_staff=True)
    Form(client_for(clerk), address(starter, "templates", ["Bear"], "x2")).send()
    Form(client_for(None), address(starter, "templates", ["Mouse"], "x2") + "&admin=yes").send()
    owners = {e.name: e.owner for e in Template.objects.filter(name__startswith="Large")}
    assert owners.pop("Large Mouse").is_visitor
    assert owners == {
        "Large Cat": None,
        "Large Lynx": table.master,
        "Large Wolf": table.owner,
        "Large Bear": clerk,
    }
    made = Weapon.objects.filter(name__in=["Goblin Hook", "Goblin Spear"])
    assert [each.owner for each in made] == [table.owner, table.owner]


def test_another_players_template_is_neither_an_original_nor_a_size(table):
    make_entry(table.game, replace(CAT, name="Lynx"), table.owner)
    client = client_for(table.master)
    assert "Lynx" not in client.get(address(table.game, "templates", ["Lynx"], "x2")).text
    assert "is neither" in client.get(address(table.game, "weapons", ["Spear"], "Lynx")).text


def test_an_archived_game_takes_none(resize, table):
    form = resize("weapons", "Spear", to="Goblin")
    amend(table.game, table.master, {"archived": True})
    assert "is archived" in form.send().text
    assert not Weapon.objects.filter(name="Goblin Spear").exists()
