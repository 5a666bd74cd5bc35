"""What a figure means, how it compares, and then how it was summed."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.display.figures import Figure, in_unit, working
from characters.display.meanings import ABILITY, DISABILITY, comparison, meaning_of
from characters.live.editor import AnyEditor
from characters.models import Game
from characters.storage.catalogue import catalogue_of
from rules.numbers import show
from rules.reference.yardstick import Landmark, Yardstick, published
from rules.template import ATTRIBUTES


class Explainer:
    """An explanation is worked out when it is asked for, so it costs an edit nothing."""

    def __init__(self, editor: AnyEditor) -> None:
        self.editor, self.rules = editor, editor.catalogue.rules
        # Someone who has only a share link learns nothing of the game's catalogue.
        at_table = Game.objects.visible_to(editor.user).filter(pk=editor.game.pk).exists()
        game = catalogue_of(editor.game).game if at_table else published(self.rules)
        self.yardstick = Yardstick(game)
        self.rules_url = editor.rules_url

    def markup(self, figure: Figure, *, kept: bool = False) -> SafeString:
        """One that is `kept` on a page is only read while the server is away."""
        return render_to_string("live/explanation.html", self._context(figure) | {"kept": kept})

    def _context(self, figure: Figure) -> dict[str, Any]:
        rules, yardstick = self.rules, self.yardstick
        context: dict[str, Any] = {
            "rules_url": self.rules_url,
            "figure": figure,
            "beside": self.editor.beside(figure),
            "steps": working(figure.value, rules),
            "total": in_unit(figure.value.number, figure.value.unit, rules),
        }
        meaning = meaning_of(figure)
        if meaning is ABILITY:  # Its label is the ability's name, by which `rules` knows it.
            if shared := yardstick.game.ability.get(figure.label):
                context["about"] = shared.description
            if self.editor.catalogue.game.ability[figure.label].disability:
                meaning = DISABILITY
        if meaning:
            context["meaning"] = meaning.words(rules)
            context["comparison"] = comparison(figure, meaning, yardstick)
            context["scale"] = _scale(figure, meaning.like, yardstick)
        return context


def _scale(figure: Figure, attribute: str, yardstick: Yardstick) -> list[dict[str, Any]]:
    """An attribute's place among the game's species. The figure's own mark has no name."""
    if attribute not in ATTRIBUTES or (level := figure.value.number) is None:
        return []
    marks = yardstick.landmarks(attribute)
    if len(marks) == 1:
        return []
    if all(mark.level != level for mark in marks):
        marks = sorted([*marks, Landmark(level, "", "")])
    return [{"mark": mark, "level": show(mark.level), "own": mark.level == level} for mark in marks]
