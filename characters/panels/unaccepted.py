"""What a player's character is made of that only its player has had a say in.

Its prices are whatever they chose, so a sheet with no problems could deceive the game master.
"""

from typing import NamedTuple

from characters.live.page import Page
from characters.models import Anyone
from characters.operations.offers import offer_address
from characters.storage.drafts import CharacterDraft
from characters.storage.uses import private_parts
from rules.equipment import Item
from rules.game import Game
from rules.names import listed
from rules.parts import Entry
from rules.template import Template
from rules.traits import Trait


class Unaccepted(NamedTuple):
    name: str
    words: str
    address: str


def draw_unaccepted(
    page: Page, key: str, draft: CharacterDraft, user: Anyone, most: int | None = None
) -> None:
    """For its player and their game master."""
    lines = _unaccepted(draft, user)
    shown = lines[:most]
    page.block(key, "panels/sheet/unaccepted.html", (shown, len(lines) - len(shown)))


def _unaccepted(draft: CharacterDraft, user: Anyone) -> list[Unaccepted]:
    game, owner, catalogue = draft.subject.game, draft.subject.owner, draft.catalogue
    if game.starter or not (owner and owner.is_active and catalogue.owner_id):
        return []
    parts = private_parts(draft)
    if not parts or game.is_run_by(owner) or not draft.subject.is_editable_by(user):
        return []
    lines = []
    for shelf, pk in parts:
        stored, entry = catalogue.stored[shelf][pk].model(), catalogue.entry(shelf, pk)
        stored.pk = pk
        if owner == user:
            address = stored.get_absolute_url()
        elif isinstance(entry, Template):
            address = ""  # The sheet has all of it.
        else:
            address = offer_address(stored)
        words = [stored.noun, *_claims(entry, catalogue.game)]
        lines.append(Unaccepted(entry.name, ", ".join(words), address))
    return lines


def _claims(entry: Entry, game: Game) -> list[str]:
    cp = game.rules.show_cp
    if isinstance(entry, Trait):
        return [cp(entry.points), *map(str, entry.effects)]
    if not isinstance(entry, Item | Template):
        return []
    price = game.price_of(entry)
    words = cp(price.number)
    if price.setting:
        words = f"set at {words} where the formula gives {cp(price.formula.number)}"
    return [words, f"with {listed(entry.traits)}"] if entry.traits else [words]
