from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given

from characters.web.drawings import ROOT
from rules import drawings
from rules.body_plans import PLANS, planned_template
from rules.emblems import emblem_in, emblem_of, silhouette_of
from rules.equipment import Gear, NaturalWeapon
from rules.occupation import Occupation
from rules.parts import kinds_of
from tests.factories import starter_file
from tests.rules import strategies

FOLDER = Path(__file__).parents[2] / "static" / "emblems"
SETS = (drawings.SPECIES, drawings.OCCUPATIONS, drawings.WEAPONS, drawings.ARMOR, drawings.GEAR)
GAME = starter_file()


def test_every_choice_has_a_drawing_and_every_drawing_can_be_chosen():
    keys = [key for each in SETS for key in each.options]
    assert sorted(keys) == sorted(path.stem for path in FOLDER.iterdir())


def test_a_drawing_is_small_and_takes_the_colour_of_its_page():
    for path in FOLDER.iterdir():
        root = ElementTree.parse(path).getroot()
        inks = {each.get(name) for each in root.iter() for name in ("fill", "stroke")}
        assert path.read_text().startswith(f"<svg {ROOT} "), path
        assert root.get("viewBox").startswith("0 0 "), path
        assert inks <= {None, "none", "currentColor"}, path
        assert path.stat().st_size < 2500, path


def test_each_starter_species_and_occupation_has_its_own():
    for entry in (*GAME.templates, *GAME.occupations):
        assert emblem_in(GAME, entry) == entry.name.lower()


@pytest.mark.parametrize(
    ("plan", "mass", "expected"),
    [
        ("upright", 20, "halfling"),
        ("upright", 70, "human"),
        ("upright", 400, "ogre"),
        ("four_legs", 4, "cat"),
        ("four_legs", 40, "wolf"),
        ("four_legs", 5000, "elephant"),
        ("wings", 5, "eagle"),
        ("wings", 900, "drake"),
        ("swimmer", 100, "shark"),
        ("serpent", 20, "serpent"),
        ("machine", 80, "automaton"),
        ("vehicle", 2000, "rover"),
    ],
)
def test_a_new_species_looks_like_its_body_and_size(plan, mass, expected):
    assert silhouette_of(planned_template("It", PLANS[plan], mass, GAME), GAME) == expected


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Dagger", "dagger"),
        ("Greatsword", "sword"),
        ("Hatchet", "axe"),
        ("Halberd", "polearm"),
        ("Quarterstaff", "staff"),
        ("Sling", "sling"),
        ("Longbow", "bow"),
        ("Pistol", "pistol"),
        ("Buckler", "shield"),
        ("Great Helm", "helmet"),
        ("Chainmail Shirt", "mail"),
        ("Backpack", "pack"),
    ],
)
def test_an_item_is_known_by_its_figures_and_not_by_its_name(name, expected):
    assert emblem_of(replace(GAME.item[name], name="Thing", emblem=None)) == expected


def test_the_authors_choice_wins_and_anything_else_has_a_default():
    assert emblem_of(replace(GAME.item["Sword"], emblem="whip")) == "whip"
    assert emblem_of(Occupation(name="Knight")) == "traveller"
    assert emblem_of(Gear(name="Rope")) == "crate"
    assert emblem_of(NaturalWeapon(name="Bite", damage_kind="impaling")) == "fangs"


@pytest.mark.parametrize(
    ("species", "expected"),
    [
        ("Human", ["fist", "fist"]),
        ("Mouse", ["fangs"]),
        ("Cat", ["claws", "fangs"]),
        ("Horse", ["impact"]),
        ("Crocodile", ["fangs", "impact"]),
        ("Elephant", ["fangs", "impact"]),
    ],
)
def test_a_limb_is_drawn_as_what_it_is(species, expected):
    assert list(map(emblem_of, GAME.template[species].natural_weapons)) == expected


@given(strategies.games)
def test_every_entry_of_any_game_gets_one_of_its_own_sort(game):
    for entry in (*game.templates, *game.occupations, *game.item.values()):
        assert emblem_in(game, entry) in kinds_of(type(entry))["emblem"].options
