from django.urls import reverse
from lxml import html
from playwright.sync_api import expect

from characters.models import Template, Weapon
from characters.storage.record import amend
from tests.fixtures import client_for, saved
from tests.tabs import Tab


def test_an_author_picks_an_emblem_by_keyboard_and_can_undo_it(visit, table):
    sword = Weapon.objects.get(game=table.game, name="Sword")
    page = visit(sword.get_absolute_url(), table.master, phone=True)
    shown = page.locator("#o-emblem-shown svg")
    page.get_by_text("Choose the emblem").press("Enter")
    page.get_by_label("Whichever fits").press("ArrowRight")
    expect(shown).to_have_attribute("data-emblem", "dagger")
    saved(page)
    sword.refresh_from_db()
    assert sword.emblem == "dagger"
    page.get_by_role("button", name="Undo").click()
    expect(shown).to_have_attribute("data-emblem", "sword")
    expect(page.get_by_label("Whichever fits")).to_be_checked()


def test_an_emblem_of_another_sort_is_refused(table):
    sword = Weapon.objects.get(game=table.game, name="Sword")
    tab = Tab(client_for(table.master), sword.get_absolute_url())
    assert "not “elf”" in tab.set("emblem", "elf")["error"]


def test_a_new_silhouette_reaches_the_lists_and_is_no_news_to_a_player(table, tab):
    amend(table.character.template, table.master, {"emblem": "alien"})
    client = client_for(table.owner)
    for url in ("/", table.game.get_absolute_url(), table.character.get_absolute_url()):
        page = client.get(url).text
        assert 'data-emblem="alien"' in page, url
        assert "Since you last looked" not in page


def test_the_award_form_and_the_trash_show_each_characters_silhouette(table):
    def drawn(route, *args):
        page = html.fromstring(client_for(table.master).get(reverse(route, args=args)).text)
        return page.xpath("//main//svg/@data-emblem")

    amend(table.character.template, table.master, {"emblem": "wolf"})
    assert drawn("games:award", table.game.pk) == ["wolf"]
    amend(table.character, table.owner, {"trashed": True})
    assert drawn("games:trash") == ["wolf"]


def test_a_species_page_speaks_of_being_playable_only_if_it_is_not(client, starter):
    def words(name):
        species = Template.objects.get(name=name)
        return client.get(reverse("designer:sheet", args=[species.pk])).text.lower()

    assert "playable" not in words("Elf")
    assert "not playable" in words("Elephant")


def _parade(client):
    page = html.fromstring(client.get("/").text)
    return [each.text_content().strip() for each in page.find_class("parade")[0]]


def test_the_home_page_lines_up_the_species_by_size(client, starter):
    names = _parade(client)
    assert (names[0], names[-1]) == ("Mouse", "Elephant")
    assert "Human" in names


def test_the_home_page_copes_with_few_species_or_none_with_a_mass(client, starter):
    for each in Template.objects.exclude(name="Cat"):
        amend(each, None, {"mass": None})
    assert _parade(client) == ["Cat"]
    amend(Template.objects.get(name="Cat"), None, {"retired": True})
    assert reverse("reference:primer") in client.get("/").text
