from lxml import html

from characters.models import Armor, Template, Weapon
from characters.storage.copier import add_entries
from characters.storage.record import amend
from rules import equipment
from tests.admin.pages import Form, change_url, history, named, url
from tests.factories import GameFactory


def act(client, model, entries):
    chosen = [each.pk for each in entries]
    data = {"action": "resize", "_selected_action": chosen, "index": 0}
    return client.post(url(model), data, follow=True)


def test_the_action_adds_shared_entries_and_leads_back(staff, starter):
    page = act(staff, Template, [named(starter, "templates", name) for name in ("Cat", "Wolf")])
    landed = Form(staff, page.redirect_chain[-1][0] + "&to=x10").send().url
    assert landed == f"{url(Template)}?game__id__exact={starter.pk}"
    assert "Added Giant Cat and Giant Wolf." in staff.get(landed).text
    assert named(starter, "templates", "Giant Wolf").mass == (250, 600)


def test_the_action_says_what_it_cannot_do(staff, clerk, starter):
    own = GameFactory(master=clerk)
    spears = [named(game, "weapons", "Spear") for game in (starter, own)]
    assert "one game at a time" in act(staff, Weapon, spears).text
    pikes = add_entries(own, [equipment.Weapon(name=f"Pike {n}") for n in range(51)], clerk)
    assert "at most 50 at once" in act(staff, Weapon, pikes).text
    amend(own, clerk, {"archived": True})
    assert "is archived" in act(staff, Weapon, spears[1:]).text


def appraised(staff, path, **typed):
    form = Form(staff, path)
    address, _, query = form.form.get_element_by_id("appraisal").get("hx-get").partition("?")
    stored = dict([query.split("=")]) if query else {}
    page = html.fromstring(staff.get(address, form.values | stored | typed).text)
    return " ".join(page.text_content().split())


def test_a_weapon_is_appraised_as_typed_and_not_saved(staff, starter):
    sword = named(starter, "weapons", "Sword")
    words = appraised(staff, change_url(sword), reach="2", strength="", mass="1500 g", name="")
    assert "Costs 23 CP" in words  # 2 more for another metre
    assert "Difficult Human needs strength 2," in words
    assert history(sword) == []
    assert "No price yet Reach: “far” is not" in appraised(staff, change_url(sword), reach="far")


def test_new_armor_is_appraised_by_its_games_rules(staff, clerk):
    game = GameFactory(master=clerk, rules={"cp_unit": 100})
    words = appraised(staff, f"{url(Armor, 'add')}?game={game.pk}", cover="4", absorption="3")
    assert "Costs 2400 CP" in words  # 4 × T(3)
    assert "Human 12 kg, speed 2 → 1" in words  # 3% × 4 × 100 kg


def test_other_peoples_items_and_games_are_not_appraised(staff):
    theirs = GameFactory()
    for query in ({"of": named(theirs, "weapons", "Sword").pk}, {"game": theirs.pk}):
        assert staff.get(url(Weapon, "appraisal"), query).status_code == 404
