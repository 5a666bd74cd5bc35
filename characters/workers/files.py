"""A game file that someone has uploaded."""

from characters.workers.portraits import COVER_SIDE, pixels_to_shrink
from rules.character import Character
from rules.game import Game
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile
from rules.template import Template

MOST_MEGAPIXELS = 1000  # in all. A picture that the app has stored is small, and counts for none.


def read_upload(data: bytes) -> tuple[Game, list[str]]:
    """As `read_game`. A few kilobytes of picture can take a second to shrink."""
    game, warnings = read_game(data)
    if (megapixels := _pixels(game) / 10**6) > MOST_MEGAPIXELS:
        raise BadFile(
            f"Its portraits have {megapixels:,.0f} megapixels together, and the limit is "
            f"{MOST_MEGAPIXELS:,}. Make them smaller, or ask the host to use import_game."
        )
    return game, warnings


def _pixels(game: Game) -> int:
    pictured: list[Template | Character] = [*game.templates, *game.characters]
    return (
        (pixels_to_shrink(game.portrait, COVER_SIDE) if game.portrait else 0)
        + sum(pixels_to_shrink(each.portrait) for each in pictured if each.portrait)
        + sum(_pixels(each.last) for each in game.follows)
    )
