"""Copies with an identity of their own: changing one never changes its original."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from characters.models import Character, Game, Item, User
from characters.operations.subset import cut_down
from characters.storage.catalogue import Catalogue, catalogue_of
from characters.storage.copier import add_game
from characters.storage.journal import journals
from characters.storage.sheets import sheets_to_hand_out
from rules import character, game
from rules.names import NAME_LENGTH
from rules.references import SHELVES, references_in

ORIGIN = "Copied from another game"


def own_game_for(
    characters: Iterable[Character],
    user: User,
    name: str,
    with_notes: bool,
    *,
    source: Game | None = None,
    then: Callable[[Game], None] | None = None,
) -> Game:
    """A new game that `user` runs, with the same rules and copies of the characters.

    They must share a game and an owner. If that is the user, the user's private entries come
    too. `source` names the game where there may be no characters to tell it.
    """
    chosen = Character.objects.filter(pk__in=[each.pk for each in characters]).order_by("pk")
    originals = list(chosen.select_related("game", "owner"))
    if originals:
        source, owner = originals[0].game, originals[0].owner
    elif source:
        source = Game.objects.get(pk=source.pk)
        owner = User.objects.get(pk=user.pk)
    else:
        raise ValueError("Give characters or a source.")
    sheets = sheets_to_hand_out(originals, [each.pk for each in originals if with_notes])
    written = journals(originals if with_notes and owner == user else [], user)
    frozen = [
        replace(sheet.character, journal=written.get(each.pk, ()))
        for each, sheet in zip(originals, sheets, strict=True)
    ]
    needed = _needed(catalogue_of(source, owner), frozen, private_too=owner == user)
    whole = replace(needed, name=name[:NAME_LENGTH].strip(), characters=tuple(frozen))

    def finish(made: Game) -> None:
        pairs = zip(originals, made.characters.order_by("pk").values_list("pk"), strict=True)
        trashed = [pk for original, (pk,) in pairs if original.trashed]
        made.characters.filter(pk__in=trashed).update(trashed=True)
        if then:
            then(made)

    return add_game(whole, user, origin=ORIGIN, then=finish)


def private_names(catalogue: Catalogue, shelf: str) -> set[str]:
    """The names that its owner's private entries go by."""
    if shelf == "items":
        own = Item.objects.filter(game_id=catalogue.game_id, owner_id=catalogue.owner_id or 0)
        catalogue.fetch_items(own.values_list("pk", flat=True))
    entries = list(catalogue.stored[shelf].items())
    return {catalogue.name_of(shelf, pk) for pk, entry in entries if entry.private}


def _needed(
    catalogue: Catalogue, characters: list[character.Character], *, private_too: bool
) -> game.Game:
    """Every ability comes, since an untouched one is on each sheet, at 0."""
    shelves = set(SHELVES.values()) if private_too else ()
    named = {(shelf, name) for shelf in shelves for name in private_names(catalogue, shelf)}
    named.update(*map(references_in, characters))
    items = (pk for name, pk in catalogue.ids("items").items() if ("items", name) in named)
    jobs = (catalogue.id_of(shelf, name) for shelf, name in named if shelf == "occupations")
    whole = replace(catalogue.game_with(sorted({*items, *catalogue.kit_ids(jobs)})), description="")
    return cut_down(whole, named | {("abilities", each.name) for each in whole.abilities})
