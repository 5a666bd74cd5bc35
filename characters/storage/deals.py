"""A deal goes back whole or not at all: a purchase, a sale, or the issue of a kit."""

from collections import defaultdict

from characters.models import Change, Tracked
from characters.storage import goods
from characters.storage.documents import Doc
from characters.storage.history import standing
from rules.numbers import Number
from rules.steps import rise


def _amounts(doc: Doc) -> defaultdict[str, Number]:
    """How much it has in its purse, in each row and of each kit."""
    rows = {f"inventory.{key}": row["quantity"] for key, row in doc["inventory"].items()}
    kits = {f"{goods.KITS}.{key}": 1 for key in doc.get(goods.KITS, ())}
    return defaultdict(int, {goods.COINS: doc[goods.COINS], **rows, **kits})


def _account(change: Change) -> str:
    """Which of those amounts it is about."""
    return ".".join(change.field.split(".")[:2])


def _gain(change: Change) -> Number:
    old, new = change.old, change.new
    if goods.is_whole_row(change):
        old, new = (row and row["quantity"] for row in (old, new))
    return rise(old or 0, new or 0)


def broken_by(subject: Tracked, before: Doc, after: Doc, run: list[Change]) -> Change | None:
    """The change that keeps `after` from being the exact reversal of a run, if it is not."""
    wanted, reached = _amounts(before), _amounts(after)
    for change in filter(goods.is_dealt, run):
        wanted[_account(change)] = rise(_gain(change), wanted[_account(change)])
    missed = {account for account in {*wanted, *reached} if wanted[account] != reached[account]}
    if not missed:
        return None
    since = subject.changes.filter(goods.DEALT, pk__gte=run[0].pk).select_related("author")
    about = [each for each in since.order_by("pk") if _account(each) in missed]
    return (standing(about) or about or run)[-1]
