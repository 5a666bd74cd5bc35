from dataclasses import replace

import pytest
from lxml import html

from characters.display.figures import Figure
from characters.display.meanings import meaning_of
from characters.display.presentation import Presentation
from characters.live.editor import Editor
from characters.models import Armor, Character, Template
from rules import character
from rules.equipment import NaturalWeapon
from rules.reference.yardstick import Yardstick, published
from rules.ruleset import PRESET_NAMES, Ruleset
from rules.sheet import make_sheet, untrained
from tests.factories import CharacterFactory, starter_file
from tests.fixtures import client_for, id_of
from tests.site.routes import ROUTES
from tests.site.world import make_world

LIVE = ("builder:", "designer:", "catalogue:", "play:", "encounters:", "games:game", "stashes:")
OPENED = {"view-odds": "1", "view-timing": "1", "view-lengths": "1"}


def explained(client, url, key):
    return " ".join(html.fromstring(client.get(url, {"explain": key}).text).text_content().split())


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_no_figure_on_any_page_lacks_a_meaning(db, monkeypatch, preset):
    rules = Ruleset.of(preset, sprinting=True, movement_as_stamina=True)
    world = make_world(lambda game: replace(game, rules=rules))
    figures, remember = {}, Editor.remember

    def watched(editor, draft, page):
        figures.update({k: v for k, v in page.outputs.items() if isinstance(v, Figure)})
        return remember(editor, draft, page)

    monkeypatch.setattr(Editor, "remember", watched)
    for name, route in ROUTES.items():
        if name.startswith(LIVE) and (readers := route.get & {"master", "owner"}):
            client_for(world.users[min(readers)]).get(route.url(name, world), OPENED)
    armor = Armor.objects.filter(game=world.game)[0]
    client_for(world.users["master"]).get(armor.get_absolute_url())
    assert any(key.endswith(".effect") for key in figures)
    assert {"absorption", "speed.price", "limits.health", "actor.left"} <= figures.keys()
    assert [key for key, figure in figures.items() if not meaning_of(figure)] == []


def test_the_figures_of_a_rider_and_a_mount_have_meanings():
    horse = character.Character(name="Dapple", template="Horse", id="h")
    rider = character.Character(name="Ada", template="Human", id="ada", rides="h")
    game = replace(starter_file(), characters=(horse, rider))
    for each in game.characters:
        _, figures = Presentation(make_sheet(game, each)).saddle
        assert figures
        assert all(map(meaning_of, figures))


def test_an_explanation_gives_the_meaning_then_the_scale_and_no_sum_of_one_term(table):
    elf = CharacterFactory(game=table.game, owner=table.owner, template="Elf")
    words = explained(client_for(table.owner), elf.get_absolute_url(), "absorption")
    assert words.startswith(
        "Absorption 5 Taken off the damage of every blow that hits. An ordinary Human has 6."
    )
    assert "From: Elf." in words
    assert "=" not in words


def test_a_price_is_not_taken_for_what_it_buys(master, table):
    human = Template.objects.get(game=table.game, name="Human")
    words = explained(master.client, human.get_absolute_url(), "power.price")
    assert "adds to the template’s price" in words


def test_a_disability_is_not_given_a_chance_of_success(table):
    deaf = CharacterFactory(game=table.game, owner=table.owner, abilities={"Deaf": 2})
    key = f"abilities.{id_of(table.game, 'abilities', 'Deaf')}.total"
    words = explained(client_for(table.owner), deaf.get_absolute_url(), key)
    assert "the higher, the worse" in words
    assert "%" not in words


def test_a_share_link_compares_with_the_published_human_and_names_no_other_species(table, client):
    Template.objects.filter(game=table.game, name="Human").update(name="Secret Folk")
    elf = CharacterFactory(game=table.game, owner=table.owner, template="Elf")
    Character.objects.filter(pk=elf.pk).update(share="token")
    assert "Secret Folk has 6" in explained(client_for(table.fellow), "/s/token/", "absorption")
    words = explained(client, "/s/token/", "absorption")
    assert "An ordinary Human has 6." in words
    assert not any(name in words for name in ("Secret Folk", "Mouse", "Drake"))


def test_comparisons_follow_the_dice_and_the_tables():
    yardstick = Yardstick(starter_file())
    assert yardstick.power(9) == "About as strong as a cow."
    assert yardstick.power(99) == "About as strong as a blue whale."
    # Of 36 throws, an equal attack wins 15 and ties 6; +2 wins 26, and against 5 it wins 3.
    assert yardstick.attack(4).endswith("Human’s defense of 4, it hits or grazes 58% of the time.")
    assert yardstick.ability(2).endswith("72% of the time (42% at 0), and a very hard one 8%.")
    assert "does 4 harm" in yardstick.damage(10)
    assert "does no harm" in yardstick.damage(5)


def test_a_parry_is_not_passed_off_as_a_defense_against_arrows():
    game = starter_file()
    horns = NaturalWeapon(name="Horns", parry=2)
    horned = replace(game.template["Human"], natural_weapons=(horns,))
    assert "melee defense of 6" in Yardstick(replace(game, templates=(horned,))).attack(4)


def test_a_game_without_a_playable_species_is_measured_by_the_published_human():
    game = starter_file()
    beasts = replace(game, templates=tuple(t for t in game.templates if not t.playable))
    assert Yardstick(beasts).template.name == "Human"
    alone = published(Ruleset.of())
    assert untrained(alone, alone.templates[0]).cp.template.number == 3
