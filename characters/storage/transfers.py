"""The goods of a transfer, as it keeps them."""

from dataclasses import replace
from itertools import count

from characters.models import Transfer
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc, completed
from characters.storage.frozen import freeze_rows, thaw_rows
from rules.character import Inventory, InventoryEntry


def kept(goods: Inventory, catalogue: Catalogue) -> Doc:
    return thaw_rows(goods, count(), catalogue.id_of)


def goods_of(transfer: Transfer, catalogue: Catalogue) -> Inventory | None:
    """Each with the number of the row that it became. None if the catalogue has lost one."""
    rows = {key: completed(InventoryEntry, row) for key, row in transfer.goods.items()}
    try:
        goods = freeze_rows(InventoryEntry, rows, catalogue.name_of)
    except KeyError:
        return None
    return tuple(replace(row, number=n) for row, n in zip(goods, transfer.rows, strict=True))
