"""A character's belongings, as the builder and the play view both have them."""

from functools import cached_property
from itertools import zip_longest

from django.db.models import QuerySet
from django.http import QueryDict

from characters.live.page import Block, Page, fingerprint
from characters.models import Anyone, Change, Character, Item, Notice, User
from characters.panels.beginning import BEGUN, begin_play
from characters.panels.belongings import others, trading
from characters.panels.belongings.editor import HolderEditor
from characters.panels.belongings.inventory import draw_weapon_figures
from characters.panels.notices import draw_notices, panel
from characters.panels.readers import CharacterEditor
from characters.storage.drafts import CharacterDraft
from characters.storage.record import Edit, amend, record_event
from characters.web.forms import whole_number
from rules.riding import body_mass
from rules.spelling import Refused


class CarrierEditor(HolderEditor[Character, CharacterDraft], CharacterEditor):
    @classmethod
    def admits(cls, subject: Character, user: Anyone) -> bool:
        return subject.is_editable_by(user)

    @cached_property
    def master(self) -> bool:
        return self.subject.is_mastered_by(self.user)

    @property
    def runs(self) -> bool:
        return self.master and not self.game.starter

    @cached_property
    def notices(self) -> list[Notice]:
        return list(self.user.notices.all()) if isinstance(self.user, User) else []

    @property
    def stamp(self) -> str:
        return super().stamp + fingerprint([each.pk for each in self.notices])

    def reload(self) -> None:
        super().reload()
        vars(self).pop("notices", None)

    @property
    def unrestored(self) -> tuple[str, ...]:
        """A mount has a say of its own, and only a game master reopens the allowance."""
        return (*self.spared, "rides", *([] if self.master else ["in_play"]))

    @property
    def earliest(self) -> int:
        return self.subject.handed_at

    def past(self) -> QuerySet[Change]:
        closed = self.subject.closed_to(self.user)
        return super().past().filter(revision__gte=self.earliest if closed else 0)

    @property
    def mounts(self) -> Block:
        rider = self.current()[0].frozen
        weight = body_mass(rider.mass, self.catalogue.game.template[rider.template].mass)
        return others.mounts(self.user, self.subject, weight)

    def fragment(self, name: str) -> Block | None:
        return self.mounts if name == "mounts" else super().fragment(name)

    def draw_carrying(
        self, page: Page, draft: CharacterDraft, before: Page | None, *, priced: bool
    ) -> None:
        lately = self.draw_belongings(page, draft, before, priced=priced)
        draw_weapon_figures(page, draft.sheet)
        page.control("money", Character.kinds()["money"], draft.frozen.money, "Also in the purse")
        page.words("coins.more", draft.frozen.money)
        buying, purse = draft.frozen.in_play, page.rules.show_coins(draft.frozen.coins)
        page.words("picker.title", "Buy or add equipment" if buying else "Add equipment")
        page.words("picker.purse", f"{purse} to spend" if buying else "")
        told = panel(self.notices, self.subject.pk, lately)
        self.untracked |= draw_notices(page, draft, self.user, before, told)

        heading, figures = draft.presentation.saddle
        own_figures = [each._replace(key=f"saddle.{each.key}") for each in figures]
        page.show(*own_figures)
        riders = [each.id for each in draft.sheet.company.riders]
        rows = [(each.key, each.label, pk) for each, pk in zip_longest(own_figures, riders)]
        page.block("saddle", "panels/belongings/saddle.html", (heading, rows, not riders))

    def act_begin(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        playing = begin_play(draft, data, master=self.master)
        self.message = BEGUN
        return playing

    def act_buy(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._traded(trading.buy(draft, self.offered(Item, data.get("item")), data))

    def act_sell(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return self._traded(trading.sell(draft, data))

    def _traded(self, trade: trading.Trade) -> CharacterDraft:
        self.note = trade.words
        self.message = f"{trade.words}. {trade.aside}".strip()
        return trade.draft

    def act_drop(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        """The value is a row's number and "drop" or "lift", so that a repeat is harmless."""
        number, _, verb = str(data.get("value")).partition(" ")
        pack = draft.pack()
        place = draft.place_of(number)
        pack.put(place, "stored" if verb == "drop" else "carried")
        return draft.holding(inventory=pack.rows)

    def act_mount(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        known = others.known_to(self.user, self.subject)
        if (mount := known.filter(pk=whole_number(data.get("value"))).first()) is None:
            raise Refused("That mount is no longer here.")
        self.message = f"{self.subject} rides {mount}."
        return draft.with_values({"rides": mount.pk})

    def act_dismount(self, draft: CharacterDraft, data: QueryDict) -> CharacterDraft:
        return draft.with_values({"rides": None})

    def operation_unseat(self, draft: CharacterDraft, data: QueryDict, edit: Edit) -> str:
        rider = self.subject.riders.filter(pk=whole_number(data.get("value"))).first()
        if rider is None:
            raise Refused("That rider has already got down.")
        amend(rider, edit.author, {"rides": None}, f"Set down by {self.subject}")
        record_event(self.subject, edit.author, f"Set {rider} down")
        return f"{rider} is on foot."
