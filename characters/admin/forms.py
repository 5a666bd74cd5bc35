"""Admin forms. They change drafts, and leave saving to the one write path."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.functional import cached_property

from characters.live.fields import references
from characters.models import Game, Tracked
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.storage.checks import Clash
from characters.storage.drafts import AnyDraft, draft_of
from characters.storage.undo import as_of
from characters.web.forms import RuleField, options_of, whole_number
from rules.folding import alphabetical
from rules.kinds import Amount, Choices, Kind, Points
from rules.parts import Ref, Refs, Rows, defaults_of, kinds_of

Values = Mapping[str, Any]  # by field, with ids for references


def field_for(kind: Kind, stored: Any, default: Any, catalogue: Catalogue) -> RuleField:
    more: dict[str, Any] = {}
    if isinstance(kind, Ref):
        kept = stored if isinstance(stored, tuple) else [stored]
        offered = sorted(
            references(catalogue, kind.to, kept), key=lambda pair: alphabetical(pair[1])
        )
        more["options"] = options_of(kind, offered)
    elif isinstance(kind, Amount):
        more["empty"] = 0 if default == 0 else None
        if unit := "CP" if isinstance(kind, Points) else kind.unit:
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
    values = {}
    for name, field in form.fields.items():
        if isinstance(field, RuleField):
            value = form.cleaned_data[name]
            # Tick boxes come back in the page's order, which is no change.
            same = isinstance(field.kind, Refs) and set(value) == set(field.kept or ())
            values[name] = field.kept if same else value
    return values


def _changes(form: forms.BaseForm, opened: Values, prefix: str = "") -> Values:
    typed = values_of(form).items()
    return {prefix + name: new for name, new in typed if name not in opened or opened[name] != new}


class RowForm(forms.Form):
    number = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *, kind: Rows, rows: Values, catalogue: Catalogue, **options: Any) -> None:
        super().__init__(label_suffix="", **options)
        self.part, row = kind.of, rows.get(self["number"].value(), {})
        kinds = sorted(kinds_of(kind.of).items(), key=lambda pair: pair[0] == "description")
        self.fields |= fields_for(kind.of, dict(kinds), row, catalogue)


class TrackedForm(forms.ModelForm):  # type: ignore[type-arg]
    """Only what differs from the revision on the page is saved, so that a page left open does
    not undo another person's edit."""

    revision = forms.CharField(required=False, widget=forms.HiddenInput)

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
        self.initial, self.row_sets = {"revision": subject.revision}, {}
        self.clash = refused[1] if refused and refused[0] == subject.pk else None
        if subject.pk:
            game = subject if isinstance(subject, Game) else self.instance.game
        if game is None:  # the blank form of a list
            return
        self.game, self.catalogue = game, catalogue_of(game)
        kinds = {name: subject.kinds()[name] for name in names}
        lists = {name: kind for name, kind in kinds.items() if isinstance(kind, Rows)}
        self.opened = self._opened() if subject.pk else {}
        plain = {name: kind for name, kind in kinds.items() if name not in lists}
        self.fields |= fields_for(subject.part, plain, self.opened, self.catalogue)
        self.row_sets = {name: self._row_set(name, kind) for name, kind in lists.items()}

    def _opened(self) -> Values:
        """The values that the page was opened with."""
        posted = self.data.get(self.add_prefix("revision"))
        draft = draft_of(self.instance)
        since = whole_number(posted) if posted else self.instance.revision
        return (as_of(draft, since) if since < self.instance.revision else draft).values()

    def _row_set(self, name: str, kind: Rows) -> Any:
        rows = self.opened.get(name, {})
        formset: Any = forms.formset_factory(RowForm, extra=0, can_delete=True, max_num=kind.most)(
            self.data if self.is_bound else None,
            prefix=name,
            initial=None if self.is_bound else [{"number": number} for number in rows],
            form_kwargs={"kind": kind, "rows": rows, "catalogue": self.catalogue},
        )
        formset.label = kind.label
        formset.clash = self.clash if self.clash and self.clash.field == name else None
        return formset

    def clean(self) -> None:
        if self.clash:
            self.add_error(
                self.clash.field if self.clash.field in self.fields else None, str(self.clash)
            )
        for formset in self.row_sets.values():
            if not formset.is_valid():
                self.add_error(None, f"{formset.label}: see the rows marked below.")

    def _post_clean(self) -> None:
        """The instance stays as stored."""

    @cached_property
    def changed_data(self) -> list[str]:
        return [name for name in super().changed_data if name != "revision"]

    def applied_to(self, latest: AnyDraft) -> AnyDraft:
        """The latest draft, with what was changed on the page."""
        latest = latest.with_values(_changes(self, self.opened))
        for name, formset in self.row_sets.items():
            opened, deleted = self.opened.get(name, {}), formset.deleted_forms
            kept = [form for form in formset if form not in deleted and form.cleaned_data]
            for form in kept:
                if (number := form.cleaned_data["number"]) in opened:
                    latest = latest.with_values(_changes(form, opened[number], f"{name}.{number}."))
                else:
                    latest = latest.with_row(latest.catalogue.frozen(form.part, values_of(form)))
            gone = opened.keys() - {form.cleaned_data["number"] for form in kept}
            latest = latest.with_values({f"{name}.{number}": None for number in gone})
        return latest


class ListForm(TrackedForm):
    """A row of an editable list, where no field has a label beside it."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for field in self.fields.values():
            if isinstance(field, RuleField):
                field.widget.attrs["aria-label"] = f"{self.instance}: {field.label}"
                field.help_text = ""

    def _opened(self) -> Values:
        # Showing a row takes only its own columns, and so no query.
        return super()._opened() if self.is_bound else vars(self.instance)
