"""Admin forms. They change drafts, and leave saving to the one write path."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.admin.corrections import CorrectingForm, Values
from characters.admin.item_field import item_field
from characters.live.fields import references
from characters.models import Entry, Game, Tracked
from characters.operations.entries import namesake_of, peers_of
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.storage.checks import Clash
from characters.storage.drafts import AnyDraft, draft_of
from characters.web.forms import RuleField, options_of
from rules.folding import alphabetical
from rules.kinds import Amount, Choices, Kind, Points
from rules.numbers import count
from rules.parts import Ref, Refs, Rows, defaults_of, kinds_of


class WithUnit(forms.TextInput):
    """For a cell of a list. Its label names the unit too, so a screen reader skips this one."""

    def __init__(self, unit: str, attrs: dict[str, Any]) -> None:
        super().__init__(attrs)
        self.unit = unit

    def render(self, *args: Any, **options: Any) -> SafeString:
        box = super().render(*args, **options)
        return format_html('{}<span class="unit" aria-hidden="true">{}</span>', box, self.unit)


def _unit_of(kind: Kind) -> str:
    return "CP" if isinstance(kind, Points) else getattr(kind, "unit", "")


def field_for(kind: Kind, stored: Any, default: Any, catalogue: Catalogue) -> RuleField:
    more: dict[str, Any] = {}
    if isinstance(kind, Ref) and kind.to == "items" and not kind.gear_only:
        return item_field(kind, stored, catalogue)
    if isinstance(kind, Ref):
        kept = stored if isinstance(stored, tuple) else [stored]
        offered = sorted(
            references(catalogue, kind.to, kept), key=lambda pair: alphabetical(pair[1])
        )
        more["options"] = options_of(kind, offered)
        if not more["options"]:
            more["help_text"] = f"This game has no {kind.to} yet."
    elif isinstance(kind, Amount):
        more["empty"] = 0 if default == 0 else None
        if unit := _unit_of(kind):
            more["label"] = f"{kind.label} ({unit})"
    field = RuleField(kind, catalogue.rules, kept=stored, initial=stored, **more)
    if isinstance(kind, Amount | Refs | Choices):
        field.widget.attrs["class"] = "amount" if isinstance(kind, Amount) else "choices"
    return field


def fields_for(
    part: type, kinds: dict[str, Kind], stored: Values, catalogue: Catalogue
) -> dict[str, RuleField]:
    defaults = defaults_of(part)
    return {
        name: field_for(kind, stored.get(name, defaults.get(name)), defaults.get(name), catalogue)
        for name, kind in kinds.items()
    }


def values_of(form: forms.BaseForm) -> Values:
    fields = form.fields.items()
    return {name: form.cleaned_data[name] for name, each in fields if isinstance(each, RuleField)}


def _check_unchanged(form: CorrectingForm, latest: Values) -> None:
    """The form was checked before the lock was taken."""
    if any(name not in latest or latest[name] != form.stored[name] for name in form.corrections):
        raise Clash("", "Someone else changed this just now. Check it, and save again.")


class RowForm(CorrectingForm):
    """`rows` are the stored ones, and None for an entry that is new."""

    number = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self, *, kind: Rows, rows: Values | None, catalogue: Catalogue, **options: Any
    ) -> None:
        super().__init__(label_suffix="", **options)
        self.is_new = rows is None or not self["number"].value()
        self.part: Any = kind.of
        self.catalogue = catalogue
        row = (rows or {}).get(self["number"].value(), {})
        kinds = sorted(kinds_of(kind.of).items(), key=lambda pair: pair[0] == "description")
        self.fields |= fields_for(kind.of, dict(kinds), row, catalogue)
        self.correcting(row)

    def clean(self) -> None:
        if self.cleaned_data.get("DELETE"):
            self.hold(list(self.stored), "Save again to remove the row anyway.")
        elif self.stored or self.is_new:
            self.hold(list(self.corrections))
            if not self.errors:
                self._check_together()
        elif any(self.is_touched(name) for name in self.saw if name in self.cleaned_data):
            self.show_again("number", "")
            self.add_error(None, "Removed since you opened this page. Save again to put it back.")

    def _check_together(self) -> None:
        """A clash is worded for a file, and names fields by their keys."""
        for name, words in self.catalogue.frozen(self.part, values_of(self)).clashes():
            for key, kind in kinds_of(self.part).items():
                words = words.replace(f'"{key}"', f"“{kind.label}”")
            self.add_error(name, words)


class TrackedForm(CorrectingForm, forms.ModelForm):  # type: ignore[type-arg]
    questioned = forms.CharField(required=False, widget=forms.HiddenInput)  # a name

    def __init__(
        self,
        *args: Any,
        names: Iterable[str],
        game: Game | None = None,
        refused: tuple[int | None, Clash] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(*args, **options)
        subject: Tracked = self.instance
        self.initial, self.row_sets = {}, {}
        self.clash = refused[1] if refused and refused[0] == subject.pk else None
        if subject.pk:
            game = subject if isinstance(subject, Game) else self.instance.game
        if game is None:  # the blank form of a list, or a row that is no longer the asker's
            self.correcting({})
            return
        self.game, self.catalogue = game, catalogue_of(game)
        kinds = {name: subject.kinds()[name] for name in names}
        lists = {name: kind for name, kind in kinds.items() if isinstance(kind, Rows)}
        stored = self._stored() if subject.pk else {}
        plain = {name: kind for name, kind in kinds.items() if name not in lists}
        self.fields |= fields_for(subject.part, plain, stored, self.catalogue)
        self.correcting({name: stored[name] for name in plain if name in stored})
        self.row_sets = {
            name: self._row_set(name, kind, stored.get(name)) for name, kind in lists.items()
        }

    def _stored(self) -> Values:
        return draft_of(self.instance).values()

    def _row_set(self, name: str, kind: Rows, rows: Values | None) -> Any:
        formset: Any = forms.formset_factory(RowForm, extra=0, can_delete=True, max_num=kind.most)(
            self.data if self.is_bound else None,
            prefix=name,
            initial=None if self.is_bound else [{"number": number} for number in rows or ()],
            form_kwargs={"kind": kind, "rows": rows, "catalogue": self.catalogue},
        )
        formset.label = kind.label
        formset.clash = self.clash if self.clash and self.clash.field == name else None
        return formset

    def clean(self) -> None:
        self.hold(list(self.corrections))
        if self.clash and not self.is_held:
            self.add_error(
                self.clash.field if self.clash.field in self.fields else None, str(self.clash)
            )
        if (
            isinstance(self.instance, Entry)
            and "name" in self.cleaned_data
            and self.is_touched("name")
        ):
            self._question(self.cleaned_data["name"])
        for formset in self.row_sets.values():
            # A formset overlooks the errors of rows that are to be removed.
            if not formset.is_valid() or any(row.is_held for row in formset):
                self.add_error(None, f"{formset.label}: see the rows marked below.")

    def _question(self, name: str) -> None:
        """A name that is nearly another's is saved only when it is sent again."""
        peers = peers_of(type(self.instance), self.game, AnonymousUser())
        near = namesake_of(name, peers.exclude(pk=self.instance.pk))
        if near and not near.exact and name != self.cleaned_data.get("questioned"):
            self.add_error("name", f"{near.words} Save again if this is something else.")
            self.show_again("questioned", name)

    @cached_property
    def changed_data(self) -> list[str]:
        return [*self.errors, *self.corrections]

    def applied_to(self, latest: AnyDraft) -> AnyDraft:
        """The latest draft, with what was changed on the page."""
        now = latest.values()
        _check_unchanged(self, now)
        latest = latest.with_values(self.corrections if self.instance.pk else values_of(self))
        for name, formset in self.row_sets.items():
            for form in filter(lambda row: row.cleaned_data, formset):
                latest = _with_row(latest, name, form, now[name])
        return latest


def _with_row(latest: AnyDraft, name: str, form: RowForm, rows: Values) -> AnyDraft:
    number = form.cleaned_data["number"]
    if form.cleaned_data["DELETE"]:
        stored = form.stored and number in rows
        return latest.with_values({f"{name}.{number}": None}) if stored else latest
    if form.is_new:
        return latest.with_row(latest.catalogue.frozen(form.part, values_of(form)))
    _check_unchanged(form, rows.get(number, {}))
    return latest.with_values(
        {f"{name}.{number}.{cell}": value for cell, value in form.corrections.items()}
    )


class ListForm(TrackedForm):
    """A row of an editable list, where no field has a label beside it."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            if isinstance(field, RuleField):
                field.widget.attrs["aria-label"] = f"{self.instance}: {field.label}"
                field.help_text = ""
                if unit := _unit_of(field.kind):
                    field.widget = WithUnit(unit, field.widget.attrs)

    def _stored(self) -> Values:
        # A row takes only its own columns, and so no query.
        return dict(vars(self.instance))


class ListFormSet(forms.BaseModelFormSet):  # type: ignore[type-arg]
    """A row that has been deleted, or is out of the asker's reach, does not cost them the rest."""

    request: HttpRequest

    @cached_property
    def forms(self) -> list[Any]:
        sent = super().forms
        kept = [form for form in sent if form.instance.pk]
        if lost := len(sent) - len(kept):
            words = f"Left out {count(lost, 'row')}: deleted meanwhile, or not yours to edit."
            messages.warning(self.request, words)
        return kept
