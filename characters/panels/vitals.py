"""The bar that stays in view in the builder and the designer."""

from characters.display.presentation import Presentation
from characters.display.vitals import gauge, readings, vitals
from characters.live.page import Page
from rules.numbers import Number


def draw_vitals(page: Page, shown: Presentation, *, load: bool = True) -> None:
    page.show(*(each for each in vitals(shown) if load or each.key != "bar.load"))
    page.readings |= readings(shown)


def draw_gauge(page: Page, key: str, amount: Number, most: Number | None) -> None:
    page.block(key, "panels/gauge.html", gauge(amount, most))
