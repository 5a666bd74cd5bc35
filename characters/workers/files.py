"""A game file that someone has uploaded."""

from characters.workers.portraits import pixels_to_shrink
from rules.game import Game
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile

MOST_MEGAPIXELS = 1000  # in all. A picture that the app has stored is small, and counts for none.


def read_upload(data: bytes) -> tuple[Game, list[str]]:
    """As `read_game`. A few kilobytes of picture can take a second to shrink."""
    game, warnings = read_game(data)
    pictures = [each.portrait for each in game.templates] + [c.portrait for c in game.characters]
    if (megapixels := sum(map(pixels_to_shrink, filter(None, pictures))) / 10**6) > MOST_MEGAPIXELS:
        raise BadFile(
            f"Its portraits have {megapixels:,.0f} megapixels together, and the limit is "
            f"{MOST_MEGAPIXELS:,}. Make them smaller, or ask the host to use import_game."
        )
    return game, warnings
