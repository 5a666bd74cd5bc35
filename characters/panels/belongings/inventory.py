"""An inventory as rows for reading, grouped by use, and the purse."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from characters.display.figures import Figure, verdict
from characters.display.items import Brief, item_in_brief, price_figure
from characters.display.presentation import PLACES, fullness
from characters.display.traits import gives
from characters.live.fields import draw_fields
from characters.live.page import Page, RowList
from characters.panels.paging import paged
from characters.panels.sheet import ITEMS_SHOWN
from characters.panels.vitals import draw_gauge
from characters.storage.drafts import AnyHolder, CharacterDraft
from rules import load, trade
from rules.attacks import EASY
from rules.character import COINS, InventoryEntry
from rules.emblems import emblem_of
from rules.equipment import Gear, Weapon
from rules.kinds import Choice
from rules.numbers import show, show_mass
from rules.parts import kinds_of
from rules.sheet import Sheet

IN = "in "  # and a row's number, where a state is chosen
MOST_CONTAINERS_OFFERED = 50
SHOWN_ELSEWHERE = ("item", "write_in", "state", "inside", "quantity")
QUANTITY = kinds_of(InventoryEntry)["quantity"]


class InventoryLine(NamedTuple):
    """A row is drawn again, and so closes, when one of these changes. None is changed in it."""

    name: str
    emblem: str
    description: str
    figures: Brief | None  # None for a character's weapon, whose figures follow the character
    places: tuple[tuple[str, str], ...]  # none for one who may only take
    consumable: bool
    stashed: bool
    price: str | None  # what a sale posts for each: "" if it is typed, None if it cannot be sold


class Sale(NamedTuple):
    row: int | None
    name: str
    quantity: int
    each: str = ""
    all: str = ""


class InventoryLines:
    def __init__(self, draft: AnyHolder, verb: str, *, editable: bool, priced: bool) -> None:
        self.verb = verb
        self.draft, self.editable, self.priced = draft, editable, priced
        self.template = draft.sheet.template if isinstance(draft, CharacterDraft) else None
        self.holdings = draft.holdings
        self.contents = load.contents(draft.holdings)
        self.containers: dict[int, str] = {}  # by place, with a number if two have one name
        seen = Counter[str]()
        for place in self.contents:
            name = self.holdings[place].item.name
            seen[name] += 1
            self.containers[place] = name if seen[name] == 1 else f"{name} {seen[name]}"

    def draw(self, page: Page, view: Mapping[str, str]) -> None:
        twins = self.draft.pack().twins() if self.editable else set()
        uses = {n: use for use, places in load.by_use(self.holdings).items() for n in places}
        shown = paged(page, view, "equipment", list(uses), ITEMS_SHOWN)
        # Headings are rows of the one list, so that a row which changes its use stays open.
        rows: dict[str, InventoryLine | str] = {}
        for place in shown:
            if self.template:
                rows.setdefault(uses[place], load.USES[uses[place]])
            rows[str(self.holdings[place].number)] = self._line(page, place, place in twins)
        page.rows("group.inventory", "panels/belongings/item.html", rows)
        # An edit may still be waiting for a row that is no longer shown.
        for place in sorted({*uses} - {*shown}) if self.editable else ():
            path = f"inventory.{self.holdings[place].number}"
            self._controls(page, path, place, self._places(place))

    def _line(self, page: Page, place: int, twin: bool) -> InventoryLine:
        held = self.holdings[place]
        path = f"inventory.{held.number}"
        name = self.containers.get(place, held.item.name)
        self._facts(page, path, held)
        giving = held.number, name, held.quantity, self.verb
        page.block(f"{path}.giving", "panels/belongings/give_button.html", giving)
        if container := place in self.contents:
            self._container(page, path, place)
        places = self._places(place) if self.editable else {}
        if self.editable:
            self._controls(page, path, place, places)
            page.block(f"{path}.twin", "panels/belongings/join.html", twin and (held.number, name))
        in_use = self.template and isinstance(held.item, Weapon)
        return InventoryLine(
            name=name,
            emblem=emblem_of(held.item),
            description=held.item.description,
            figures=None if in_use else item_in_brief(held.item, page.rules),
            places=tuple(places.items()),
            consumable=isinstance(held.item, Gear) and not container,
            stashed=not self.template,
            price=self._sale(page, path, held, name) if self.draft.in_play else None,
        )

    def _sale(self, page: Page, path: str, held: load.Holding, name: str) -> str:
        sale = Sale(held.number, name, held.quantity)
        price = trade.resale_price(held.item, page.rules)
        if price is not None:
            words = page.rules.show_coins
            sale = sale._replace(each=words(price), all=words(trade.total(price, held.quantity)))
        page.block(f"{path}.selling", "panels/belongings/sell.html", sale)
        return "" if price is None else COINS.typed(price)

    def _facts(self, page: Page, path: str, held: load.Holding) -> None:
        page.block(f"{path}.depth", "panels/belongings/depth.html", len(held.around))
        page.words(f"{path}.heft", show_mass(held.mass) if held.mass else "")
        if self.editable:
            mass = held.for_all(load.item_mass(held.item, self.template))
            page.figure(f"{path}.weight", "Mass", mass)
        if self.priced:
            price = held.for_all(self.draft.game.price_of(held.item))
            page.show(price_figure(f"{path}.cost", price, page.rules))
        supply = load.supply_words(held.item, self.holdings) if self.template else ""
        found = "found" if held.found and self.priced and not self.draft.in_play else ""
        page.words(f"{path}.facts", " · ".join(filter(None, [supply, gives(held.item), found])))
        page.words(f"{path}.remark", held.note)
        page.words(f"{path}.count", f"×{held.quantity}" if held.quantity > 1 else "")

    def _controls(self, page: Page, path: str, place: int, places: dict[str, str]) -> None:
        held, row = self.holdings[place], self.draft.frozen.inventory[place]
        moot = [] if held.written_in else ["mass"]
        if not self.template:
            moot.append("found")
        draw_fields(page, self.draft.catalogue, row, f"{path}.", but=[*SHOWN_ELSEWHERE, *moot])
        page.stepper(f"{path}.quantity", QUANTITY, row.quantity, empty=None)
        if len(places) > 1:
            now = f"{IN}{self.holdings[held.around[0]].number}" if held.around else row.state
            page.control(f"{path}.state", Choice("State", options=places), now)

    def _container(self, page: Page, path: str, place: int) -> None:
        held, inside = self.holdings[place], self.contents[place]
        page.words(f"{path}.fullness", fullness(held, inside))
        if self.editable:
            page.show(Figure(f"{path}.contents", "Contents", fullness(held, inside), inside))
        draw_gauge(page, f"{path}.gauge", inside.number, held.room)
        droppable = self.editable and self.template and not held.around
        shape = droppable and (held.number, self.containers[place], held.state == "stored")
        page.block(f"{path}.drop", "panels/belongings/drop.html", shape or None)

    def _places(self, place: int) -> dict[str, str]:
        held = self.holdings[place]
        worn = {each: PLACES[each] for each in held.item.states}
        states = worn if self.template else {"carried": "Loose"}
        offered = {*islice(self.containers, MOST_CONTAINERS_OFFERED), *held.around[:1]}
        return states | {
            f"{IN}{self.holdings[n].number}": f"In {self.containers[n]}"
            for n in sorted(offered)
            if n != place and place not in self.holdings[n].around
        }


def draw_weapon_figures(page: Page, sheet: Sheet) -> None:
    """Apart from their rows, since these alone follow abilities and load."""
    listed = page.outputs["group.inventory"]
    assert isinstance(listed, RowList)
    known = {attack.name: attack for attack in sheet.attacks if isinstance(attack.weapon, Weapon)}
    for held in sheet.holdings:
        if isinstance(held.item, Weapon) and str(held.number) in listed.rows:
            attack = known.get(held.item.name) or sheet.wielder.attack_with(held.item, held.state)
            path, fit = f"inventory.{held.number}", attack.usability
            page.words(f"{path}.attack", show(attack.attack.number))
            page.words(f"{path}.damage", show(attack.damage.number))
            page.words(f"{path}.drawback", "" if fit.grade == EASY else fit.label.capitalize())
            page.show(verdict(f"{path}.fit", "Usability", fit.label, "usability", fit.reason))


def draw_purse(page: Page, draft: AnyHolder, verb: str) -> None:
    coins, rules = draft.frozen.coins, page.rules
    weight = load.other_burdens(coins, (), rules)
    page.words("coins.total", rules.show_coins(coins))
    page.words("coins.mass", show_mass(weight[0].amount) if weight else "")
    shape = ("coins", rules.currency, COINS.typed(coins), verb) if coins else None
    page.block("coins.giving", "panels/belongings/give_button.html", shape)
