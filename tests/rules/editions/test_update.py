"""Section 15 by example. The setting has Running and Guns, a Human, Shot, Rope and a Rifle."""

from dataclasses import replace

import pytest

from rules.abilities import Ability, TemplateAbility
from rules.campaign import MOST_CHAPTERS, Note
from rules.editions.lines import ADDED, APART, OURS, RETIRED, STAYS_OUT, THEIRS
from rules.editions.update import Follower, changes_between, check_follows, update
from rules.equipment import Armor, Gear, NaturalWeapon, Weapon
from rules.game import Imprint
from rules.occupation import Occupation, Requirement
from rules.ruleset import BASIC, BLOW_BY_BLOW, HACK_AND_SLASH, Ruleset
from rules.spelling import Refused
from tests.publishing.worlds import FIRST, adding, edited, numbered, without
from tests.rules.editions.sides import Table

RUNNING, GUNS, HUMAN = "abilities:a1", "abilities:a2", "templates:t1"
SHOT, ROPE, RIFLE, LAND = "gear:g1", "gear:g2", "weapons:w1", "notes:n1"
HANDS, CLAWS = FIRST.templates[0].natural_weapons[0], NaturalWeapon(name="Claws")


@pytest.fixture
def table():
    return Table(FIRST)


def clashes(lines):
    return [offer.key for line in lines for offer in line.offers if offer.clash]


def hindrances(lines):
    return [offer.hindrance for line in lines for offer in line.offers if offer.hindrance]


def masses(table):
    return {each.name: each.mass for each in table.game.gear}


def roles(table):
    return {each.name: each.role for each in table.game.abilities}


def titles(table):
    return [each.name for each in table.game.chapters]


def chapter(key, name):
    return Note(key=key, name=name, shared=True, chapter=True)


def modifiers(**by_ability):
    return tuple(TemplateAbility(ability=name, modifier=n) for name, n in by_ability.items())


# Values


@pytest.mark.parametrize(
    ("ours", "theirs", "answer", "reach", "shown"),
    [
        (50, 70, OURS, 70, []),  # Only the author changed it.
        (60, 50, THEIRS, 60, []),  # Only the game did.
        (70, 70, OURS, 70, []),  # Both did, alike.
        (60, 70, None, 60, [f"{RIFLE}#reach"]),
        (60, 70, OURS, 60, [f"{RIFLE}#reach"]),
        (60, 70, THEIRS, 70, [f"{RIFLE}#reach"]),
    ],
)
def test_the_three_versions_of_a_value(table, ours, theirs, answer, reach, shown):
    table.edit(RIFLE, reach=ours)
    lines = table.take(edited(FIRST, RIFLE, reach=theirs), {f"{RIFLE}#reach": answer})
    assert (table.game.item["Rifle"].reach, clashes(lines)) == (reach, shown)


def test_a_clash_shows_both_values_and_leaves_the_entrys_others_to_arrive(table):
    table.edit(RIFLE, reach=60, mass=4)
    [line] = table.take(edited(FIRST, RIFLE, reach=70, hands=2))
    rifle = table.game.item["Rifle"]
    assert (rifle.reach, rifle.mass, rifle.hands) == (60, 4, 2)
    assert [str(each) for offer in line.offers for each in offer.words] == [
        "Reach 60 m → 70 m",
        "Hands 1 → 2",
    ]


def test_a_clash_that_was_kept_returns_only_when_the_author_changes_it_again(table):
    table.edit(RIFLE, reach=60)
    table.take(second := edited(FIRST, RIFLE, reach=70))
    assert clashes(table.take(edited(second, RIFLE, mass=3), usual=THEIRS)) == []
    assert clashes(table.take(edited(second, RIFLE, reach=80))) == [f"{RIFLE}#reach"]
    assert table.game.item["Rifle"].reach == 60


def test_a_templates_limbs_are_one_value(table):
    table.edit(HUMAN, natural_weapons=(HANDS, CLAWS))
    second = edited(FIRST, HUMAN, natural_weapons=(replace(HANDS, reach=1),), speed=3)
    assert clashes(table.take(second)) == [f"{HUMAN}#natural_weapons"]
    human = table.game.template["Human"]
    assert (human.natural_weapons, human.speed) == ((HANDS, CLAWS), 3)


def test_an_occupations_requirements_are_one_value():
    guns, running = (Requirement(any_of=(name,), level=1) for name in ("Guns", "Running"))
    first = adding(FIRST, Occupation(key="o1", name="Scout", requires=(guns,)))
    table = Table(first)
    table.edit("occupations:o1", requires=(guns, running))
    table.take(edited(first, "occupations:o1", requires=(replace(guns, level=2),)), usual=THEIRS)
    assert table.game.occupations[0].requires == (replace(guns, level=2),)


def test_the_order_of_a_list_is_no_change():
    first = edited(FIRST, HUMAN, natural_weapons=(HANDS, CLAWS))
    assert changes_between(first, edited(FIRST, HUMAN, natural_weapons=(CLAWS, HANDS))) == []


def test_a_text_goes_with_the_way_that_it_is_read(table):
    table.edit(LAND, description="2 * 3 * 4", as_typed=True)
    table.take(edited(FIRST, LAND, description="*Dry*"), usual=THEIRS)
    assert (table.game.notes[0].description, table.game.notes[0].as_typed) == ("*Dry*", False)


def test_an_older_edition_and_another_setting_are_refused():
    check_follows(FIRST, FIRST)
    with pytest.raises(Refused, match=r"edition 1 of Dust, and the game already has edition 2"):
        check_follows(numbered(FIRST, 2), FIRST)
    with pytest.raises(Refused, match="another setting"):
        check_follows(FIRST, replace(FIRST, setting=Imprint(id="mud", edition=2)))


# What the author adds


def test_a_new_entry_is_added_and_refers_to_the_games_names(table):
    table.edit(SHOT, name="Lead")
    [line] = table.take(adding(FIRST, Weapon(key="w2", name="Pistol", ammunition="Shot")))
    assert (line.what, line.clashes, table.game.item["Pistol"].ammunition) == (ADDED, False, "Lead")


@pytest.mark.parametrize(
    ("answer", "usual", "tents"),
    [
        (None, OURS, {"tent": 5, "Tent (2)": 9}),
        (None, THEIRS, {"tent": 5, "Tent (2)": 9}),
        ("nonsense", OURS, {"tent": 5, "Tent (2)": 9}),
        (APART, OURS, {"tent": 5, "Tent (2)": 9}),
        (OURS, THEIRS, {"tent": 5}),
        (THEIRS, OURS, {"Tent": 9}),
    ],
)
def test_the_game_master_chooses_about_a_namesake(table, answer, usual, tents):
    table.add("gear", Gear(name="tent", mass=5))
    second = adding(FIRST, Gear(key="g3", name="Tent", mass=9))
    [line] = table.take(second, {"gear:g3": answer}, usual)
    assert line.question
    assert masses(table) == {"Shot": 0, "Rope": 2} | tents


def test_an_identical_namesake_can_be_made_the_same_entry_from_then_on(table):
    table.add("gear", tent := Gear(key="g3", name="Tent", mass=5))
    [line] = table.take(adding(FIRST, tent), {"gear:g3": OURS})
    assert line.question
    table.take(adding(FIRST, replace(tent, mass=6)))
    assert masses(table) == {"Shot": 0, "Rope": 2, "Tent": 6}


def test_a_name_that_an_update_made_up_is_not_the_games_change(table):
    table.add("gear", Gear(name="Tent", mass=5))
    table.take(second := adding(FIRST, Gear(key="g3", name="Tent", mass=9)))
    assert clashes(table.take(edited(second, "gear:g3", name="Yurt"))) == []
    assert masses(table) == {"Shot": 0, "Rope": 2, "Tent": 5, "Yurt": 9}


def test_weapons_armor_and_gear_share_their_names(table):
    table.add("armor", Armor(name="Net", cover=1, absorption=1))
    table.add("gear", Gear(name="Net (2)"))
    [line] = table.take(adding(FIRST, Weapon(key="w2", name="Net")))
    assert (line.name, line.notes) == ("Net (3)", ["The name Net is taken here."])


def test_a_full_list_refuses_the_update(table):
    for n in range(MOST_CHAPTERS - 2):
        table.add("notes", chapter(None, f"Part {n}"))
    with pytest.raises(Refused, match="at most 40 chapters; this has 41"):
        table.plan(adding(FIRST, chapter("n3", "Its wars")))


# What either takes away


@pytest.mark.parametrize("second", [without(FIRST, ROPE), edited(FIRST, ROPE, retired=True)])
def test_what_the_author_removes_or_retires_is_retired_until_it_is_back(table, second):
    table.edit(ROPE, mass=3)
    [line] = table.take(second)
    assert (line.what, table.game.item["Rope"]) == (
        RETIRED,
        Gear(name="Rope", mass=3, retired=True),
    )
    lines = table.take(FIRST)
    assert f"{ROPE}#retired" not in clashes(lines)
    assert table.game.item["Rope"] == Gear(name="Rope", mass=3)


@pytest.mark.parametrize("between", [[], [without(FIRST, ROPE)]])
def test_an_entry_that_its_author_makes_anew_is_the_same(table, between):
    anew = adding(without(FIRST, ROPE), Gear(key="g9", name="Rope", mass=2))
    for edition in (*between, anew, edited(anew, "gear:g9", mass=4)):
        assert clashes(table.take(edition)) == []
    assert table.game.gear[1:] == (Gear(name="Rope", mass=4),)


def test_what_the_game_has_brought_out_of_retirement_stays_out(table):
    table.take(edited(FIRST, ROPE, retired=True))
    table.edit(ROPE, retired=False)
    assert table.take(without(FIRST, ROPE)) == []


def test_what_the_game_has_deleted_stays_out_unless_it_is_chosen(table):
    table.delete(ROPE)
    assert table.take(FIRST) == []
    [line] = table.take(edited(FIRST, ROPE, mass=3))
    assert (line.what, masses(table)) == (STAYS_OUT, {"Shot": 0})
    table.take(edited(FIRST, ROPE, mass=4), {ROPE: THEIRS})
    assert masses(table) == {"Shot": 0, "Rope": 4}


def test_what_the_game_has_deleted_comes_back_when_it_is_needed(table):
    table.edit(RIFLE, ability=None)
    table.delete(GUNS)
    lines = table.take(adding(FIRST, Weapon(key="w2", name="Pistol", ability="Guns")))
    assert [(line.name, line.what) for line in lines] == [("Guns", ADDED), ("Pistol", ADDED)]
    assert [each.ability for each in table.game.weapons] == [None, "Guns"]


@pytest.mark.parametrize(("usual", "gear"), [(OURS, ["Shot"]), (THEIRS, ["Shot", "Rope"])])
def test_a_clash_brings_back_what_it_names_only_if_it_is_taken(table, usual, gear):
    table.edit(RIFLE, ammunition=None)
    table.delete(ROPE)
    table.take(edited(FIRST, RIFLE, ammunition="Rope"), usual=usual)
    assert list(masses(table)) == gear


# Names


def test_all_that_refers_to_an_entry_follows_its_new_name(table):
    table.add("weapons", Weapon(name="Sling", ability="Guns", ammunition="Shot"))
    [line] = table.take(edited(FIRST, GUNS, name="Firearms"))
    assert [each.ability for each in table.game.weapons] == ["Firearms", "Firearms"]
    assert line.name == "Firearms"


@pytest.mark.parametrize("rope", ["Shot", "Line"])
def test_names_can_be_traded_or_handed_on(table, rope):
    second = edited(edited(FIRST, SHOT, name="Meanwhile"), ROPE, name=rope)
    table.take(edited(second, SHOT, name="Rope"))
    assert (masses(table), table.game.item["Rifle"].ammunition) == ({"Rope": 0, rope: 2}, "Rope")


def test_the_games_entry_keeps_a_name_that_the_author_renames_another_to(table):
    table.add("gear", Gear(name="Lead", mass=7))
    table.take(edited(FIRST, SHOT, name="Lead"), usual=THEIRS)
    assert masses(table) == {"Lead (2)": 0, "Rope": 2, "Lead": 7}
    assert table.game.item["Rifle"].ammunition == "Lead (2)"


def test_an_entry_without_a_key_is_known_by_its_name():
    first = edited(FIRST, ROPE, key=None)
    table = Table(first)
    table.take(edited(first, "gear:rope", name="ROPE"))
    table.take(edited(FIRST, ROPE, name="ROPE", mass=3))
    table.take(edited(FIRST, ROPE, name="Line", mass=3))
    assert masses(table) == {"Shot": 0, "Line": 3}


# What must hold across entries


def test_roles_can_be_traded(table):
    table.take(second := edited(FIRST, GUNS, role="strength"))
    table.take(edited(edited(second, GUNS, role="running"), RUNNING, role="strength"))
    assert roles(table) == {"Running": "strength", "Guns": "running"}


def test_a_role_passes_from_an_ability_that_its_author_removes(table):
    second = without(edited(FIRST, HUMAN, abilities=()), RUNNING)
    lines = table.take(adding(second, Ability(key="a3", name="Dashing", role="running")))
    assert roles(table) == {"Running": None, "Guns": None, "Dashing": "running"}
    assert not any(line.clashes for line in lines)


def test_a_role_that_the_game_has_given_stands_and_holds_back_what_waits_on_it(table):
    table.add("abilities", Ability(name="Might", role="strength"))
    second = edited(edited(FIRST, RUNNING, role="strength"), GUNS, role="running")
    assert hindrances(table.take(second, usual=THEIRS)) == [
        "Might has the role Strength here.",
        "Running has the role Running here.",
    ]
    assert roles(table) == {"Running": "running", "Guns": None, "Might": "strength"}


def test_an_ability_is_no_disability_while_a_template_here_rules_that_out(table):
    table.add("templates", replace(FIRST.templates[0], name="Ox", abilities=modifiers(Guns=-2)))
    lines = table.take(edited(FIRST, GUNS, disability=True, description="A vice."), usual=THEIRS)
    assert hindrances(lines) == ["Ox, Guns: A disability's modifier is from 0 to 4, not −2."]
    assert table.game.ability["Guns"] == Ability(name="Guns", description="A vice.")


def test_a_template_takes_no_modifiers_that_the_games_disabilities_cannot_have(table):
    table.edit(GUNS, disability=True)
    table.edit(RUNNING, disability=True)
    second = edited(FIRST, HUMAN, abilities=modifiers(Guns=-2, Running=-1), speed=3)
    second = adding(second, replace(second.templates[0], key="t2", name="Ox"))
    table.take(second)
    assert [(each.speed, each.abilities) for each in table.game.templates] == [
        (3, modifiers(Running=1)),
        (3, ()),
    ]


def test_what_was_already_amiss_in_the_game_is_left_as_it_is(table):
    table.edit(GUNS, role="running", disability=True)
    table.edit(HUMAN, abilities=modifiers(Guns=-2))
    before = table.game
    table.take(edited(FIRST, ROPE, mass=3))
    assert table.game == edited(before, ROPE, mass=3)


# Rules and cover


def ruled(game, preset=BASIC, **options):
    return replace(game, rules=Ruleset.of(preset, **options))


@pytest.mark.parametrize(
    ("ours", "theirs", "usual", "after"),
    [
        ({}, {"preset": HACK_AND_SLASH}, OURS, {"preset": HACK_AND_SLASH}),
        (
            {"cp_unit": 10, "budget": 30},
            {"preset": HACK_AND_SLASH},
            OURS,
            {"preset": HACK_AND_SLASH, "cp_unit": 10, "budget": 30},
        ),
        (
            {"preset": HACK_AND_SLASH},
            {"budget": 30},
            OURS,
            {"preset": HACK_AND_SLASH, "budget": 30},
        ),
        # What a preset sets comes with it, or stays away with it.
        ({"preset": BLOW_BY_BLOW}, {"preset": HACK_AND_SLASH}, OURS, {"preset": BLOW_BY_BLOW}),
        ({"preset": HACK_AND_SLASH}, {"preset": BLOW_BY_BLOW}, THEIRS, {"preset": BLOW_BY_BLOW}),
        # Walk above cannot be more than stop above.
        (
            {"stop_above": 3},
            {"walk_above": 4, "crawl": True},
            THEIRS,
            {"stop_above": 3, "crawl": True},
        ),
        (
            {"max_occupations": 1},
            {"min_occupations": 2, "walk_above": 6, "stop_above": 7},
            OURS,
            {"max_occupations": 1, "walk_above": 6, "stop_above": 7},
        ),
    ],
)
def test_house_rules(table, ours, theirs, usual, after):
    table.game = ruled(FIRST, **ours)
    table.take(ruled(FIRST, **theirs), usual=usual)
    assert table.game.rules == Ruleset.of(**after)


def test_the_cover_arrives_but_the_game_keeps_its_name(table):
    table.take(replace(FIRST, name="Dust and Ash", description="Dry."))
    assert (table.game.name, table.game.description) == ("Dust", "Dry.")


def test_rules_and_cover_come_only_from_the_first_setting(table):
    assert table.take(replace(ruled(FIRST, budget=30), description="Dry."), leads=False) == []
    assert table.game == FIRST


def test_an_older_games_differences_count_as_its_own():
    own = ruled(edited(FIRST, RIFLE, reach=60, description="Ours."), budget=30)
    done = update(Follower(own), FIRST)
    assert (done.game, done.links[RIFLE]) == (own, RIFLE)


# Chapters


def test_a_new_chapter_follows_its_forerunner_and_a_removed_one_becomes_secret(table):
    table.add("notes", chapter(None, "Our town"))
    table.take(replace(FIRST, notes=(FIRST.notes[0], chapter("n3", "Its wars"))))
    assert titles(table) == ["The land", "Its wars", "Our town"]
    assert [each.name for each in table.game.notes if not each.shared] == ["Its people"]


def test_a_chapter_that_its_author_makes_anew_takes_its_new_place(table):
    table.take(replace(FIRST, notes=(FIRST.notes[1], chapter("n9", "The land"))))
    assert titles(table) == ["Its people", "The land"]


def test_a_chapter_that_the_game_keeps_secret_stays_so(table):
    table.edit(LAND, shared=False)
    table.take(edited(FIRST, LAND, description="Dry."))
    assert (titles(table), table.game.notes[0].description) == (["Its people"], "Dry.")


@pytest.mark.parametrize(
    "away", [without(FIRST, LAND), edited(FIRST, LAND, shared=False)], ids=["removed", "secret"]
)
@pytest.mark.parametrize("key", ["n1", "n9"], ids=["brought back", "made anew"])
@pytest.mark.parametrize("usual", [OURS, THEIRS])
def test_what_the_game_wrote_in_a_secret_chapter_is_revealed_only_by_choice(away, key, usual):
    table, back = Table(FIRST), edited(FIRST, LAND, key=key)
    table.take(away)
    table.edit(LAND, description="The mayor did it.")
    shared = [o for line in table.plan(back).lines for o in line.offers if o.field == "shared"]
    assert [(each.clash, each.taken) for each in shared] == [(True, False)]
    table.take(back, {shared[0].key: usual})
    assert ("The land" in titles(table)) == (usual == THEIRS)


@pytest.mark.parametrize(
    ("ours", "usual", "after"),
    [("ABxC", OURS, "CBxA"), ("BxAC", OURS, "BxAC"), ("BxAC", THEIRS, "CxBA")],
)
def test_the_order_of_chapters_is_one_value(ours, usual, after):
    def book(order):
        return replace(FIRST, notes=tuple(chapter(name, name) for name in order))

    table = Table(book("ABC"))
    table.game = book(ours)
    table.take(book("CBA"), usual=usual)
    assert "".join(titles(table)) == after
