from dataclasses import replace

import pytest
from django.urls import reverse
from lxml import html

from characters.display.ruler import ruler
from characters.models import Template
from characters.storage.copier import add_entries, add_game
from rules.abilities import Ability
from rules.body_plans import blank_template
from rules.game import Game
from tests.factories import UserFactory
from tests.fixtures import client_for, id_of
from tests.rules.builders import human
from tests.tabs import Tab

NEW = "/templates/new/"


def design(client, **form):
    return Tab(client, client.post(NEW, {"name": "Moorhen"} | form).url)


def on_ruler(text):
    return html.fromstring(text).xpath("//*[@class='ruler']//li/span/text()")


def test_a_plan_alone_gives_a_species_with_hands_health_and_no_warning(client, starter):
    tab = design(client, plan="upright")
    assert [tab.text(key) for key in ("price", "hands.price", "health")] == ["3 CP", "0 CP", "3"]
    assert (tab.text("sheet.warnings"), tab.value("mass")) == ("", "50 to 90 kg")


def test_the_preview_follows_the_form_and_stores_nothing(client, starter):
    count = Template.objects.count()
    asked = {"plan": "four_legs", "mass": "30 g", "name": "Vole"}
    preview = client.get(NEW, asked, headers={"HX-Request": "true"}).text
    assert "Bite, Running +3" in preview
    assert "<form" not in preview
    assert on_ruler(preview)[:3] == ["Mouse", "Vole", "Sprite"]
    assert Template.objects.count() == count


@pytest.mark.parametrize(
    ("form", "error"),
    [({"mass": "0"}, "above 0"), ({"mass": "2000 t"}, "to 1000000"), ({"plan": "ooze"}, "Choose")],
)
def test_a_bad_start_is_explained_and_the_rest_is_kept(client, starter, form, error):
    page = html.fromstring(client.post(NEW, {"plan": "wings", "name": "Roc"} | form).text)
    assert error in page.find_class("errorlist")[0].text_content()
    assert page.get_element_by_id("start").fields["name"] == "Roc"
    assert page.get_element_by_id("start").fields["plan"] == (None if "plan" in form else "wings")


def test_a_shared_template_is_not_given_the_game_masters_private_ability(db):
    master = UserFactory()
    game = add_game(Game(name="Bare"), master)
    add_entries(game, [Ability(name="Soar", role="flying")], master, owner=master)
    client, form = client_for(master), {"plan": "wings", "game": game.pk}
    assert "No ability of this game has the role “flying”" in client.get(NEW, form).text
    tab = design(client, **form)
    assert ("Air" in tab.text("sheet.movement"), tab.text("ground")) == (False, "3 m")


def test_a_part_costs_what_its_button_says_and_is_one_edit(client, starter):
    tab = design(client, plan="four_legs", mass="560 kg")
    before, total = tab.outputs(), int(tab.text("price").split()[0].replace("−", "-"))
    # Eight times the model's mass, so twice its reach: 2 CP, 2 for sharpness 4, and 3 for power.
    assert tab.text("offer.horns") == "+7 CP"
    tab.act("add_part", "horns")
    assert tab.text("price") == f"{total + 7} CP"
    assert tab.text("natural_weapons.1000.brief") == "sharpness 4, reach 1 m, power +1"
    assert not tab.page.xpath("//details[@class='body-part'][@open]")
    tab.assert_fresh()
    assert tab.act("undo")["message"].startswith("Undid: Added Horns")
    assert tab.outputs() == before


def test_offers_follow_the_body(client, starter):
    tab = design(client, plan="serpent", mass="70")
    assert (tab.text("offer.hands"), tab.text("offer.bite")) == ("+15 CP", "+7 CP")
    tab.act("add_part", "hands")
    assert tab.text("offer.hands") == "0 CP"
    tab.set("mass", "4480 kg")
    assert tab.text("offer.bite") == "+10 CP"
    assert "no such part" in tab.act("add_part", "tentacle")["error"]


def test_the_price_is_drawn_as_costs_and_refunds_on_one_scale(client, starter):
    # Absorption 6 and Running 2 cost 3 each, and agility 4 gives 3 back.
    costs, refunds = design(client, plan="upright").page.xpath("//*[@class='price-bars']/svg")
    assert [(r.get("x"), r.get("width")) for r in costs] == [("0.00%", "50.00%"), ("50.00%",) * 2]
    assert [(r.text_content(), r.get("width")) for r in refunds] == [("Agility 4: −3 CP", "50.00%")]


def test_the_ruler_shows_only_species_that_the_viewer_may_see(table):
    secrets = [blank_template(name, 70) for name in ("Offered", "Secret")]
    offered, _ = add_entries(table.game, secrets, table.owner, owner=table.owner)
    Template.objects.filter(pk=offered.pk).update(offered=True, share="token")
    elf = id_of(table.game, "templates", "Elf")
    client_for(table.master).post(reverse("designer:trash", args=[elf]))
    sheet = reverse("designer:sheet", args=[offered.pk])
    assert "Secret" in on_ruler(client_for(table.owner).get(sheet).text)
    page = client_for(table.master).get(sheet).text
    assert "Human" in on_ruler(page)
    assert "of 18 other species" in page
    assert "Secret" not in page
    assert on_ruler(client_for(None).get("/t/token/").text) == []


def test_a_ruler_among_thousands_keeps_the_neighbours_and_the_extremes():
    others = [human(name=str(mass), mass=(mass, mass)) for mass in range(2, 6000, 2)]
    drawn = ruler(human(name="Own", mass=(1001, 1001)), others)
    names = [mark.name for mark in drawn.marks]
    assert (len(names), names[0], names[-1]) == (9, "2", "5998")
    assert names[1:6] == ["998", "1000", "Own", "1002", "1004"]
    assert drawn.caption == "Heavier than 500 of 2,999 other species."


def test_a_ruler_is_logarithmic_and_falls_back_on_height():
    body = blank_template("Own", None)
    drawn = ruler(replace(body, mass=(10, 100)), [replace(body, mass=(1, 10_000))])
    assert (drawn.own.start, drawn.own.width) == ("25.0%", "25.0%")
    assert [words for _, words in drawn.labels] == ["1 kg", "100 kg", "10 t"]
    assert ruler(replace(body, mass=(0, 0), height=(0, 2)), [body]).own.words == "0 to 2 m"
    assert ruler(body, []) is None


def test_the_ability_search_starts_with_roles_and_leaves_out_what_it_has(client, starter):
    tab = design(client, plan="upright")

    def offered(**search):
        found = html.fromstring(client.get(f"{tab.url}abilities/", search).text)
        return [" ".join(each.text_content().split()) for each in found.xpath("//button")]

    assert offered()[:3] == ["Add Flight +6 CP", "Add Strength +1 CP", "Add Swimming +1 CP"]
    assert offered(q="lame") == ["Add Lame −1 CP"]
    tab.act("add_ability", id_of(starter, "abilities", "Flight"))
    assert (tab.text("price"), offered(q="flight")) == ("9 CP", [])
