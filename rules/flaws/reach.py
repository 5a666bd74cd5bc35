"""Whether a playable template can meet an occupation's requirements, and at what price.

Refunds are not counted: an author wants to hear of what only the maimed can afford.
"""

from functools import cached_property
from math import inf

from rules.flaws.aspirant import Aspirant
from rules.flaws.helps import Help, helps_in, helps_toward
from rules.flaws.work import TooMuchWork, Work
from rules.game import Game
from rules.names import some_of
from rules.numbers import Number
from rules.occupation import Occupation


class Reach:
    """What the searches of one game share."""

    def __init__(self, game: Game) -> None:
        self.game = game
        playable = (each for each in game.templates if each.playable and not each.retired)
        self.price = {each.name: game.price_of(each).number for each in playable}
        self._cheapest_first = sorted(self.price, key=self.price.__getitem__)

    @cached_property
    def helps(self) -> list[Help]:
        return helps_in(self.game)

    def obstacle(self, occupation: Occupation, work: Work) -> str | None:
        """Why nobody can hold it. Raises `TooMuchWork` rather than guess."""
        if not (occupation.requires or occupation.templates):
            return None
        allowed = occupation.templates or self._cheapest_first
        names = [name for name in allowed if name in self.price]
        if not names:
            if occupation.templates:
                return f"It is only for {some_of(occupation.templates)}, which no player can be."
            return "The game has no playable template to meet its requirements."
        budget = self.game.rules.budget if occupation.starting else inf
        aspirants = []
        for name in names:
            aspirant = Aspirant(self.game, name, self.price[name], occupation, work)
            unhelped = aspirant.price_with()
            if unhelped is not None and unhelped <= budget:
                return None
            aspirants.append(aspirant)
        helps = helps_toward(self.game, occupation, self.helps, work)
        if any(next(each.prices(helps, budget), None) is not None for each in aspirants):
            return None
        words = self._too_dear(aspirants, helps) if occupation.starting else None
        return words or self._too_high(occupation, aspirants)

    def _too_high(self, occupation: Occupation, aspirants: list[Aspirant]) -> str:
        who = "template that it is open to" if occupation.templates else "playable template"
        for need in occupation.requires:
            if all(each.cannot_buy(need) for each in aspirants):
                return f"It needs {need.brief}, and no {who} can buy that much."
        return f"No {who} can meet all of its requirements."

    def _too_dear(self, aspirants: list[Aspirant], helps: list[Help]) -> str | None:
        """None if no price is enough."""
        show_cp = self.game.rules.show_cp
        budget = f"The budget is {show_cp(self.game.rules.budget)}, and refunds are not counted."
        least: tuple[Number, str] | None = None
        try:
            for each in aspirants:
                for price in each.prices(helps, least[0] if least else inf):
                    if not least or price < least[0]:
                        least = price, each.template.name
        except TooMuchWork:
            return f"No playable template can afford its requirements. {budget}"
        if not least:
            return None
        price, name = least
        return f"Meeting its requirements costs at least {show_cp(price)}, as {name}. {budget}"
