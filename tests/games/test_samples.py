"""What a new game can start from."""

from dataclasses import replace
from fractions import Fraction

import pytest
from lxml import html

from characters.models import Game
from characters.storage.book import setting_of
from rules import game as frozen
from rules.campaign import Note
from rules.character import Character
from rules.gamefile.writer import write_game
from rules.ruleset import Ruleset
from rules.template import Template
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


def start(user, source, **more):
    post(user, "new", name="Greywater", source=source, **more)
    return Game.objects.get(name="Greywater")


def test_the_choices_each_have_a_line_and_the_starter_is_chosen(table):
    page = html.fromstring(get(table.master, "new").text)
    lines = {each.findtext(".//b"): each[0].text_content() for each in page.find_class("source")}
    names = ["Starter game", "Far Rocks", "A world of your own", "Nothing", "The Salt Road"]
    assert list(lines) == names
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
    assert setting_of(start(None, "abilities")) == expected


def test_an_empty_game_can_add_the_usual_abilities_once(table):
    game = start(table.master, "")
    for _ in range(2):
        assert post(table.master, "usual_abilities", game).status_code == 302
    game.refresh_from_db()
    assert setting_of(game).abilities == starter_file().abilities
