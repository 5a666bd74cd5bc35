"""The live form for a trait."""

from dataclasses import replace
from typing import Any

from django.http import QueryDict

from characters import models
from characters.catalogue.entry_editor import EntryEditor
from characters.catalogue.traits.forms import TARGET, EffectForm
from characters.live.fields import draw_fields
from characters.live.page import Page
from characters.live.targets import aimed_at, target_menu, target_of
from characters.storage.catalogue import Catalogue
from characters.storage.drafts import Draft
from characters.storage.uses import uses_of
from rules.kinds import Choice
from rules.traits import Trait

TraitDraft = Draft[Trait]
MOST_LISTED = 30  # of each kind of giver


class TraitEditor(EntryEditor[models.Trait, Trait]):
    template = "catalogue/traits/trait.html"

    def draw_entry(self, page: Page, entry: Trait, catalogue: Catalogue) -> None:
        draw_fields(page, catalogue, entry)
        page.words("objections", " ".join(entry.objections(page.rules)))
        kept = [catalogue.field_value(effect, "ability") for effect in entry.effects]
        page.memo["targets"] = menu = target_menu(catalogue, kept)
        targets = Choice(TARGET, options={key: key for _, group in menu for key, _ in group})
        rows = {}
        for effect in entry.effects:
            path = f"effects.{effect.number}"
            page.control(f"{path}.target", targets, target_of(effect, catalogue))
            draw_fields(page, catalogue, effect, f"{path}.", but=("to", "ability"))
            rows[path] = effect.number
        page.rows("group.effects", "catalogue/traits/effect.html", rows)
        page.block("givers", "catalogue/traits/givers.html", self._givers())

    def _givers(self) -> list[tuple[str, list[tuple[str, str]], int]]:
        """For each kind: its title, names with their addresses, and how many more there are."""
        kinds, uses = [], uses_of(self.subject)
        for model in models.LISTS.values():
            if model in uses:
                seen = model.objects.in_catalogue(self.game.pk, self.subject.owner_id)
                givers = seen.filter(pk__in=uses[model]).order_by("sort_key")
                links = [(each.name, each.get_absolute_url()) for each in givers[:MOST_LISTED]]
                kinds.append((model.listed_in.title(), links, givers.count() - len(links)))
        return [(title, links, more) for title, links, more in kinds if links]

    def context(self) -> dict[str, Any]:
        return super().context() | {"effect_form": EffectForm(self.catalogue)}

    def put(self, draft: TraitDraft, path: str, value: Any) -> TraitDraft:
        for effect in draft.frozen.effects:
            if path == f"effects.{effect.number}.target":
                return draft.with_row(replace(effect, **aimed_at(value, self.catalogue)))
        return super().put(draft, path, value)

    def act_add_effect(self, draft: TraitDraft, data: QueryDict) -> TraitDraft:
        return draft.with_row(EffectForm(self.catalogue, data).effect())
