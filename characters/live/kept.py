"""Markup that is kept for as long as the outputs and controls in it look the same."""

from collections.abc import Hashable, Iterable, Mapping
from types import SimpleNamespace
from typing import Any, NamedTuple

from django.template import Context, Engine
from django.utils.safestring import SafeString

from characters.display.figures import Figure
from characters.live.page import Control, Output, Page
from characters.storage.cache import StampedCache


class _Kept(NamedTuple):
    outputs: list[str]
    controls: list[str]
    looks: list[Any]
    markup: SafeString


_KEPT: StampedCache[_Kept] = StampedCache(5000)


class _Noting(dict[str, Any]):
    """Stands for a page's outputs or controls, and notes those that are asked for."""

    def __init__(self, source: Mapping[str, Any]) -> None:
        self.source = source

    def get(self, key: str, default: Any = None) -> Any:
        return self.setdefault(key, self.source.get(key))


def _look(part: Output | Control | None) -> Any:
    if isinstance(part, Control):
        return part.kind, part.text, part.label, part.options, part.ladder
    return (part.label, part.text) if isinstance(part, Figure) else part


def _looks(page: Page, outputs: Iterable[str], controls: Iterable[str]) -> list[Any]:
    parts = [*map(page.outputs.get, outputs), *map(page.controls.get, controls)]
    return [_look(each) for each in parts]


def rendered(template: str, page: Page, place: Hashable, **values: Any) -> SafeString:
    """The template gets the page and the `values`, and no other context."""
    key, shape = (template, place), repr(values)
    kept = _KEPT.get(key, shape)
    if kept and kept.looks == _looks(page, kept.outputs, kept.controls):
        return kept.markup
    noted = SimpleNamespace(outputs=_Noting(page.outputs), controls=_Noting(page.controls))
    markup = Engine.get_default().get_template(template).render(Context({"page": noted} | values))
    names = [*noted.outputs], [*noted.controls]
    return _KEPT.put(key, shape, _Kept(*names, _looks(page, *names), markup)).markup
