"""Suggested builds in the starter game are people that a player might have made."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations, product

import pytest

from rules.abilities import Ability
from rules.character import MOST_ITEMS, Character, InventoryEntry, Waiver
from rules.equipment import Armor
from rules.fight.duel import duel
from rules.occupation import Occupation, Requirement
from rules.sheet import make_sheet
from rules.spelling import Refused
from rules.suggest.bands import make_band, numbered
from rules.suggest.builds import AIMS, equip, natural_aim, suggest
from rules.suggest.requirements import levels_needed
from tests.factories import starter_file

GAME = starter_file()
STARTING = [job for job in GAME.occupations if job.starting]
ARMED = {weapon.ability for weapon in GAME.weapons}
PEACEFUL = [j.name for j in STARTING if not any(ARMED & {*r.any_of} for r in j.requires)]


def person(*jobs, template="Human", items=(), **choices):
    inventory = tuple(InventoryEntry(item=item, state=state) for item, state in items)
    return Character(
        name="Ada", template=template, occupations=jobs, inventory=inventory, **choices
    )


def built(character, aim="trade", seed=0, game=GAME, budget=None):
    return make_sheet(game, suggest(game, character, aim, seed, budget).character)


def wielded(sheet):
    return next(held.item for held in sheet.holdings if held.state == "primary")


def with_rules(**options):
    return replace(GAME, rules=replace(GAME.rules, **options))


def job(name, *requires):
    return Occupation(
        name=name, requires=tuple(Requirement(any_of=a, level=n) for a, n in requires)
    )


@pytest.mark.parametrize("template", [each.name for each in GAME.templates if each.playable])
def test_every_start_is_legal_armed_sturdy_and_not_all_in_one_place(template):
    for seed, (occupation, aim) in enumerate(product(STARTING, AIMS)):
        if (template, occupation.name) == ("Automaton", "Sailor"):
            continue  # it cannot learn to swim
        sheet = built(person(occupation.name, template=template), aim, seed)
        levels = sheet.character.abilities
        assert (sheet.problems, sheet.cp.remaining.number, sheet.encumbrance.number) == ((), 0, 0)
        assert levels[wielded(sheet).ability] >= 1
        assert sheet.health.number >= 4
        assert 3 <= len(levels) <= 10
        assert 2 <= max(levels.values()) <= (5 if wielded(sheet).kind in ("bow", "gun") else 4)


@pytest.mark.parametrize("aim", ["melee", "tough", "trade"])
def test_a_knight_wields_a_real_weapon_and_wears_armor(aim):
    for seed in range(10):
        sheet = built(person("Knight"), aim, seed)
        weapon = wielded(sheet)
        assert (weapon.kind, weapon.size) == ("melee", 8)
        assert weapon.sharpness is not None
        assert weapon.reach > 0
        assert sum(piece.cover for piece in sheet.armor) >= 2


@pytest.mark.parametrize("template", ["Human", "Elf", "Halfling", "Sprite"])
def test_a_hunter_has_a_bow_of_their_own_size(template):
    for seed in range(5):
        sheet = built(person("Hunter", template=template), "missile", seed)
        assert (wielded(sheet).kind, wielded(sheet).size) == ("bow", sheet.template.power)


def test_each_aim_leads_in_its_own_thing():
    sheets = {aim: [built(person("Smith"), aim, seed) for seed in range(10)] for aim in AIMS}

    def leader(measure):
        return max(AIMS, key=lambda aim: sum(map(measure, sheets[aim])))

    assert leader(lambda sheet: sheet.melee_defense.number) == "melee"
    assert leader(lambda sheet: sheet.ratings["Marksmanship"].levels) == "missile"
    assert leader(lambda sheet: sheet.health.number) == "tough"
    assert leader(lambda sheet: sheet.ratings["Craftsmanship"].levels) == "trade"


@pytest.mark.parametrize("occupation", PEACEFUL)
def test_a_melee_build_beats_a_trade_build_in_duels(occupation):
    wins = [
        duel(
            *(built(person(occupation), aim, n) for aim in ("melee", "trade")), seed=n, margin=1
        ).wins
        for n in range(20)
    ]
    melee, trade = map(sum, zip(*wins, strict=True))
    assert melee > 2 * trade


@pytest.mark.parametrize("aim", AIMS)
def test_other_seeds_give_other_people(aim):
    people = [suggest(GAME, person("Soldier"), aim, seed).character for seed in range(-5, 5)]
    assert sum(one not in people[:n] for n, one in enumerate(people)) >= 7


def test_it_builds_on_what_the_player_began():
    sheet = built(person(items=[("Spear", "primary")], abilities={"Cooking": 2}), "melee")
    assert [h.item.name for h in sheet.holdings if not isinstance(h.item, Armor)] == ["Spear"]
    assert sheet.character.abilities["Two-handed Weapons"] >= 3


def test_a_beast_trains_its_bite_and_wears_nothing():
    wolf, notes = suggest(GAME, person(template="Wolf", npc=True), "melee", budget=40)
    assert (wolf.inventory, notes) == ((), ("No weapon fits, since Wolf has no hand to hold one.",))
    assert max(wolf.abilities, key=wolf.abilities.get) in ("Unarmed Combat", "Running")
    assert wolf.abilities["Unarmed Combat"] >= 3


def test_it_says_when_nothing_fits_or_nothing_more_can_be_bought():
    game = replace(with_rules(max_level=0), weapons=(), armor=())
    assert suggest(game, person()).notes == (
        "22 CP left over, which buys no level that is allowed.",
        "No weapon or armor fits this body, its load and 25 CP of equipment.",
    )


def test_a_full_inventory_takes_no_more():
    full = person(items=[("Chalk", "stored")] * (MOST_ITEMS - 1))
    assert len(suggest(GAME, full, "missile").character.inventory) == MOST_ITEMS


def test_an_occupation_that_it_must_choose_suits_the_aim():
    for aim, suited in (("missile", {"Hunter"}), ("melee", {"Knight", "Soldier"})):
        character, notes = suggest(with_rules(min_occupations=1), person(), aim)
        assert {*character.occupations} <= suited
        assert character.occupations[0] in notes[0]


@pytest.mark.parametrize(
    ("character", "budget", "reason"),
    [
        (person("Captain"), None, "Captain is closed to new characters"),
        (person("Diver", template="Automaton"), None, "Swimming 1, which Automaton cannot reach"),
        (person("Pixie"), None, "Pixie is only for Sprite, not Human"),
        (person("Beggar"), None, "a disability is never taken"),
        (person(template="Bear", npc=True), None, "Bear costs 36 CP. The least it takes is 36 CP"),
        (person("Knight", npc=True), 11, "9 CP more for Law 3 and One-handed Weapons 2.*is 12 CP"),
        (person(abilities={"Art": 7}), 99, "choices so far cost 28 CP.*31 CP.*budget is 25 CP"),
    ],
)
def test_a_refusal_says_why(character, budget, reason):
    more = (
        job("Diver", (("Swimming",), 1)),
        job("Beggar", (("Lame",), 1)),
        Occupation(name="Pixie", templates=("Sprite",)),
    )
    with pytest.raises(Refused, match=reason):
        suggest(replace(GAME, occupations=GAME.occupations + more), character, budget=budget)


def test_earned_points_add_to_the_budget_and_open_an_occupation():
    sheet = built(person("Captain", earned=5))
    assert (sheet.problems, sheet.cp.total.number) == ((), 30)


def test_a_waived_occupation_is_not_refused():
    waiver = Waiver(problem="occupation_requirement", about="Captain", note="Born to it")
    assert built(person("Captain", waivers=(waiver,))).problems == ()


def test_a_vast_budget_is_spent_to_the_last_level():
    more = tuple(Ability(name=f"Art {n}") for n in range(100))
    game = replace(with_rules(budget=10**9, max_level=10**9), abilities=GAME.abilities + more)
    sheet = built(person("Knight"), game=game)
    assert 0 <= sheet.cp.remaining.number <= min(sheet.character.abilities.values())


@pytest.mark.parametrize(
    ("character", "aim"),
    [
        (person("Knight"), "melee"),
        (person("Knight", abilities={"Marksmanship": 2}), "missile"),
        (person("Hunter"), "missile"),
        (person("Farmer", items=[("Sword", "primary")]), "trade"),
        (person("Robber"), "trade"),
        (person(abilities={"Thrown Weapons": 2, "Law": 2}), "missile"),
        (person(abilities={"Stamina": 3, "Deaf": 4}), "tough"),
        (person(items=[("Dagger", "carried"), ("Sling", "primary")]), "missile"),
        (person(), "trade"),
    ],
)
def test_the_natural_aim(character, aim):
    assert natural_aim(GAME, character) == aim


def test_equipping_prefers_what_one_is_trained_in():
    for ability, seed in product(ARMED, range(3)):
        trained = person("Hunter", abilities={ability: 1})
        sheet = make_sheet(GAME, equip(GAME, trained, "trade", seed).character)
        assert wielded(sheet).ability == ability


def test_one_who_is_equipped_is_told_so():
    ready = person(items=[("Club", "primary"), ("Padded Jack", "worn")])
    assert equip(GAME, ready, "melee") == (ready, ("Ada is already equipped.",))


def test_one_dearer_ability_may_meet_several_minimums_for_less():
    shared = job("Sage", *(((other, "Law"), 2) for other in ("Art", "Music", "Dance")))
    game = replace(GAME, occupations=(shared,))
    sheet = make_sheet(game, person(abilities={"Art": 1, "Music": 1, "Dance": 1}))
    assert levels_needed(sheet, ["Sage"]) == {"Law": 2}


def test_of_equally_cheap_levels_those_of_ones_own_weapon_are_needed():
    sheet = make_sheet(GAME, person(items=[("Short Bow", "carried")]))
    assert levels_needed(sheet, ["Knight", "Robber"]) == {"Law": 3, "Marksmanship": 2, "Stealth": 2}


def test_a_fraction_is_needed_only_where_the_game_has_fractions():
    for fractions, levels in ((True, Fraction(3, 2)), (False, 2)):
        half = job("Clerk", (("Law",), Fraction(3, 2)))
        game = replace(with_rules(fractions=fractions), occupations=(half,))
        assert levels_needed(make_sheet(game, person()), ["Clerk"]) == {"Law": levels}


def test_a_tangle_too_large_to_search_still_gets_levels_that_meet_it():
    names = [f"Art {n}" for n in range(199)]
    jobs = tuple(
        job(
            f"Job {j}",
            *(
                (tuple(names[(j * 50 + r) * k % 199] for k in (1, 7, 31)), 1 + r % 3)
                for r in range(50)
            ),
        )
        for j in range(10)
    )
    more = tuple(Ability(name=name) for name in names)
    game = replace(GAME, abilities=GAME.abilities + more, occupations=jobs)
    held = [each.name for each in jobs]
    levels = levels_needed(make_sheet(game, person()), held)
    assert make_sheet(game, person(*held, abilities=levels, npc=True)).problems == ()


def test_a_band_has_no_twins_while_there_is_a_choice():
    goblins = make_band(GAME, person(template="Goblin", npc=True), "melee", 10, 0, 20).members
    assert all(one != two for one, two in combinations(goblins, 2))
    wolves = make_band(GAME, person(template="Wolf", npc=True), "melee", 3, 0, 19).members
    assert [wolf.abilities for wolf in wolves] == [{}] * 3


def test_numbered_names_skip_the_taken_and_keep_their_number_when_long():
    assert next(numbered("Orc", {"orc 1", "orc 2", "orc 4"})) == "Orc 3"
    assert next(numbered("x" * 100)) == "x" * 98 + " 1"
