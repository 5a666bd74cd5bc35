"""Offering a private template to the game master, as its pages show it."""

from characters.live.page import Page
from characters.models import Anyone, Change, Template
from characters.operations.offers import DECLINE


def draw_offer(page: Page, subject: Template, user: Anyone, *, retired: bool) -> None:
    standing = "" if retired else offer_standing(subject, user)
    page.block("offer", "catalogue/designer/offer_standing.html", standing)


def offer_standing(subject: Template, user: Anyone) -> str:
    """Where a private template stands, as this user sees it. Empty if there is nothing to do."""
    if subject.owner_id is None or subject.game.starter:
        return ""
    own = subject.owner_id == user.pk
    if subject.game.is_run_by(user):
        if own:
            return "addable"
        return "to judge" if subject.offered else ""
    if not own:
        return ""
    if subject.offered:
        return "offered"
    latest = subject.changes.filter(act=Change.Act.EVENT).order_by("pk").last()
    return "declined" if latest and latest.press == DECLINE else "private"
