"""The traits of a template, occupation or item, and the search for those that it could have."""

from typing import Any, NamedTuple

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters import models
from characters.catalogue.entry_editor import E, EntryEditor, P
from characters.catalogue.traits.forms import NewTraitForm
from characters.display.traits import TraitLine, trait_line
from characters.live.fields import references
from characters.live.page import Page
from characters.live.presses import ask
from characters.operations.entries import make_as_named, namesake_of
from characters.storage.catalogue import Catalogue, catalogue_for
from characters.storage.drafts import Draft
from characters.storage.record import Edit, record
from characters.storage.references import refuse_deleted
from characters.web.forms import RuleField, whole_number
from characters.web.lists import found
from rules.at_work import pays_for_traits
from rules.numbers import signed
from rules.parts import Ref
from rules.spelling import Refused

SHOWN = 6


class GivenTrait(NamedTuple):
    pk: int
    line: TraitLine
    price: str  # what it adds to the giver's
    address: str  # of its own page, if the giver's author may open it


def _given(giver: Any, catalogue: Catalogue, pk: int, runs: bool = False) -> GivenTrait:
    trait = catalogue.entry("traits", pk)
    price = catalogue.rules.cp(trait.points) if pays_for_traits(giver) else 0
    editable = runs or catalogue.stored["traits"][pk].private
    address = reverse("catalogue:entry", args=["traits", pk]) if editable else ""
    return GivenTrait(pk, trait_line(trait), f"{signed(price)} CP" if price else "", address)


def _with_trait(draft: Draft[P], pk: int) -> Draft[P]:
    held = draft.values()["traits"]
    return draft if pk in held else draft.with_values({"traits": (*held, pk)})


class GiverEditor(EntryEditor[E, P]):
    """Its traits have no control, which would post them all: a press adds or removes just one."""

    def draw(self, draft: Draft[P], before: Page | None) -> Page:
        page = super().draw(draft, before)
        held = draft.values()["traits"]
        runs = bool(held) and (not self.subject.owner_id or self.game.is_run_by(self.user))
        rows = {str(pk): _given(draft.frozen, self.catalogue, pk, runs) for pk in held}
        page.rows("group.traits", "catalogue/traits/given.html", rows)
        return page

    def context(self) -> dict[str, Any]:
        return super().context() | {"trait_form": NewTraitForm(self.catalogue.rules)}

    def act_add_trait(self, draft: Draft[P], data: QueryDict) -> Draft[P]:
        options = references(self.catalogue, "traits")
        field = RuleField(Ref("Trait", to="traits"), options=options)
        return _with_trait(draft, field.clean(data.get("value")))

    def act_remove_trait(self, draft: Draft[P], data: QueryDict) -> Draft[P]:
        gone = whole_number(data.get("value"))
        refuse_deleted({("traits", gone)})  # After a merge it has another in its place.
        kept = tuple(pk for pk in draft.values()["traits"] if pk != gone)
        return draft.with_values({"traits": kept})

    def operation_make_trait(self, draft: Draft[P], data: QueryDict, edit: Edit) -> str:
        assert isinstance(self.user, models.User)
        trait = NewTraitForm(self.catalogue.rules, data).trait()
        peers = models.Trait.objects.in_catalogue(self.game.pk, self.subject.owner_id)
        if other := namesake_of(trait.name, peers):
            already = f"There is already a trait named “{other.entry}”."
            if other.exact:
                way = "It is retired." if other.entry.retired else "Add it from the list."
                raise Refused(f"{already} {way}")
            ask(data, f"{already} Make another?")
        private = self.subject.owner_id is not None
        made = make_as_named(
            self.game, trait, self.user, f"Made for {self.subject}", private=private
        )
        record(self.subject, lambda latest: _with_trait(latest, made.pk), edit)
        return f"Made {made}. Press its name to give it effects or uses."


@require_safe
def offers(request: HttpRequest, listed_in: str, pk: int) -> HttpResponse:
    model = models.LISTS.get(listed_in)
    if model is None or not issubclass(model, models.TraitGiver):
        raise Http404
    giver = get_object_or_404(model.objects.editable_by(request.user), pk=pk)
    usable = models.Trait.objects.in_catalogue(giver.game_id, giver.owner_id)
    others = usable.filter(retired=False).exclude(pk__in=giver.traits)
    page = found(request, others.order_by("sort_key"), SHOWN)
    catalogue = catalogue_for(giver)
    known = catalogue.stored["traits"]  # It lacks one that was added this very moment.
    frozen = catalogue.entry(giver.shelf, giver.pk)
    listed = [_given(frozen, catalogue, each.pk) for each in page if each.pk in known]
    return render(request, "catalogue/traits/offers.html", {"offers": listed, "results": page})
