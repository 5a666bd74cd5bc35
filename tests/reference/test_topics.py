import ast
from pathlib import Path

import pytest

import rules
from characters.display.presentation import Presentation
from rules.game import Game
from rules.parts import kinds_of
from rules.reference import Reference
from rules.reference.passages import Example, Rule, RuleTable
from rules.ruleset import PRESET_NAMES, Ruleset
from rules.sheet import make_sheet
from tests.printing.samples import example


def passages(reference, kind, slug=None):
    topics = [reference.topics[slug]] if slug else reference.topics.values()
    return [each for topic in topics for each in topic.passages if isinstance(each, kind)]


def test_every_rule_that_the_code_names_is_a_topic():
    named = {
        call.args[0].value
        for path in Path(rules.__file__).parent.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(call, ast.Call)
        and getattr(call.func, "id", "") in ("Value", "Absent")
        and isinstance(call.args[0], ast.Constant)
    }
    assert "health" in named
    assert named <= Reference(example(), has_traits=True).topics.keys()


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_every_figure_on_a_sheet_links_to_a_topic_in_use(preset):
    game = example(preset=preset)
    topics = Reference(game).topics
    for character in game.characters:
        for figure in Presentation(make_sheet(game, character)).figures():
            assert topics[figure.value.rule].in_use


def test_every_option_has_a_rule_to_mark():
    games = [example(encumbrance=kind) for kind in ("steps", "thresholds")]
    marked = {key for g in games for rule in passages(Reference(g), Rule) for key in rule.options}
    assert marked == kinds_of(Ruleset).keys() - {"preset"}


def test_only_the_rules_that_a_game_changes_are_marked():
    reference = Reference(example(preset="hack-and-slash", budget=30, max_disabilities=None))
    assert [rule.options[0] for rule in passages(reference, Rule) if rule.house] == [
        "budget",
        "max_disabilities",
    ]
    assert reference.house_rules == [
        ("Budget", "3000 CP", "2500 CP"),
        ("Most disabilities", "none", "1"),
    ]


def test_tables_and_examples_are_worked_out_for_the_game():
    reference = Reference(example(cp_unit=100))
    [scale] = passages(reference, RuleTable, "numbers")
    assert scale.rows[0][:5] == ("CP", "100", "300", "600", "1000")
    assert passages(reference, Example, "templates")[0].text.startswith("Human costs 300 CP.")


def test_each_turn_system_has_its_own_table_of_wounds():
    reference = Reference(example())
    assert passages(reference, RuleTable, "blow-by-blow")[0].rows == [
        ("0 to 1", "well", "3", "× 1"),
        ("2 to 3", "hurt", "2", "× ⅔"),
        ("4 to 5", "hurt", "1", "× ⅓"),
        ("6", "hurt", "0", "× 0"),
        ("7 or more", "out", "0", "× 0"),
    ]


def test_an_optional_rule_is_in_use_only_under_its_own_turn_system():
    def in_use(**options):
        reference = Reference(Game(name="Bare", rules=Ruleset.of(**options)))
        return {rule.optional for _, rule in reference.optional_rules if rule.in_use}

    assert in_use(sprinting=True, crawl=True) == {"Speed bonus", "Special armor", "Crawling"}
    assert "Sprinting" in in_use(preset="blow-by-blow", sprinting=True)
