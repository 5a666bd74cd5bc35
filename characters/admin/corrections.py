"""A form that carries what its author saw, so that it never overwrites what they did not."""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

from django import forms

from rules.names import listed

Values = Mapping[str, Any]  # by field, with ids for references


def _shown(field: forms.Field, value: Any) -> list[str]:
    """Tick boxes come back in the page's order, which is no change."""
    shown = field.prepare_value(value)
    several = shown if isinstance(shown, list | tuple) else [shown]
    return sorted(str(each) for each in several if each not in (None, ""))


def _mark(field: forms.Field, value: Any) -> str:
    return blake2b(ascii(_shown(field, value)).encode(), digest_size=6).hexdigest()


def _words(field: forms.Field, value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    labels = dict(getattr(field.widget, "choices", ()))
    return listed(f"“{labels.get(each, each)}”" for each in _shown(field, value)) or "nothing"


class CorrectingForm(forms.Form):
    """Only what its author changed is a correction. One whose field has since been changed by
    someone else is held, and goes through when it is sent again."""

    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    is_held = False

    def correcting(self, stored: Values) -> None:
        """Takes the values as they are now: none, for something new."""
        self.stored = {name: stored[name] for name in self.fields if name in stored}
        self.marks = {name: _mark(self.fields[name], now) for name, now in self.stored.items()}
        self.initial["seen"] = _joined(self.marks)
        posted = str(self.data.get(self.add_prefix("seen"), "")).split()
        self.saw = self.marks | dict(each.partition(":")[::2] for each in posted)

    def is_touched(self, name: str) -> bool:
        return _mark(self.fields[name], self.cleaned_data[name]) != self.saw.get(name)

    @property
    def corrections(self) -> dict[str, Any]:
        return {
            name: self.cleaned_data[name]
            for name in self.stored
            if name in self.cleaned_data
            and self.is_touched(name)
            and _mark(self.fields[name], self.cleaned_data[name]) != self.marks[name]
        }

    def hold(self, names: list[str], again: str = "Save again to replace that.") -> None:
        """Stops the save if any of these fields has changed since its author saw it."""
        for name in names:
            if self.saw[name] != self.marks[name]:
                now = _words(self.fields[name], self.stored[name])
                self.add_error(name, f"Changed to {now} since you opened this page. {again}")
                self.is_held = True
                self.saw[name] = self.marks[name]
                self.show_again("seen", _joined(self.saw))

    def show_again(self, name: str, value: str) -> None:
        """Gives a hidden field another value on the page that comes back."""
        data: Any = self.data
        self.data = data = data.copy()
        data[self.add_prefix(name)] = value


def _joined(marks: Mapping[str, str]) -> str:
    return " ".join(f"{name}:{mark}" for name, mark in marks.items())
