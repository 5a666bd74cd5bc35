from typing import Any

from characters.live.editor import Editor
from characters.live.page import Page
from rules.sheet import Sheet


def draw_panels(editor: Editor[Any], page: Page, sheet: Sheet) -> None:
    """The odds and timing panels beside the builder's and the designer's sheet."""
