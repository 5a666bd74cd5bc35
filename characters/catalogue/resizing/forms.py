"""The form: which entries, to what size, and under what names."""

from dataclasses import dataclass, field, replace
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict

from characters.catalogue.resizing.targets import TARGETS, Shift, Target
from characters.models import LISTS, Anyone, Entry, Game, User
from characters.operations.entries import address_of
from characters.operations.resizing import add_resized, taken_keys
from characters.storage.catalogue import catalogue_of
from characters.web.forms import RuleField, whole_number
from rules.digests import digest_of
from rules.kinds import NAME, Text
from rules.names import free_name, name_key
from rules.spelling import Refused

MOST_AT_ONCE = 50


@dataclass
class Proposal:
    """What would become of one entry, or the `problem` that stops it."""

    original: Entry
    private: bool
    problem: str = ""
    address: str = ""  # of the original, where the problem might be mended
    entry: Any = None
    emblem: str = ""
    name_field: Any = None
    price: Shift | None = None
    shifts: list[Shift] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class ResizeForm(forms.Form):
    """Posts `of` for each original, `to`, a `name-ID` for each, and the `seen` of its preview."""

    def __init__(
        self, data: QueryDict, game: Game, listed_in: str, user: Anyone, *, from_admin: bool
    ) -> None:
        super().__init__(data.copy(), label_suffix="")
        self.game, self.model, self.kind = game, LISTS[listed_in], TARGETS[listed_in]
        self.user = user
        self.catalogue = catalogue_of(game, user if isinstance(user, User) else None)
        self.fields["to"] = RuleField(Text(self.kind.question, self.kind.help))
        self.originals: QuerySet[Any] = self.model.objects.in_catalogue(game.pk, user.pk)
        self.shares = game.is_run_by(user)
        if not self.shares:
            self.originals = self.originals.exclude(retired=True, owner=None)
        if listed_in == "templates" and game.starter and not from_admin:
            self.shares = False  # As with Duplicate, even staff design for themselves there.
        self.asked = set(map(whole_number, data.getlist("of")))
        self.chosen = list(self.originals.filter(pk__in=self.asked).order_by("sort_key", "pk"))
        self.taken = taken_keys(game, self.model.shelf, user.pk)
        self.target: Target | None = None
        self.proposals: list[Proposal] = []

    def frozen(self, entries: list[Entry]) -> list[Any]:
        if self.model.shelf == "items":
            self.catalogue.fetch_items(each.pk for each in entries)
        return [self.catalogue.entry(self.model.shelf, each.pk) for each in entries]

    def clean_to(self) -> None:
        try:
            if text := self.cleaned_data["to"]:
                self.target = self.kind(self.catalogue, text)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None

    def clean(self) -> None:
        if len(self.chosen) > MOST_AT_ONCE:
            message = f"Resize at most {MOST_AT_ONCE} at once; {len(self.chosen):,} are ticked."
            raise forms.ValidationError(message)
        proposed = set(self.taken)
        given = set[str]()
        if self.target:
            for original, before in zip(self.chosen, self.frozen(self.chosen), strict=True):
                proposal = self._propose(self.target, original, before, proposed)
                self.proposals.append(proposal)
                if proposal.entry:
                    self._name(proposal, given)

    def _propose(self, target: Target, original: Entry, before: Any, taken: set[str]) -> Proposal:
        proposal = Proposal(original, private=bool(original.owner_id) or not self.shares)
        try:
            after = target.resized(before)
        except Refused as refusal:
            return replace(proposal, problem=str(refusal), address=address_of(original, self.user))
        wanted = target.name_for(before, after)
        notes = list(target.notes(before, after))
        if name_key(wanted) in self.taken:
            notes.append(f"There is a “{wanted}” already.")
        name = free_name(wanted, taken)
        taken.add(name_key(name))
        prices = (self.catalogue.rules.show_cp(target.price(each)) for each in (before, after))
        return replace(
            proposal,
            entry=replace(after, name=name, retired=False),
            emblem=target.emblem(after),
            price=Shift("Price", *prices),
            shifts=list(target.shifts(before, after)),
            notes=notes,
        )

    def _name(self, proposal: Proposal, given: set[str]) -> None:
        """A name that was typed stays. One that was only proposed follows the size."""
        pk, proposed = proposal.original.pk, proposal.entry.name
        key = f"name-{pk}"
        if self.data.get(key, "").strip() in ("", self.data.get(f"proposed-{pk}")):
            self.data[key] = proposed  # type: ignore[index]
        self.fields[key] = RuleField(NAME, initial=proposed)
        self.fields[key].widget.attrs["data-proposed"] = proposed
        proposal.name_field = self[key]
        try:
            name = NAME.read(self.data[key])
        except Refused as refusal:
            return self.add_error(key, str(refusal))
        if name_key(name) in self.taken:
            self.add_error(key, f"There is already a “{name}” among the {self.model.shelf}.")
        elif name_key(name) in given:
            self.add_error(key, "Another of these has that name.")
        given.add(name_key(name))
        self.cleaned_data[key] = name
        return None

    @property
    def stuck(self) -> list[Entry]:
        return [each.original for each in self.proposals if each.problem]

    @property
    def ready(self) -> bool:
        """There is something to add, and only a name could still be wrong."""
        return bool(self.proposals) and not self.stuck

    @property
    def seen(self) -> str:
        """Stands for the preview, so that nothing is saved but what was shown."""
        return digest_of([(each.original.pk, each.entry, each.private) for each in self.proposals])

    def save(self, user: User) -> list[Entry]:
        assert self.target
        entries = [
            (replace(each.entry, name=self.cleaned_data[each.name_field.name]), each.private)
            for each in self.proposals
        ]
        first, *others = self.chosen
        what = f"One of {len(entries)} resized" if others else f"Resized from {first}"
        origin = f"{what} {self.target.words}"
        return add_resized(self.game, self.model.shelf, entries, user, origin)
