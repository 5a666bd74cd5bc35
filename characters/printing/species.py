"""A template's sheet on paper: an untrained member, and the price of each part."""

from characters.display.brevity import worth_a_line
from characters.display.direction import directed
from characters.display.listings import trait_lines
from characters.display.measures import as_given
from characters.display.presentation import Presentation
from characters.display.tables import Data, table
from characters.printing.layout import ATTACK_HEADS, armor, attack_row, movement, pairs, picture
from characters.printing.typesetter import Pdf, typeset
from rules.attacks import grouped_attacks
from rules.equipment import (
    AnyWeapon,
    NaturalWeapon,
)
from rules.game import Game
from rules.numbers import Number, show, signed
from rules.parts import kinds_of
from rules.sheet import untrained
from rules.template import Template


def template_pdf(game: Game, template: Template, paper: str) -> Pdf:
    return typeset(template.name, [template_page(game, template)], paper)


def template_page(game: Game, template: Template) -> Data:
    member = untrained(game, template)
    kinds = kinds_of(Template)
    rules = game.rules
    shown = Presentation(member)
    price = member.cp.template
    prices = [*((term.label, term.amount) for term in price.terms), ("Total", price.number)]
    capacity = [figure for figure in shown.burden if figure.value is member.carrying_capacity]
    details = [
        (kinds[key].label, as_given(kinds[key], value))
        for key in ("mass", "height", "build_range")
        if (value := getattr(template, key)) is not None
    ]
    abilities = [
        (directed(each.ability) + _limit(each.limit), signed(each.modifier))
        for each in template.abilities
    ]
    attacks = [
        attack_row(line) | {"title": ", ".join(_limb(each.weapon) for each in group.attacks)}
        for line, group in zip(shown.attacks, grouped_attacks(member.attacks), strict=True)
    ]
    use = "Template" if template.playable else "Template for the game master"
    return {
        "layout": "template",
        "name": template.name,
        "game": game.name,
        "system": rules.title,
        "subtitle": f"{use} · {rules.show_cp(price.number)}",
        "details": details,
        "description": template.description,
        "traits": [(line.name, line.figures, line.words) for line in trait_lines(template, game)],
        "attributes": pairs(shown.attributes),
        "ledgers": [
            ("Fighting, untrained", pairs(worth_a_line(shown.fighting, shown))),
            ("Movement", pairs([*movement(shown), *capacity])),
            ("Price", [(label, rules.show_cp(points)) for label, points in prices]),
        ],
        "abilities": {"pairs": abilities, "spare": 0},
        "attacks": table(ATTACK_HEADS, attacks),
        "armor": armor(shown),
    } | picture(member, template)


def _limb(weapon: AnyWeapon) -> str:
    assert isinstance(weapon, NaturalWeapon)  # An untrained member has no other.
    number = f" ×{weapon.quantity}" if weapon.quantity > 1 else ""
    grasp = "" if weapon.dexterity is None else f" (dexterity {show(weapon.dexterity)})"
    return f"{directed(weapon.name)}{number}{grasp}"


def _limit(limit: Number | None) -> str:
    if limit is None:
        return ""
    return f" (buy up to {show(limit)})" if limit else " (fixed)"
