"""Blank forms. They are real sheets with the figures rubbed out, so the two stay alike."""

from dataclasses import replace

from characters.display import listings
from characters.display.presentation import Presentation
from characters.display.tables import Data, row, table
from characters.printing import species
from characters.printing.layout import ATTACK_HEADS, COVERS, pairs
from characters.printing.sheets import besides_defenses, front_page
from characters.printing.traits import boxes
from characters.printing.typesetter import Pdf, typeset
from rules.character import Character
from rules.game import Game
from rules.sheet import make_sheet
from rules.template import Template

BLANKS = {
    "character": "Character",
    "template": "Template",
    "occupation": "Occupation",
    "abilities": "Ability list",
    "equipment": "Equipment list",
}
_ANYONE = Template(name="", speed=2, agility=5, absorption=5, power=8)


def blank_pdf(game: Game, form: str, paper: str) -> Pdf:
    title = f"{BLANKS[form]} form"
    stamp = {"name": BLANKS[form], "game": game.name, "system": game.rules.title}
    return typeset(title, [_form(replace(game, templates=(_ANYONE,)), form) | stamp], paper)


def _form(game: Game, form: str) -> Data:
    # A form has a line for every figure, even one that a sheet leaves out.
    shown = Presentation(make_sheet(game, Character(name="", template=_ANYONE.name)))
    moves = [*shown.movement, *shown.speeds.values()]
    if form == "character":
        page = front_page(shown.sheet)
        page["shots"] = [boxes("", 30)]
        every = (besides_defenses(shown), moves, shown.burden, shown.costs)
        titles = (title for title, _ in page["ledgers"])
        page["ledgers"] = list(zip(titles, map(pairs, every), strict=True))
        page["attacks"] = table((*ATTACK_HEADS, "Sharpness"))
        page["defenses"] = [(label, "") for label, _ in page["defenses"]]
        page["wounds"] = [{"name": "Damage", "boxes": [""] * 14}]
        purse = f"Purse ({game.rules.currency})"
        fields = ("Name", "Template", "Occupations", "Age, sex", "Height, mass", purse)
        return _rubbed_out(page, fields)
    if form == "template":
        page = species.template_page(game, _ANYONE)
        (fighting, _), (moving, (*_, capacity)), _ = page["ledgers"]
        page["ledgers"][:2] = (fighting, pairs(shown.fighting)), (moving, [*pairs(moves), capacity])
        parts = ("Speed", "Agility", "Absorption", "Power", "Abilities", "Natural weapons", "Hands")
        page["ledgers"][-1] = ("Price", [(p, "") for p in (*parts, "Natural armor", "Total")])
        page["attacks"] = table(
            ("Natural weapons", "Number", "Dexterity", *listings.WEAPON_HEADS[1:7], "Price")
        )
        return _rubbed_out(page, ("Name", "Mass", "Height", "Build range", "Playable", "Total CP"))
    if form == "occupation":
        return {
            "layout": "tables",
            "fields": ("Name", "Equipment allowance", "Open to new characters"),
            "tables": [
                table(("Requires any one of these abilities", "Level"), spare=8),
                table(("Templates",), spare=2),
                table(("Other requirements",), spare=5),
                table(("Perquisites",), spare=5),
                table(("Description",), spare=7),
            ],
        }
    if form == "abilities":
        heads = ("Abilities", "Athletic", "Disability", "Restricted", "Role", "Surcharge", "Levels")
        return {"layout": "tables", "tables": [table(heads, spare=33)]}
    lists = ((listings.WEAPON_HEADS, 13), (listings.ARMOR_HEADS, 7), (listings.GEAR_HEADS, 10))
    return {"layout": "tables", "tables": [table(heads, spare=spare) for heads, spare in lists]}


def _rubbed_out(page: Data, fields: tuple[str, ...]) -> Data:
    def labels(lines: list[tuple[str, str]]) -> list[tuple[str, str]]:
        return [(label, "") for label, _ in lines]

    piece = row("", ("",)) | {"faces": [()]}
    return page | {
        "subtitle": "",
        "silhouette": "",
        "details": [],
        "fields": fields,
        "attributes": labels(page["attributes"]),
        "ledgers": [(title, labels(lines)) for title, lines in page["ledgers"]],
        "abilities": {"pairs": [], "spare": 8},
        "attacks": page["attacks"] | {"spare": 3},
        "armor": {"heads": ("Absorption", COVERS), "pieces": [piece] * 2},
        "warnings": [],
    }
