"""What a new game can start from."""

from copy import copy
from dataclasses import replace
from fractions import Fraction

import pytest
from lxml import html

from characters.models import Ability, Edition, Game, Publication, Weapon
from characters.operations import publishing
from characters.storage.book import setting_of
from characters.storage.record import amend
from rules import game as frozen
from rules.campaign import Note
from rules.character import Character
from rules.gamefile.writer import write_game
from rules.ruleset import Ruleset
from rules.template import Template
from tests.editions import add_edition
from tests.factories import starter_file
from tests.games.helpers import get, post

DRONE = Template(name="Drone", speed=Fraction(5, 2), agility=5, absorption=5, power=8)
CHAPTER = Note(name="The Belt", description="Rocks, *mostly*.", shared=True, chapter=True)
SAMPLE = frozen.Game(
    name="Far Rocks",
    description="Miners among the asteroids.\n\nAnd much more.",
    author="The Survey",
    rules=Ruleset.of("hack-and-slash", budget=40),
    templates=(DRONE,),
    characters=(
        Character(name="Unit Nine", template="Drone"),
        Character(name="Sentry", template="Drone", npc=True),
    ),
    notes=(CHAPTER, Note(name="Shopping"), Note(name="Plot", chapter=True)),
)


@pytest.fixture(autouse=True)
def _a_file_beside_the_starter(tmp_path, monkeypatch):
    (tmp_path / "rocks.json").write_text(write_game(SAMPLE), "utf-8")
    monkeypatch.setattr("characters.operations.publishing.FIXTURES", tmp_path)


def offered():
    return [(each.name, each.number) for each in publishing.on_offer()]


def restart():
    publishing._digest.cache_clear()
    publishing.read_sample.cache_clear()


def start(user, source, **more):
    post(user, "new", name="Greywater", source=source, **more)
    return Game.objects.get(name="Greywater")


def test_a_pack_starts_at_its_weapons_with_only_the_abilities_that_they_use(table):
    started = post(table.master, "new", name="Guns", source="pack")
    pack = Game.objects.get(name="Guns")
    assert started.url == f"/games/{pack.pk}/catalogue/weapons/"
    abilities = set(Ability.objects.filter(game=pack).values_list("name", flat=True))
    assert "Marksmanship" in abilities
    assert not abilities & {"Dance", "Running"}


def test_the_choices_each_have_a_line_and_the_starter_is_chosen(table):
    page = html.fromstring(get(table.master, "new").text)
    lines = {each.findtext(".//b"): each[0].text_content() for each in page.find_class("source")}
    blanks = ["A world of your own", "A pack", "Nothing"]
    assert list(lines) == ["Starter game", "Far Rocks", *blanks, "The Salt Road"]
    said = "Far Rocks by The Survey Hack and Slash House rules Miners among the asteroids."
    assert lines["Far Rocks"] == said
    assert page.xpath("//label[input[@checked]]//b/text()") == ["Starter game"]


def test_a_sample_comes_with_its_rules_and_book_and_what_a_game_master_needs(starter):
    game = start(None, "sample-rocks")
    assert setting_of(game) == replace(SAMPLE, name="Greywater", characters=(), notes=(CHAPTER,))
    assert [(each.name, each.shown) for each in game.characters.all()] == [("Sentry", False)]
    assert dict(game.notes.values_list("name", "shared")) == {"The Belt": True, "Plot": False}


def test_a_world_without_species_opens_on_its_templates(starter):
    assert post(None, "new", name="Bare", source="abilities").url.startswith("/templates/?game=")


def test_another_preset_keeps_the_house_rules_and_the_fractions_in_use(starter):
    game = start(None, "sample-rocks", preset="basic")
    assert game.ruleset == Ruleset.of("basic", budget=40, fractions=True)


def test_a_world_of_ones_own_has_the_usual_abilities_alone(starter):
    expected = frozen.Game(name="Greywater", abilities=starter_file().abilities)
    game = start(None, "abilities")
    assert (setting_of(game), game.followings.count()) == (expected, 0)


def test_an_empty_game_can_add_the_usual_abilities_once(table):
    game = start(table.master, "")
    for _ in range(2):
        assert post(table.master, "usual_abilities", game).status_code == 302
    game.refresh_from_db()
    assert setting_of(game).abilities == starter_file().abilities


def test_the_list_has_what_staff_have_listed_and_reads_no_file(starter, monkeypatch):
    standings = {"Zinc": {"listed": True}, "Ash": {"listed": True}, "Quiet": {}}
    standings["Gone"] = {"listed": True, "withdrawn": True}
    for name, standing in standings.items():
        publication = Publication.objects.create(**standing)
        add_edition(publication, frozen.Game(name=name), 1)
    assert [name for name, _ in offered()] == ["Starter game", "Far Rocks", "Ash", "Zinc"]
    monkeypatch.delattr(Edition, "file")
    monkeypatch.delattr(Edition, "digest")
    page = html.fromstring(get(None, "new").text)
    links = [each.publication.get_absolute_url() for each in publishing.on_offer()]
    assert page.xpath("//div[@class='source']/a/@href") == links
    assert (
        "source"
        in post(None, "new", name="Late", source=publication.identity).context["form"].errors
    )


def test_readers_of_a_sample_see_neither_its_secret_chapters_nor_its_cast(starter, client):
    (sample,) = publishing.samples()
    address = sample.get_absolute_url()
    page = client.get(address).text
    assert ["The Belt" in page, "Plot" in page, "Sentry" in page] == [True, False, False]
    for hidden in ("chapters/2/", "ready-mades/1/", "lists/ready-mades/"):
        assert client.get(f"{address}1/{hidden}").status_code == 404


def test_only_a_real_change_makes_an_edition(starter, admin_user, tmp_path):
    first = offered()
    (tmp_path / "rocks.json").write_text(write_game(SAMPLE) + "\n", "utf-8")
    restart()
    sword = Weapon.objects.get(game=starter, name="Sword")
    for mass in (5, 1):
        amend(sword, admin_user, {"mass": mass})
    assert offered() == first == [("Starter game", 1), ("Far Rocks", 1)]
    (tmp_path / "rocks.json").write_text(write_game(replace(SAMPLE, name="Near Rocks")), "utf-8")
    restart()
    amend(sword, admin_user, {"mass": 5})
    assert offered() == [("Starter game", 2), ("Near Rocks", 2)]


def test_two_processes_at_once_make_one_edition(starter, monkeypatch):
    (sample,) = publishing.samples()
    store_edition = publishing.store_edition

    def overtaken(publication, made):
        store_edition(publication, copy(made))
        store_edition(publication, made)

    monkeypatch.setattr(publishing, "store_edition", overtaken)
    assert publishing.latest(sample) == sample.editions.get()


@pytest.mark.parametrize(("read_before", "status"), [(True, 200), (False, 404)])
def test_a_sample_whose_file_has_gone_leaves_the_list(
    starter, client, tmp_path, read_before, status
):
    (sample,) = publishing.samples()
    assert sample.name == "Far Rocks"
    if read_before:
        publishing.latest(sample)
    (tmp_path / "rocks.json").unlink()
    assert offered() == [("Starter game", 1)]
    assert client.get(sample.get_absolute_url()).status_code == status
