"""An inventory as a tree of rows, and the purse."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from characters.display.figures import Figure
from characters.display.presentation import fullness
from characters.live.fields import draw_fields
from characters.live.page import Page
from characters.panels.paging import paged
from characters.panels.sheet import ITEMS_SHOWN
from characters.panels.vitals import draw_gauge
from characters.storage.drafts import AnyHolder, CharacterDraft
from rules import load
from rules.character import COINS, STATES
from rules.kinds import Choice
from rules.names import capital
from rules.numbers import show, show_mass

IN = "in "  # and a row's number, where a state is chosen
MOST_CONTAINERS_OFFERED = 50
SHOWN_ELSEWHERE = ("item", "write_in", "state", "inside")


class InventoryLine(NamedTuple):
    """A row is drawn again when one of these changes, so none is what is typed in it."""

    name: str
    depth: int
    places: tuple[tuple[str, str], ...]
    container: bool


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
        tree = list(load.as_tree(self.holdings))
        shown = paged(page, view, "equipment", tree, ITEMS_SHOWN)
        rows = {str(self.holdings[n].number): self._line(page, n, n in twins) for n in shown}
        page.rows("group.inventory", "panels/belongings/item.html", rows)
        # An edit may still be waiting for a row that is no longer shown.
        for place in sorted({*tree} - {*shown}) if self.editable else ():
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
        return InventoryLine(name, len(held.around), tuple(places.items()), container)

    def _facts(self, page: Page, path: str, held: load.Holding) -> None:
        mass = held.for_all(load.item_mass(held.item, self.template))
        page.figure(f"{path}.weight", "Mass", mass)
        if self.priced:
            page.figure(f"{path}.cost", "Price", held.for_all(held.item.price))
        supply = load.supply_words(held.item, self.holdings) if self.template else ""
        found = "found" if held.found and self.priced else ""
        page.words(f"{path}.facts", " · ".join(filter(None, [supply, found])))
        page.words(f"{path}.remark", held.note)
        counted = held.quantity > 1 and not self.editable
        page.words(f"{path}.count", f"×{held.quantity}" if counted else "")

    def _controls(self, page: Page, path: str, place: int, places: dict[str, str]) -> None:
        held, row = self.holdings[place], self.draft.frozen.inventory[place]
        moot = [] if held.written_in else ["mass"]
        if not self.template:
            moot.append("found")
        draw_fields(page, self.draft.catalogue, row, f"{path}.", but=[*SHOWN_ELSEWHERE, *moot])
        if len(places) > 1:
            now = f"{IN}{self.holdings[held.around[0]].number}" if held.around else row.state
            page.control(f"{path}.state", Choice("State", options=places), now)

    def _container(self, page: Page, path: str, place: int) -> None:
        held, inside = self.holdings[place], self.contents[place]
        page.show(Figure(f"{path}.contents", "Contents", fullness(held, inside), inside))
        draw_gauge(page, f"{path}.gauge", inside.number, held.room)
        droppable = self.editable and self.template and not held.around
        shape = droppable and (held.number, self.containers[place], held.state == "stored")
        page.block(f"{path}.drop", "panels/belongings/drop.html", shape or None)

    def _places(self, place: int) -> dict[str, str]:
        held = self.holdings[place]
        worn = {each: STATES[each] for each in held.item.states}
        states = worn if self.template else {"carried": "Loose"}
        offered = {*islice(self.containers, MOST_CONTAINERS_OFFERED), *held.around[:1]}
        return states | {
            f"{IN}{self.holdings[n].number}": f"In {self.containers[n]}"
            for n in sorted(offered)
            if n != place and place not in self.holdings[n].around
        }


def draw_purse(page: Page, draft: AnyHolder, verb: str) -> None:
    coins, rules = draft.frozen.coins, page.rules
    weight = load.other_burdens(coins, (), rules)
    page.words("coins.label", capital(rules.currency))
    page.words("coins.total", show(coins, decimals=True))
    page.words("coins.mass", show_mass(weight[0].amount) if weight else "")
    shape = ("coins", rules.currency, COINS.typed(coins), verb) if coins else None
    page.block("coins.giving", "panels/belongings/give_button.html", shape)
