"""What the play page fetches ahead of need, so that it can be read without the server."""

from collections.abc import Callable, Sequence
from functools import cached_property
from sys import getsizeof
from typing import Any, NamedTuple

from django.template.loader import render_to_string

from characters.display.figures import Figure
from characters.display.presentation import SheetLine
from characters.live.explanation import Explainer
from characters.live.page import Page, fingerprint
from characters.panels.readers import SheetReader
from characters.panels.sheet import ATTACKS_SHOWN, ITEMS_SHOWN
from characters.play.editor import PlayEditor
from characters.storage.cache import StampedCache
from characters.storage.drafts import CharacterDraft
from rules.reference.primer import lessons

_GEAR = "inventory."
_MARKUP: StampedCache[str] = StampedCache(getsizeof)


class WholeSheet(SheetReader):
    """Turning a list's pages would need the server, so what is past the first is told in brief."""

    def draw(self, draft: CharacterDraft, before: Page | None) -> Page:
        page, shown = super().draw(draft, before), draft.presentation
        del page.outputs["attacks.parts"], page.outputs["equipment.parts"]
        rest: dict[str, Sequence[SheetLine[Any]]] = {
            "More attacks": shown.attacks[ATTACKS_SHOWN:],
            "More equipment": shown.equipment[ITEMS_SHOWN:],
        }
        brief = {
            heading: [(line.title, line.note) for line in lines]
            for heading, lines in rest.items()
            if lines
        }
        page.block("sheet.rest", "play/pocket/rest.html", brief)
        return page


class PocketPart(NamedTuple):
    template: str
    context: dict[str, Any]
    made_of: Any  # all that it shows, beside the game's catalogue
    figures: dict[str, Figure]  # to be explained, by their keys on the page


def _figures_of(page: Page) -> dict[str, Figure]:
    return {key: each for key, each in page.outputs.items() if isinstance(each, Figure)}


class Pocket:
    """Its parts change at different paces, so a wound does not fetch the sheet again."""

    def __init__(self, editor: PlayEditor) -> None:
        self.editor = editor

    @cached_property
    def reader(self) -> WholeSheet:
        return WholeSheet(self.editor.subject, self.editor.user)

    @property
    def parts(self) -> dict[str, Callable[[], PocketPart]]:
        return {"figures": self._figures, "sheet": self._sheet, "primer": self._primer}

    def version(self, part: PocketPart) -> str:
        return fingerprint((self.editor.game.stamp, part.made_of, part.figures))

    def markup(self, part: PocketPart) -> str:
        """Kept, since the page and the device's copy of it each ask."""
        key = self.editor.subject.pk, self.editor.user.pk, part.template
        version = self.version(part)
        return _MARKUP.get(key, version) or _MARKUP.put(key, version, self._drawn(part))

    def _drawn(self, part: PocketPart) -> str:
        explainer = Explainer(self.editor)
        explanations = {
            key: explainer.markup(figure, kept=True) for key, figure in part.figures.items()
        }
        context = {"editor": self.editor, "explanations": explanations}
        return render_to_string(part.template, context | part.context)

    def _figures(self) -> PocketPart:
        shown = _figures_of(self.editor.current()[1])
        fought = {key: each for key, each in shown.items() if not key.startswith(_GEAR)}
        return PocketPart("play/pocket/explanations.html", {}, None, fought)

    def _sheet(self) -> PocketPart:
        """The gear's explanations go with it, since they change when it does."""
        sheet, shown = self.reader.current()[1], _figures_of(self.editor.current()[1])
        gear = {key: each for key, each in shown.items() if key.startswith(_GEAR)}
        others = [each for each in sheet.outputs.values() if not isinstance(each, Figure)]
        return PocketPart(
            "play/pocket/sheet.html", {"page": sheet}, others, _figures_of(sheet) | gear
        )

    def _primer(self) -> PocketPart:
        context = {"lessons": lessons(self.editor.catalogue.rules)}
        return PocketPart("play/pocket/primer.html", context, None, {})
