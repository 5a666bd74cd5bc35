"""Controls for all the fields of a part, so that a new field needs no code here."""

from collections.abc import Collection, Iterable
from typing import Any

from characters.live.page import Page
from characters.storage.catalogue import Catalogue
from characters.web.forms import Options, options_of
from rules.kinds import Amount, Level
from rules.parts import Part, Ref, Rows, defaults_of, stored_kinds_of
from rules.steps import Price
from rules.traits import TRAITS

Pricing = dict[str, tuple[Price, Price]]  # a field's price, and the level that a price buys


def references(catalogue: Catalogue, shelf: str, keep: Iterable[Any] = ()) -> Options:
    """The entries that a field may name. Retired ones are left out, but for those in `keep`."""
    stored, keep = catalogue.stored[shelf], set(keep)
    if shelf == "items":  # Only ammunition names an item, and it is gear.
        named = catalogue.item_names
        return tuple((str(pk), named[pk]) for pk, out in catalogue.gear if pk in keep or not out)
    names = catalogue.names[shelf].items()
    return tuple((str(pk), name) for pk, name in names if pk in keep or not stored[pk].retired)


def draw_fields(
    page: Page,
    catalogue: Catalogue,
    part: Part,
    prefix: str = "",
    pricing: Pricing | None = None,
    *,
    but: Collection[str] = (),
) -> None:
    """A control for each of a part's fields, other than its lists and those named in `but`."""
    for name, kind in stored_kinds_of(type(part)).items():
        if name in but or isinstance(kind, Rows) or kind is TRAITS:
            continue
        path = prefix + name
        value = catalogue.field_value(part, name)
        empty = 0 if defaults_of(type(part)).get(name) == 0 else None
        if isinstance(kind, Ref):
            kept = value if isinstance(value, tuple) else [value]
            offered = references(catalogue, kind.to, kept)
            page.control(path, kind, value, options=options_of(kind, offered))
        elif isinstance(kind, Level) and not kind.null:
            price, buys = (pricing or {}).get(name, (None, None))
            page.stepper(path, kind, value, price=price, buys=buys, empty=empty)
        elif isinstance(kind, Amount):
            page.control(path, kind, value, empty=empty)
        else:
            page.control(path, kind, value)
