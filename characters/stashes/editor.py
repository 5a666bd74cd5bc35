"""A stash's page. Everyone who sees it can take from it, and fewer can change it."""

import sys
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.http import Http404, QueryDict

from characters.live.page import Page
from characters.live.presses import ask
from characters.models import Anyone, Change, Character, Stash
from characters.models.character import in_party
from characters.operations.giving import split_coins
from characters.panels.belongings.editor import HolderEditor
from characters.panels.belongings.others import MOST_LISTED, known_to
from characters.storage.drafts import HolderDraft
from characters.storage.record import Edit
from characters.web.forms import whole_number
from rules import campaign
from rules.names import some_of
from rules.spelling import Refused

StashDraft = HolderDraft[campaign.Stash]
SHARER = "to-"  # and a character's id, as the name of a tick box
OFFERED = "saw-"  # likewise, for everyone whom the page listed


class StashEditor(HolderEditor[Stash, StashDraft]):
    template = "stashes/stash.html"
    giving = "Take"
    own_purse = False

    @classmethod
    def admits(cls, subject: Stash, user: Anyone) -> bool:
        return Stash.objects.visible_to(user).filter(pk=subject.pk).exists()

    @cached_property
    def runs(self) -> bool:
        return self.game.is_run_by(self.user)

    @property
    def editable(self) -> bool:
        return self.runs or self.subject.party

    @property
    def forbidden(self) -> tuple[str, ...]:
        if not self.editable:
            return tuple(Stash.kinds())
        return ("party", "trashed", *["shown"] * self.subject.party)

    @property
    def earliest(self) -> int:
        return 0 if self.editable else sys.maxsize

    def past(self) -> QuerySet[Change]:
        if not self.editable:  # It would show how a hoard was prepared.
            raise Http404
        return super().past()

    @property
    def stamp(self) -> str:
        return super().stamp + "m" * self.runs + self.activity

    def context(self) -> dict[str, Any]:
        return {"runs": self.runs}

    def _sharers(self) -> dict[str, str]:
        """Their names, by id."""
        heroes = known_to(self.user, self.subject).filter(npc=False).order_by("sort_key")
        # A game master who has no players is playing the party too.
        party = heroes.filter(in_party())
        chosen = party if party.exists() else heroes
        return {str(pk): name for pk, name in chosen.values_list("pk", "name")[:MOST_LISTED]}

    def draw(self, draft: StashDraft, before: Page | None) -> Page:
        page = Page(self.catalogue.rules)
        stash = draft.frozen
        kinds = Stash.kinds()
        page.words("title", stash.name)
        page.words("about", stash.description)
        page.words("standing", self._standing(draft))
        for name in {"name", "description", "shown"} - {*self.forbidden}:
            page.control(name, kinds[name], getattr(stash, name))
        page.rows("sharers", "stashes/sharer.html", self._sharers())
        self.draw_belongings(page, draft, before, editable=self.editable)
        return page

    def _standing(self, draft: StashDraft) -> str:
        if draft.trashed:
            return "Deleted, and hidden from the players"
        if draft.frozen.party:
            return "The party’s own"
        return "Shown to the players" if draft.shown else "Hidden from the players"

    def operation_split_coins(self, draft: StashDraft, data: QueryDict, edit: Edit) -> str:
        ids = {whole_number(name.removeprefix(SHARER)) for name in data if name.startswith(SHARER)}
        people: list[Character] = list(
            known_to(self.user, self.subject).filter(pk__in=ids).order_by("pk")[:MOST_LISTED]
        )
        if not ids:
            raise Refused("Tick who gets a share.")
        if len(people) < len(ids):
            raise Refused("One of those has left the party, so nothing was split.")
        if new := [
            name
            for pk, name in self._sharers().items()
            if f"{SHARER}{pk}" not in data and f"{OFFERED}{pk}" not in data
        ]:
            ask(data, f"{some_of(new)} joined meanwhile, and would get no share.")
        return split_coins(self.subject, people, edit)
