"""The form field for any value that `rules` declares, in live forms and the admin alike."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.kinds import (
    Amount,
    Choice,
    Choices,
    Count,
    Flag,
    Kind,
    Money,
    Points,
    Tags,
    Text,
    is_blank,
)
from rules.numbers import Number
from rules.parts import Ref, Refs
from rules.ruleset import Ruleset
from rules.spelling import Refused, Spelling, bounded, read_number

Options = Sequence[tuple[str, str]]
_IN_CP = re.compile(r"(.*?)\s*cp\s*", re.IGNORECASE)


def typed(kind: Kind, value: Any, rules: Ruleset) -> str:
    """A value as its field shows it."""
    if value is None or value is False:
        return ""
    if isinstance(kind, Refs | Choices):
        return ",".join(map(str, value))
    if isinstance(kind, Points):
        value = rules.cp(value)
    return str(value) if type(value) is int and value >= 0 else kind.typed(value)


def options_of(kind: Kind, references: Options = ()) -> Options:
    """What can be chosen: `references` are the ids and names for a kind that refers."""
    options = list(kind.options.items() if isinstance(kind, Choice) else references)
    return [("", "None"), *options] if kind.null and isinstance(kind, Choice | Ref) else options


def widget_for(kind: Kind) -> str:
    """How a value is entered. `live/field.html` and `RuleField` each draw all of these."""
    if isinstance(kind, Flag):
        return "flag"
    if isinstance(kind, Refs | Choices):
        return "ticks"
    if isinstance(kind, Ref | Choice):
        return "select"
    if isinstance(kind, Text):
        return "prose" if kind.long else "text"
    return "text" if isinstance(kind, Tags) else "number"


class RuleField(forms.Field):
    """`empty` is what a cleared number means, and `buys` turns "300 CP" into a level.

    `kept` is the stored value, which passes even if the game has since ruled it out.
    """

    def __init__(
        self,
        kind: Kind,
        rules: Ruleset | None = None,
        *,
        options: Options = (),
        empty: Number | None = None,
        buys: Callable[[Number], Number] | None = None,
        kept: Any = None,
        **more: Any,
    ) -> None:
        self.kind = kind
        self.rules = rules or Ruleset()
        self.options = options or options_of(kind)
        self.empty, self.buys, self.kept = empty, buys, kept
        usual: dict[str, Any] = {
            "label": kind.label,
            "help_text": kind.help,
            "widget": self._widget(),
        }
        super().__init__(required=False, **usual | more)

    def _widget(self) -> forms.Widget:
        match widget_for(self.kind):
            case "flag":
                return forms.CheckboxInput()
            case "ticks":
                return forms.CheckboxSelectMultiple(choices=self.options)
            case "select":
                return forms.Select(choices=self.options)
            case "prose":
                return forms.Textarea({"rows": 3})
        return forms.TextInput({"autocomplete": "off"})

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, str | list) or isinstance(self.kind, Flag | Ref | Choices):
            return value
        return typed(self.kind, value, self.rules)

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return bool(self.to_python(data) != initial)
        except ValidationError:
            return True

    def to_python(self, value: Any) -> Any:
        try:
            read = self._read("" if value is None else value)
        except Refused as refusal:
            raise ValidationError(str(refusal)) from None
        objection = None if read in (None, self.kept) else self.kind.objection(read, self.rules)
        if objection:
            raise ValidationError(objection)
        return read

    def _read(self, raw: Any) -> Any:
        kind = self.kind
        if isinstance(kind, Refs):
            ids = raw if isinstance(raw, list) else [each for each in raw.split(",") if each]
            if kind.required and not ids:
                raise Refused("Choose at least one.")
            return tuple(map(self._chosen, dict.fromkeys(ids)))
        if isinstance(kind, Ref):
            return None if kind.null and not raw else self._chosen(raw)
        if not isinstance(kind, Amount):
            return self._offered(kind.read(raw))
        if self.empty is not None and not kind.null and is_blank(raw):
            return self.empty
        in_cp = _IN_CP.fullmatch(raw) if len(raw) < 100 else None
        if isinstance(kind, Points):
            cp = kind.read(in_cp[1] if in_cp else raw)
            return None if cp is None else bounded(self.rules.points(cp))
        if in_cp and self.buys:
            return kind.within(bounded(self.buys(self.rules.points(read_number(in_cp[1])))))
        return kind.read(raw, Spelling(wary=isinstance(kind, Count | Money)))

    def _offered(self, value: Any) -> Any:
        if type(self.kind) is Choice and (value or "") not in dict(self.options):
            raise Refused("That choice is not open here.")
        return value

    def _chosen(self, raw: str) -> int:
        if not raw or raw not in dict(self.options):
            raise Refused("Choose one from the list.")
        return int(raw)


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """A small form's values, or its first error as a refusal."""
    for name, errors in form.errors.items():
        label = form.fields[name].label if name in form.fields else None
        raise Refused(f"{label}: {errors[0]}" if label else str(errors[0]))
    return form.cleaned_data


def whole_number(text: Any) -> int:
    """An id or revision from a request; 0, which nothing has, if it is not one."""
    return int(text) if isinstance(text, str) and re.fullmatch("[0-9]{1,9}", text) else 0
