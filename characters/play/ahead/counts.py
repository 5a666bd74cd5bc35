"""What is only counted in play: wounds, uses, things that are used up, and coins."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from characters.live.page import dom_id
from characters.play.ahead.ticks import TICKS, Table, ticks, wording
from characters.play.traits import RESTORE, USE, trait_rows
from characters.storage.drafts import CharacterDraft
from characters.storage.play import WOUNDS
from rules import load
from rules.belongings import too_few_coins
from rules.character import WIELDED
from rules.containers import holds_things
from rules.equipment import Gear
from rules.fight import uses
from rules.fight.encounter import steps
from rules.fight.state import Combatant
from rules.numbers import show

MOST_ROWS = 150
MOST_TRAITS = 100
MOST_SUPPLIES = 20
LOAD = "#o-now-load"


def quantity(held: load.Holding) -> str:
    """The name of a row's count, which is also the path of its field."""
    return f"inventory.{held.number}.quantity"


def counted_rows(draft: CharacterDraft) -> list[load.Holding]:
    """Ammunition comes first, in case there are too many."""
    shot = {getattr(held.item, "ammunition", None) for held in draft.holdings}
    rows = (h for h in draft.holdings if isinstance(h.item, Gear) and not holds_things(h.item))
    return sorted(rows, key=lambda held: held.item.name not in shot)[:MOST_ROWS]


def goods_counts(draft: CharacterDraft) -> Table:
    rows = {quantity(held): ticks(held.quantity) for held in counted_rows(draft)}
    return {"coins": ticks(draft.frozen.coins), **rows}


def play_counts(who: Combatant) -> Table:
    own = {name: ticks(getattr(who.play, name)) for name in (*WOUNDS, "turn")}
    rows = (row for row in trait_rows(who) if row.left is not None)
    return own | {f"uses.{row.line.name}": ticks(row.left or 0) for row in rows}


def supply_of(draft: CharacterDraft, weapon: object) -> list[str]:
    """The counts of what it shoots, in the order in which they are used."""
    rows = [draft.holdings[place] for place in load.ammunition_for(weapon, draft.holdings)]
    return [quantity(held) for held in sorted(rows, key=lambda held: held.state in WIELDED)]


class Counting:
    """A *move* is what a press does to the counts, and a *tally* a place that shows some."""

    def __init__(self, draft: CharacterDraft, who: Combatant) -> None:
        self.draft, self.who = draft, who
        self.moves: dict[str, Table] = {}
        self.tallies: list[Table] = []
        self._wounds()
        self._purse()
        self._uses()
        self._rows()
        self.tallies += islice(self._supplies(), MOST_SUPPLIES)

    def _tally(self, count: str, place: str, words: Table, **more: object) -> None:
        self.tallies.append({"counts": [count], "place": place, "words": words, **more})

    def _wounds(self) -> None:
        amount = {"empty": TICKS, "step": 1 if self.who.rules.fractions else TICKS}
        nothing = _always(steps.NOTHING_TO_HEAL)
        for wound in WOUNDS:
            move = {"counts": [wound], "amount": amount, "step": "wound"}
            self.moves[f"wound take {wound}"] = move | {"by": 1}
            self.moves[f"wound heal {wound}"] = move | {"by": -1, "refusal": nothing}
            self._tally(wound, f"#o-{wound}", wording(show))
        self._tally("turn", "#o-turn-number", wording(show))

    def _purse(self) -> None:
        rules = self.who.rules
        move = {"counts": ["coins"], "amount": {"step": 1}}
        short = wording(partial(too_few_coins, self.draft.game))
        self.moves["coins gain"] = move | {"by": 1}
        self.moves["coins spend"] = move | {"by": -1, "in_full": True, "refusal": short}
        weighs = f"#o-coins-mass, {LOAD}" if rules.coin_mass else ""
        self._tally("coins", "#o-coins-total", wording(rules.show_coins), blurs=weighs)

    def _uses(self) -> None:
        nothing = _always(uses.NONE_SPENT)
        full = {}
        for row in islice((row for row in trait_rows(self.who) if row.line.uses), MOST_TRAITS):
            name, count = row.line.name, f"uses.{row.line.name}"
            full[count] = most = ticks(self.who.sheet.game.trait[name].uses or 0)
            self.moves[f"trait {RESTORE} {name}"] = {"sets": {count: most}, "refusal": nothing}
            if row.usable:
                none = _always(uses.none_left(name))
                self.moves[f"trait {USE} {name}"] = {"counts": [count], "by": -1, "refusal": none}
            self._tally(count, f"p:has(> #restore-{row.id}) b", wording(show))
            for button, at in ((USE, 0), (RESTORE, most)):
                barred = {"exactly": {at: "barred"}, "otherwise": ""}
                self._tally(count, f"#{button}-{row.id}", barred, attribute="class")
        self.moves[f"trait {RESTORE}"] = {"sets": full, "refusal": nothing}

    def _rows(self) -> None:
        left = wording(lambda number: {0: "none left", 1: ""}.get(number, f"×{number}"))
        for held in counted_rows(self.draft):
            count, row = quantity(held), f"#o-inventory-{held.number}"
            none = _always(load.none_left(held.item.name))
            self.moves[f"use {held.number}"] = {"counts": [count], "by": -1, "refusal": none}
            weighs = f"{row}-heft, {row}-weight, {LOAD}" if held.mass else ""
            self._tally(count, f"{row}-count", left, blurs=weighs)
            self._tally(count, f"#f-{dom_id(count)}", wording(show))

    def _supplies(self) -> Iterator[Table]:
        """Rows and tiles of weapons name what is left to shoot, among their other facts."""
        weapons = {getattr(h.item, "ammunition", None): h.item for h in self.draft.holdings}
        for ammunition, weapon in weapons.items():
            if ammunition and (counts := supply_of(self.draft, weapon)):
                words = wording(partial(load.shots_in_words, weapon))
                place = ".tiles small, .inventory [id$=-facts]"
                yield {"counts": counts, "place": place, "words": words, "among": True}


def _always(words: str) -> Table:
    return {"exactly": {}, "otherwise": words}
