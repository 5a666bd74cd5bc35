"""What goes into an edition, and its storing."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from django.db import transaction

from characters.display.prose import first_sentence
from characters.models import Edition, Game, Publication
from characters.operations.subset import cut_down
from characters.storage.editions import packed
from characters.storage.keyed import keyed_game
from rules import character, game
from rules.editions.matching import is_away
from rules.editions.places import by_name, by_place, shelf_of

MOST_KEPT = 20  # editions of one setting; followers have their own copies


def shared_setting(stored: Game) -> game.Game:
    """All of a game that may be published, but for ready-mades."""
    whole = keyed_game(stored)
    return replace(whole, notes=whole.chapters)


def trimmed(
    shared: game.Game, last: game.Game | None, ready_mades: Sequence[character.Character] = ()
) -> game.Game:
    """The next edition's content. What is `held_back` goes only if it is needed."""
    whole = replace(shared, characters=tuple(ready_mades))
    return cut_down(whole, by_name(shared).keys() - held_back(shared, last))


def held_back(shared: game.Game, last: game.Game | None) -> set[tuple[str, str]]:
    """By shelf and name, what is retired and is not out already."""
    out = dict(by_place(last)) if last else {}
    new = ((place, each) for place, each in by_place(shared) if place not in out)
    return {(shelf_of(place), each.name) for place, each in new if is_away(each)}


def unsaved_edition(edition: game.Game) -> Edition:
    """It is slow, so do it before taking a lock."""
    about = {"line": first_sentence(edition), "rules": asdict(edition.rules)}
    return Edition(**packed(edition), **about, changes=edition.imprint.changes)


@transaction.atomic
def store_edition(publication: Publication, made: Edition) -> None:
    made.publication = publication
    made.save()
    # Nobody looked over one that made itself, and nobody can withdraw it, so a slip must not stay.
    kept = 1 if made.source_stamp else MOST_KEPT
    publication.editions.filter(number__lte=made.number - kept).delete()
    publication.name = made.name
    publication.save(update_fields=["name"])
