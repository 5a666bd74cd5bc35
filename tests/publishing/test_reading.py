"""An edition's pages, its book and its file, and starting a game from it."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from django.urls import reverse
from lxml import html
from playwright.sync_api import expect

from characters.models import Game, Publication, User, Weapon
from characters.operations import editions, publishing, updates
from characters.printing.sourcebook import sourcebook_pdf
from characters.storage.copier import add_game
from characters.storage.editions import unpacked
from characters.storage.portraits import cleaned_game
from characters.storage.record import amend
from rules.character import Character
from rules.equipment import Gear
from rules.gamefile.reader import read_game
from rules.ruleset import Ruleset
from tests.editions import add_edition
from tests.fixtures import client_for
from tests.printing.samples import pages, teal
from tests.publishing.worlds import FIRST, edited
from tests.site.routes import ROUTES

DUST = replace(
    edited(FIRST, "notes:n2", description="They are *few*."),
    description="A dry land. Little grows.",
    rules=Ruleset.of("basic", budget=40),
    characters=(Character(name="Drifter", template="Human"),),
)
ADDRESSES = [
    route.url(name, SimpleNamespace()).replace("setting-token", "dust")
    for name, route in ROUTES.items()
    if route.arguments.startswith("setting-token")
]


def publish(content=DUST, number=1, **more):
    publication = Publication.objects.get_or_create(identity="dust")[0]
    return add_edition(publication, cleaned_game(content), number, **more)


def pictured():
    lists = {
        name: tuple(replace(each, portrait=teal()) for each in getattr(DUST, name))
        for name in ("templates", "characters")
    }
    return replace(DUST, portrait=teal(), **lists)


def read(client, address, **query):
    main = html.fromstring(client.get(f"/settings/dust/{address}", query).text).find(".//main")
    return " ".join(main.text_content().split())


def start(user, **data):
    client_for(user).post(reverse("games:start", args=["dust", 1]), {"name": "Tuesdays"} | data)
    return Game.objects.get(name="Tuesdays")


def test_anyone_reads_it_without_becoming_a_visitor(db, client):
    publish(author="The Survey", changes="Shortened the rope.")
    said = read(client, "")
    for words in (
        "Dust by The Survey Edition 1",
        "Shortened the rope.",
        "A dry land.",
        "Its people",
        "Human",
        "Drifter",
        "Rifle",
        "40 CP usually 25 CP",
    ):
        assert words in said
    assert "They are few." in read(client, "1/chapters/2/")
    assert not User.objects.exists()


def test_every_address_is_unlisted_and_ends_when_it_is_withdrawn(db, client):
    publication = publish(pictured()).publication
    for address in ADDRESSES:
        page = client.get(address)
        assert (page.status_code, page["Referrer-Policy"]) == (200, "same-origin")
        assert "noindex" in page["X-Robots-Tag"]
        assert "no-store" in page["Cache-Control"]
    publication.withdrawn = True
    publication.save()
    assert {client.get(address).status_code for address in ADDRESSES} == {404}
    assert client.post("/settings/dust/1/start/", {"name": "Late"}).status_code == 404


@pytest.mark.parametrize(
    "address",
    [
        *("0/", "2/", f"{10**30}/", "1/chapters/0/", "1/chapters/3/", "1/cover.jpg"),
        *("1/lists/armor/", "1/lists/notes/", "1/templates/2/", "1/ready-mades/1/portrait.jpg"),
    ],
)
def test_what_it_lacks_is_not_found(db, client, address):
    publish()
    assert client.get(f"/settings/dust/{address}").status_code == 404


def test_edits_to_the_game_show_only_with_the_next_edition(table, client):
    publication = Publication.objects.create(identity="dust", game=table.game)
    publish(editions.shared_setting(table.game))
    amend(Weapon.objects.get(game=table.game, name="Sword"), table.master, {"name": "Spatha"})
    assert "Spatha" not in read(client, "1/lists/weapons/")
    publish(editions.shared_setting(Game.objects.get(publication=publication)), 2)
    assert "Spatha" in read(client, "2/lists/weapons/")
    assert "Spatha" not in read(client, "1/lists/weapons/")
    assert "Read edition 2, the latest" in read(client, "1/")


def test_an_edition_that_is_no_longer_kept_leads_to_the_latest(db, client):
    publish()
    publish(number=editions.MOST_KEPT + 1)
    page = client.get("/settings/dust/1/chapters/2/", follow=True)
    assert page.redirect_chain == [("/settings/dust/", 302)]
    assert "Edition 1 is no longer kept" in page.text


def test_a_long_list_comes_in_pages_and_is_searched_without_what_is_retired(db, client):
    gear = (*(Gear(name=f"Peg {n:03}") for n in range(250)), Gear(name="Peg, bent", retired=True))
    publish(replace(DUST, gear=(*DUST.gear, *gear)))
    assert "and 240 more" in read(client, "")
    assert [read(client, "1/lists/gear/", page=n).count("Peg") for n in (1, 3)] == [100, 50]
    assert read(client, "1/lists/gear/", q="peg 217").count("Peg") == 1
    assert "Nothing here matches" in read(client, "1/lists/gear/", q="bent")


def test_its_file_makes_a_game_that_follows_it(table, client):
    edition = publish(pictured())
    file = read_game(client.get("/settings/dust/1/setting.json").content)[0]
    assert file == unpacked(edition)
    assert add_game(file, table.master).followings.get().identity == "dust"


def test_the_cover_of_its_book_has_the_edition_and_credits_however_long_the_names():
    imprint = replace(DUST.imprint, edition=7, based_on="\n".join(["Salt by " + "Wo " * 60] * 5))
    long = replace(pictured(), name="Wide Words " * 9, author="Many Hands " * 9, setting=imprint)
    cover = pages(sourcebook_pdf(long, "letter", ["setting"]))[0]
    assert "edition7" in cover.replace(" ", "")
    assert "draws on salt by" in cover


def _book(client, **query):
    address = "/settings/dust/1/print/sourcebook.pdf"
    return pages(SimpleNamespace(data=client.get(address, query).getvalue()))


def test_its_book_ends_with_the_sheets_of_its_ready_mades_if_they_are_ticked(db, client):
    publish()
    *_, roster, sheet = _book(client, parts=["ready-mades"])
    assert "their sheets follow" in roster
    assert sheet.startswith("drifter")
    assert "drifter" not in " ".join(_book(client, parts=["equipment"]))


def test_too_many_ready_mades_for_one_pdf_are_only_named(db, client):
    crowd = tuple(Character(name=f"Drifter {n}", template="Human") for n in range(61))
    publish(replace(DUST, characters=crowd))
    book = " ".join(_book(client, parts=["ready-mades"]))
    assert "drifter 60" in book
    assert "print their sheets from the edition" in book


def test_a_samples_book_keeps_its_game_masters_characters_secret(db, client):
    sample = publishing.samples()[0]
    assert unpacked(publishing.latest(sample)).characters
    address = f"/settings/{sample.identity}/1/print/"
    assert "Ready-made" not in client.get(address).text
    assert client.get(f"{address}sourcebook.pdf", {"parts": "ready-mades"}).status_code == 400


def test_a_pack_is_first_of_all_for_adding_to_a_game(table):
    publish(replace(DUST, templates=(), characters=()))
    for user, wanted in ((table.master, "Add to one of my games"), (table.owner, "Start a game")):
        page = html.fromstring(client_for(user).get("/settings/dust/").text)
        assert [each.text for each in page.find_class("button primary")] == [wanted]


def test_the_starters_page_says_what_it_is(starter, client):
    page = client.get(publishing.starter_setting().get_absolute_url())
    assert html.fromstring(page.text).find_class("line")[0].text.startswith("A fantasy world")


def test_a_book_of_nothing_is_refused_on_its_page(db, client):
    publish()
    page = client.get("/settings/dust/1/print/sourcebook.pdf", {"picked": "True"})
    assert (page.status_code, "Tick at least one part" in page.text) == (400, True)


def test_another_name_and_preset_are_the_new_games_own_changes(table):
    publish()
    game = start(table.master, preset="blow-by-blow")
    assert game.characters.get().owner == table.master
    second = replace(edited(DUST, "gear:g2", mass=3), rules=Ruleset.of("basic", budget=50))
    updates.take(updates.plan(game, unpacked(publish(second, 2))), table.master)
    game.refresh_from_db()
    assert (game.name, game.ruleset) == ("Tuesdays", Ruleset.of("blow-by-blow", budget=50))


def test_only_a_game_masters_copy_goes_on_following(table):
    publish()
    game = start(table.master)
    game.memberships.create(user=table.owner)
    for user in (table.master, table.owner):
        client_for(user).post(reverse("games:new"), {"name": user.username, "source": game.pk})
    assert not Game.objects.get(name="owner").followings.exists()
    copy = Game.objects.get(name="master")
    second = publish(edited(DUST, "weapons:w1", reach=60), 2)
    updates.take(updates.plan(copy, unpacked(second)), table.master)
    assert Weapon.objects.get(game=copy).reach == 60


def test_it_can_be_added_to_the_games_that_one_runs(table):
    publish()
    update = reverse("following:update", args=[table.game.pk, "dust"])
    assert update in client_for(table.master).get("/settings/dust/").text
    assert "Add to one of my games" not in read(client_for(table.owner), "")


def test_a_site_without_visitors_lets_anyone_read_and_asks_them_to_sign_in(db, client, settings):
    settings.VISITORS = False
    publish()
    assert "Sign in to start a game" in read(client, "")


def test_a_newcomer_reads_on_a_phone_and_starts_one_game_in_two_presses(starter, visit):
    publish()
    page = visit("/settings/dust/", phone=True)
    page.get_by_role("link", name="Read on: The land").click()
    page.get_by_role("link", name="Start a game").click()
    page.get_by_role("button", name="Start the game").dblclick()
    expect(page.get_by_role("link", name="Hand over")).to_be_visible()
    assert Game.objects.get(starter=False).followings.get().identity == "dust"
