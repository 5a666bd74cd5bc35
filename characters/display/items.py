"""The two or three figures that an item is known by."""

from characters.display.figures import Figure, figure
from rules.equipment import Armor, Item, Weapon
from rules.explain import Value
from rules.numbers import show, show_in
from rules.ruleset import Ruleset

Brief = tuple[tuple[str, str], ...]  # labels and texts


def price_figure(key: str, price: Value, rules: Ruleset) -> Figure:
    """An item's, such as "60 CP (set)" where its author has set it."""
    shown = figure(key, "Price", price, rules)
    return shown._replace(text=f"{shown.text} (set)") if price.setting else shown


def item_in_brief(item: Item, rules: Ruleset) -> Brief:
    """What is the same in anybody's hands."""
    if isinstance(item, Armor):
        special = item.special_label if rules.special_armor else ""
        absorbs = f"{show(item.absorption)} {special}".strip()
        return ("Absorbs", absorbs), ("Covers", f"{show(item.cover)} in 6")
    if isinstance(item, Weapon):
        edge = () if item.sharpness is None else (("Sharpness", show(item.sharpness)),)
        return *edge, ("Reach", show_in(item.reach, "m"))
    return ()
