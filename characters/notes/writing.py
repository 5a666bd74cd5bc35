"""What the pages on which Markdown is written have in common."""

from django.http import QueryDict

from characters.display.prose import MOST_MARKS, is_too_intricate
from characters.live.page import Page
from characters.storage.drafts import D
from rules.campaign import Written

TOO_INTRICATE = f"With over {MOST_MARKS:,} marks and lines, this is shown as typed. Split it up."


class Writing:
    """For an editor whose template includes `notes/writing.html`."""

    def draw_preview(self, page: Page, written: Written) -> None:
        page.block("preview", "notes/preview.html", written)
        page.block("as_typed", "notes/as_typed.html", written.as_typed)
        intricate = is_too_intricate(written.description)
        page.words("description.note", TOO_INTRICATE if intricate else "")

    def act_format(self, draft: D, data: QueryDict) -> D:
        return draft.with_values({"as_typed": False})
