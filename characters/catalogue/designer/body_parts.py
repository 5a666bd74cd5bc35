"""A template's natural weapons and armor, and the ready-made ones that one press adds."""

from characters.live.fields import draw_fields
from characters.live.page import Page, dom_id
from characters.storage.catalogue import Catalogue
from rules.body_parts import PARTS, BodyPart, in_brief, price_of_adding, with_part
from rules.equipment import NaturalArmor, NaturalWeapon
from rules.numbers import signed
from rules.spelling import Refused
from rules.steps import bonus_pricing
from rules.template import Template, hands_price, limb_terms

# By the list that each is for.
BLANKS: dict[str, BodyPart] = {
    "natural_weapons": NaturalWeapon(name="Natural weapon"),
    "natural_armor": NaturalArmor(name="Natural armor", cover=1, absorption=1),
}


def draw_parts(page: Page, template: Template, catalogue: Catalogue) -> None:
    for key, offered in PARTS.items():
        price = price_of_adding(offered, template, page.rules)
        page.words(f"offer.{key}", f"{signed(page.rules.cp(price))} CP")
    page.memo["unfilled"] = unfilled = set()  # These arrive open.
    for name, blank in BLANKS.items():
        parts = {f"{name}.{part.number}": part for part in getattr(template, name)}
        ids = {path: dom_id(path) for path in parts}
        page.rows(f"group.{name}", f"catalogue/designer/{name}.html", ids)
        for path, part in parts.items():
            pricing = bonus_pricing(part) if isinstance(part, NaturalWeapon) else {}
            draw_fields(page, catalogue, part, f"{path}.", pricing, but=("description",))
            page.figure(f"{path}.cost", "Price", part.plain_price)
            page.words(f"{path}.title", part.name)
            page.words(f"{path}.brief", in_brief(part))
            if part.name.startswith(blank.name) and in_brief(part) == in_brief(blank):
                unfilled.add(path)
    page.words("hands.title", limb_terms(template.natural_weapons)[-1].label)
    page.figure("hands.price", "Hands", hands_price(template.natural_weapons))


def added(template: Template, key: str, catalogue: Catalogue) -> Template:
    if not (part := (PARTS | BLANKS).get(key)):
        raise Refused("There is no such part.")
    return with_part(template, part, catalogue.game)
