"""What can be done with an inventory and a purse, on whichever page they are."""

from typing import Any, Generic, TypeVar

from django.http import QueryDict

from characters.live.editor import Editor
from characters.live.page import Block, Page
from characters.live.presses import ask
from characters.models import Character, Entry, Item, Stash, User
from characters.operations import giving
from characters.panels.belongings import others, transfers
from characters.panels.belongings.forms import CoinsForm, QuantityForm, WriteInForm
from characters.panels.belongings.inventory import IN, InventoryLines, draw_purse
from characters.storage.drafts import AnyHolder
from characters.storage.history import TRADES
from characters.storage.record import Edit
from characters.web.forms import cleaned, whole_number
from rules.belongings import gained, paid
from rules.character import IDLE, InventoryEntry
from rules.containers import holds_things
from rules.kinds import Amount
from rules.spelling import Refused
from rules.steps import added

S = TypeVar("S", Character, Stash)
D = TypeVar("D", bound=AnyHolder)
DIFFERENCES = ("take", "use", "split", "join", "coins", "hand_back", "earn", "wound")


class HolderEditor(Editor[S, D], Generic[S, D]):
    giving = "Give"  # the word on the button
    own_purse = True

    @property
    def runs(self) -> bool:
        """Whether the user is a game master at a table."""
        raise NotImplementedError

    def fragment(self, name: str) -> Block | None:
        if name == "receivers":
            return others.receivers(self.user, self.subject)
        if name.startswith("inventory."):  # The fields of a row that has been opened.
            return Block("panels/belongings/more.html", name.removeprefix("inventory."))
        return None

    def draw_belongings(
        self,
        page: Page,
        draft: D,
        before: Page | None,
        *,
        editable: bool = True,
        priced: bool = False,
    ) -> list[transfers.RecentTransfer]:
        rows = [(row.number, row) for row in draft.frozen.inventory]

        def draw_lines(section: Page) -> None:
            InventoryLines(draft, self.giving, editable=editable, priced=priced).draw(
                section, self.view
            )

        made_of = rows, getattr(draft.frozen, "template", ""), draft.in_play
        page.draw_or_keep("inventory", before, made_of, draw_lines)
        draw_purse(page, draft, self.giving)
        # Only an operation adds to these, and its page is drawn afresh.
        if before:
            lately = before.memo["lately"]
        else:
            lately = transfers.lately(self.subject, self.user, self.runs)
        page.memo["lately"] = lately
        page.block("lately", "panels/belongings/lately.html", lately)
        return list(lately)

    def is_difference(self, data: QueryDict) -> bool:
        act = data.get("act")
        if act == "give":
            return data.get("what") != "all" and bool(data.get("amount"))
        return act in (*DIFFERENCES, *TRADES) or super().is_difference(data)

    def put(self, draft: D, path: str, value: Any) -> D:
        name, *rest = path.split(".")
        if name != "inventory" or rest[1:] != ["state"]:
            return super().put(draft, path, value)
        pack = draft.pack()
        place = draft.place_of(rest[0])
        if value.startswith(IN):
            pack.put_in(place, draft.place_of(value.removeprefix(IN)))
        else:
            pack.put(place, value)
        if pack.rows != draft.frozen.inventory:
            pack.join(place)
        return draft.holding(inventory=pack.rows)

    def offered(self, model: type[Entry], text: Any) -> Any:
        """The entry with this id, if the subject can take it and this user can see it."""
        pk = whole_number(text)
        if model is Item:
            self.catalogue.fetch_items([pk])
        stored = self.catalogue.stored[model.shelf].get(pk)
        own = self.subject.owner_id == self.user.pk
        if stored is None or stored.retired or (stored.private and not own):
            raise Refused("That is not on offer in this game.")
        return self.catalogue.entry(model.shelf, pk)

    def act_take(self, draft: D, data: QueryDict) -> D:
        text, _, state = str(data.get("value")).partition(" ")
        item = self.offered(Item, text)
        state = state or "carried"
        if state not in (item.states if isinstance(self.subject, Character) else ["carried"]):
            raise Refused(f"{item.name} cannot be taken that way.")
        pairs = zip(draft.frozen.inventory, draft.holdings, strict=True)
        own = [(row, held) for row, held in pairs if row.item == item.name]
        same = [row for row, held in own if held.state == state]
        # One that is owned already is put to use, and no second one is bought.
        spare = [row for row, _ in own if row.state in IDLE and row.quantity == 1]
        if state != "carried" and (same or spare):
            self.message = f"{item.name} is {'worn' if state == 'worn' else 'in hand'}."
            return self._changed(draft, (same or spare)[0], state=state, inside=None)
        if draft.in_play:  # The picker that was pressed in still had the allowance.
            words = f"Play has begun, so {item.name} no longer comes out of the allowance."
            ask(data, words, yes="Add it free")
        self.message = f"Added {item.name}."
        stacks = [row for row in same if row.found == draft.in_play and not row.note]
        if stacks and not holds_things(item):
            more = added(Amount("Quantity"), stacks[0].quantity, 1)
            return self._changed(draft, stacks[0], quantity=more)
        return draft.with_row(InventoryEntry(item=item.name, state=state, found=draft.in_play))

    def _changed(self, draft: D, row: InventoryEntry, **values: Any) -> D:
        return draft.with_values({f"inventory.{row.number}.{n}": v for n, v in values.items()})

    def act_write_in(self, draft: D, data: QueryDict) -> D:
        row = InventoryEntry(**cleaned(WriteInForm(data)), found=draft.in_play)
        self.message = f"Added {row.name}."
        return draft.with_row(row)

    def act_remove(self, draft: D, data: QueryDict) -> D:
        name, _, key = str(data.get("value")).partition(".")
        rows = {str(row.number): row for row in draft.frozen.inventory}
        if name != "inventory" or key not in rows:
            return super().act_remove(draft, data)
        pack = draft.pack()
        pack.remove(draft.place_of(key), rows[key].quantity)
        return draft.holding(inventory=pack.rows)

    def act_use(self, draft: D, data: QueryDict) -> D:
        pack = draft.pack()
        place = draft.place_of(data.get("value"))
        pack.remove(place, 1)
        self.message = f"Used one {pack.entries[place].name}."
        return draft.holding(inventory=pack.rows)

    def act_split(self, draft: D, data: QueryDict) -> D:
        pack = draft.pack()
        pack.split(draft.place_of(data.get("row")), cleaned(QuantityForm(data))["amount"] or 1)
        return draft.holding(inventory=pack.rows)

    def act_join(self, draft: D, data: QueryDict) -> D:
        pack = draft.pack()
        pack.join(draft.place_of(data.get("value")))
        return draft.holding(inventory=pack.rows)

    def act_coins(self, draft: D, data: QueryDict) -> D:
        """A difference, and never a total, which could overwrite a gift that is on its way."""
        coins, amount = draft.frozen.coins, cleaned(CoinsForm(data))["amount"]
        if data.get("value") == "spend":
            return draft.holding(coins=paid(coins, amount, draft.game))
        return draft.holding(coins=gained(coins, amount))

    def operation_give(self, draft: D, data: QueryDict, edit: Edit) -> str:
        """`what` is a row's number, "coins" or "all"."""
        assert isinstance(self.user, User)
        what = data.get("what", "")
        key = str(data.get("to") or data.get("other", ""))
        receiver = others.receiver_named(key, self.user, self.subject)
        if what == "all":
            return giving.give_all(self.subject, receiver, edit)
        amount = cleaned((CoinsForm if what == "coins" else QuantityForm)(data))["amount"]
        if what == "coins":
            return giving.give_coins(self.subject, receiver, amount, edit)
        row = draft.frozen.inventory[draft.place_of(what)].number
        return giving.give_item(self.subject, receiver, row, amount, edit)

    def operation_hand_back(self, draft: D, data: QueryDict, edit: Edit) -> str:
        readable = transfers.readable(self.subject, self.user, self.runs)
        transfer = readable.filter(pk=whole_number(data.get("value"))).first()
        if transfer is None or not transfers.may_reverse(transfer, self.user, self.runs):
            raise Refused("That is not yours to hand back.")
        return giving.hand_back(transfer, edit)
