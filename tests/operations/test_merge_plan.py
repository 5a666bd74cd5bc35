from dataclasses import replace

import pytest

from characters.models import MODELS
from characters.operations.merge_plan import plan_merge
from characters.operations.subset import SHELVES, file_for
from rules.character import Waiver
from rules.editions.lines import APART, OURS, THEIRS
from rules.game import Game
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.report import sheet_report
from rules.sheet import make_sheet
from rules.spelling import Refused
from tests.exchange.samples import GAME, document, example, game_of, named

KNIGHT = named(GAME.characters, "Knight at exactly capacity")
FILE = file_for(GAME, KNIGHT)


def names(entries):
    return [each.name for each in entries]


def table(old, new):
    """The example game, with one piece of its text replaced throughout."""
    text = write_game(replace(GAME, characters=()))
    assert old in text
    return read_game(text.replace(old, new))[0]


def having(game, entries):
    lists = {name: getattr(game, name) for name in SHELVES}
    for each in entries:
        lists[MODELS[type(each)].listed_in] += (each,)
    return replace(game, **lists)


def asked(merge):
    return [line.question for line in merge.questions]


def bring(game, answers=None, master=False):
    return plan_merge(game, FILE, KNIGHT, answers or {}, master)


@pytest.mark.parametrize("character", GAME.characters, ids=names(GAME.characters))
def test_a_characters_file_stands_alone_and_gives_the_same_sheet(character):
    alone = read_game(write_game(file_for(GAME, character)))[0]
    assert alone.characters == (character,)
    assert sheet_report(make_sheet(alone, character)) == sheet_report(make_sheet(GAME, character))


def test_a_file_holds_only_what_is_needed():
    assert (list(FILE.item), list(FILE.template)) == (["Sword", "Mail Shirt", "Rope"], ["Human"])
    wolf = file_for(GAME, GAME.template["Wolf"])
    assert [names(getattr(wolf, each)) for each in SHELVES] == [
        ["Running", "Unarmed Combat"], [], ["Wolf"], [], [], [], []
    ]  # fmt: skip


def test_an_occupation_takes_along_the_templates_it_is_for():
    data = example()
    data["occupations"][0]["templates"] = ["Sprite"]
    assert list(file_for(game_of(data), KNIGHT).template) == ["Human", "Sprite"]


def test_identical_entries_are_reused_under_the_games_spelling():
    merge = bring(table('"Law"', '"LAW"'))
    assert (merge.added, merge.questions, merge.notes) == ([], [], [])
    assert merge.root.abilities["LAW"] == 3


def test_an_empty_game_gets_what_is_needed_and_is_told_of_the_rest():
    merge = bring(game_of(document(rules={"budget": 30})))
    assert merge.settled
    assert names(merge.added)[-5:] == ["Human", "Rope", "Sword", "Mail Shirt", "Knight"]
    assert "Budget 25 CP → 30 CP" in merge.notes[0]
    assert "Swimming, Flight, Marksmanship, Stealth, Lame and Deaf" in merge.notes[1]


HEAVY_ROPE = table('"mass": 2,', '"mass": 3,')


def test_a_difference_is_asked_about_and_nothing_is_overwritten_unasked():
    merge = bring(HEAVY_ROPE, master=True)
    (question,) = asked(merge)
    assert not merge.settled
    assert list(map(str, question.differences)) == ["Mass 3 kg → 2 kg"]
    assert set(question.options) == {OURS, APART, THEIRS}
    assert merge.overwritten == merge.added == []


def test_an_entry_without_a_description_takes_the_games():
    described = '"description": "Hemp.", "mass": '
    assert bring(table('"mass": 2,', f"{described}2,")).questions == []
    assert bring(table('"free": true', '"free": true, "description": "Fists."')).questions == []
    merge = bring(table('"mass": 2,', f"{described}3,"), {"gear:rope": THEIRS}, master=True)
    assert merge.overwritten == [replace(GAME.item["Rope"], description="Hemp.")]


def test_only_a_game_master_may_overwrite():
    answers = {"gear:rope": THEIRS}
    assert bring(HEAVY_ROPE, answers, master=True).overwritten == [GAME.item["Rope"]]
    refused = bring(HEAVY_ROPE, answers)
    assert (refused.settled, refused.overwritten) == (False, [])
    assert THEIRS not in asked(refused)[0].options
    assert bring(HEAVY_ROPE, {"gear:rope": OURS, "gear:rope#mass": THEIRS}).overwritten == []


def test_an_overwritten_entry_keeps_its_spelling_and_stays_retired():
    rope = replace(HEAVY_ROPE.item["Rope"], name="ROPE", retired=True)
    merge = bring(replace(GAME, gear=(rope,), characters=()), {"gear:rope": THEIRS}, master=True)
    assert merge.overwritten == [replace(rope, mass=2)]


def test_an_ability_that_came_without_its_role_is_reused_next_time():
    game = table('"name": "Strength"', '"name": "Strength", "description": "Ours."')
    file = replace(FILE, abilities=tuple(replace(a, description="New.") for a in FILE.abilities))
    answers = {"abilities:strength": APART}
    first = plan_merge(game, file, KNIGHT, answers, False)
    assert [(each.name, each.role) for each in first.added] == [("Strength (2)", None)]
    assert plan_merge(having(game, first.added), file, KNIGHT, answers, False).added == []


def test_an_entry_brought_under_another_name_is_followed_and_reused_next_time():
    first = bring(HEAVY_ROPE, {"gear:rope": APART})
    assert first.added == [replace(GAME.item["Rope"], name="Rope (2)")]
    grown = replace(HEAVY_ROPE, gear=(*HEAVY_ROPE.gear, *first.added))
    second = bring(grown, {"gear:rope": APART})
    assert second.added == []
    assert first.root.inventory[2].item == second.root.inventory[2].item == "Rope (2)"


def test_renaming_an_ability_raises_a_question_about_what_uses_it():
    game = table('"name": "Law"', '"name": "Law", "athletic": true')
    assert bring(game, {"abilities:law": OURS}).settled
    _, knight = asked(bring(game, {"abilities:law": APART}))
    assert list(map(str, knight.differences)) == ["Requires Law 3 → Law (2) 3"]


def test_a_role_is_never_held_twice():
    game = table('"Strength"', '"Might"')
    assert bring(game, {"abilities:strength": OURS}).root.abilities["Might"] == 1
    apart = bring(game, {"abilities:strength": APART})
    assert apart.added == [replace(GAME.ability["Strength"], role=None)]
    assert apart.questions[0].notes == [
        "It comes without its role. Might has the role Strength here."
    ]


@pytest.mark.parametrize(
    "lists", [{"gear": [{"name": "Sword"}]}, {"abilities": [{"name": "Law", "disability": True}]}]
)
def test_a_namesake_of_another_sort_cannot_stand_in(lists):
    game = game_of(document(**lists))
    (namesake,) = (*game.gear, *game.abilities)
    first = bring(game, master=True)
    assert first.questions == []
    assert f"{namesake.name} (2)" in names(first.added)
    assert bring(having(game, first.added)).added == []


def test_two_abilities_of_the_file_never_become_one():
    game = game_of(document(abilities=[{"name": "Stamina", "role": "strength"}]))
    levels = bring(game, {"abilities:stamina": OURS}).root.abilities
    assert levels == KNIGHT.abilities


def test_a_template_is_known_by_the_name_it_gets():
    game, wolf = table('"Bite"', '"Fangs"'), GAME.template["Wolf"]
    merge = plan_merge(game, GAME, wolf, {"templates:wolf": APART}, master=False)
    assert merge.added == [merge.root] == [replace(wolf, name="Wolf (2)")]
    assert "Plain human" in merge.notes[0]


def with_kits(*spellings):
    """A game whose only character has one of each, and each a kilogram heavier than the last."""
    data = example() | {"gear": [{"name": n, "mass": m} for m, n in enumerate(spellings)]}
    inventory = [{"item": name} for name in spellings]
    return game_of(
        data | {"characters": [{"name": "A", "template": "Human", "inventory": inventory}]}
    )


def test_a_namesake_is_found_whatever_its_apostrophe_but_two_never_become_one():
    straight, curly = "Healer's Kit", "Healer’s Kit"
    for spellings, new in (([curly], []), ([straight, curly], [curly])):
        file = with_kits(*spellings)
        merge = plan_merge(with_kits(straight), file, file.characters[0], {}, master=True)
        assert (names(merge.added), merge.questions) == (new, [])
        assert [entry.item for entry in merge.root.inventory] == [straight, *new]


def test_a_full_list_takes_no_more():
    full = tuple(replace(GAME.ability["Law"], name=str(n)) for n in range(500))
    with pytest.raises(Refused, match="at most 500 abilities"):
        bring(Game(name="Full", abilities=full))


def test_a_waiver_follows_its_subject_to_the_name_that_it_gets():
    waived = replace(KNIGHT, waivers=(Waiver(problem="level_limit", about="Law", note="A judge"),))
    merge = plan_merge(table('"Law"', '"LAW"'), FILE, waived, {}, False)
    assert merge.root.waivers[0].about == "LAW"
