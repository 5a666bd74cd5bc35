"""Makes editions: by an author's press, or by itself for the starter game and the samples."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from django.db import IntegrityError, transaction

from characters.display.prose import first_sentence
from characters.models import Edition, Game, Publication
from characters.operations.starter import FIXTURES, STARTER, load_starter, read_sample
from characters.operations.subset import cut_down
from characters.storage.book import stamp_of_setting
from characters.storage.editions import packed, unpacked
from characters.storage.keyed import keyed_game
from characters.storage.portraits import cleaned_game
from rules import character, game
from rules.digests import digest_of
from rules.editions.matching import is_away
from rules.editions.places import by_name, by_place, shelf_of
from rules.folding import alphabetical
from rules.game import Imprint

SHIPPED = "Mano a Mano’s samples"  # the starter’s file, named apart from the game made of it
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


def add_edition(
    publication: Publication,
    content: game.Game,
    number: int,
    *,
    author: str = "",
    changes: str = "",
    stamp: str = "",
) -> Edition:
    """Raises `IntegrityError` if someone else has just made the edition of this number."""
    imprint = Imprint(id=publication.identity, edition=number, author=author, changes=changes)
    made = unsaved_edition(replace(content, setting=imprint))
    made.source_stamp = stamp
    store_edition(publication, made)
    return made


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


def latest(publication: Publication) -> Edition:
    """Those of the starter game and the samples are made when they are first asked for.

    Raises `Edition.DoesNotExist` if it has none, and nothing to make one from.
    """
    last = publication.editions.first()
    stamp = _source_stamp(publication)
    if last and stamp in (None, last.source_stamp):
        return last
    if stamp is None:
        raise Edition.DoesNotExist
    known = replace(unpacked(last), setting=None) if last else None
    if publication.sample:
        content = _of_sample(_file_of(publication))
    else:
        content = _of_starter(Game.objects.get(publication=publication), known)
    if last and known and _are_alike(content, known):
        Edition.objects.filter(pk=last.pk).update(source_stamp=stamp)
        return last
    try:
        number = last.number + 1 if last else 1
        return add_edition(publication, content, number, author=content.author, stamp=stamp)
    except IntegrityError:
        return publication.editions.all()[0]


def latest_if_made(publication: Publication) -> Edition | None:
    """For a page that cannot wait. None if `latest` would have work to do."""
    last = publication.editions.first()
    return last if last and _source_stamp(publication) in (None, last.source_stamp) else None


def _source_stamp(publication: Publication) -> str | None:
    """None unless its editions are made by themselves."""
    if publication.sample:
        file = _file_of(publication)
        return _digest(file) if file.exists() else None
    if publication.game and publication.game.starter:
        return digest_of(stamp_of_setting(Game.objects.get(pk=publication.game.pk)))
    return None


def _file_of(publication: Publication) -> Path:
    return FIXTURES / f"{publication.sample}.json"


def _are_alike(one: game.Game, other: game.Game) -> bool:
    """Even in their keys, which are no part of their value."""
    return one == other and list(by_place(one)) == list(by_place(other))


@cache
def _digest(file: Path) -> str:
    return digest_of(file.read_bytes())


def _of_starter(stored: Game, last: game.Game | None) -> game.Game:
    """Its description is of the site's own game, and not of a copy."""
    return replace(trimmed(shared_setting(stored), last), description="")


def _of_sample(file: Path) -> game.Game:
    """Its secret chapters and its game master's characters come too, to run an evening from."""
    whole = read_sample(file)
    notes = tuple(each for each in whole.notes if each.chapter)
    cast = tuple(each for each in whole.characters if each.npc)
    kept = replace(whole, notes=notes, characters=cast, stashes=(), encounters=())
    name = SHIPPED if file == STARTER else whole.name
    return cleaned_game(replace(kept, name=name, setting=None, follows=()))


def starter_setting() -> Publication:
    """The starter game as site staff keep it."""
    starter = load_starter()
    usual = {"name": starter.name, "listed": True}
    return Publication.objects.get_or_create(game=starter, defaults=usual)[0]


def shipped_starter() -> Publication:
    """The starter game as the app has it. The site's own starter game follows it."""
    return _sample(STARTER, listed=False)


def samples() -> list[Publication]:
    """Every other game file beside the starter's is a sample setting."""
    files = sorted(FIXTURES.glob("*.json"))
    return [_sample(file, listed=True) for file in files if file != STARTER]


def _sample(file: Path, *, listed: bool) -> Publication:
    usual = {"name": lambda: _of_sample(file).name, "listed": listed}
    return Publication.objects.get_or_create(sample=file.stem, defaults=usual)[0]


def on_offer() -> list[Edition]:
    """The latest of each listed setting: the starter, the samples, and then the rest by name."""
    first = [starter_setting(), *samples()]
    listed = Publication.objects.on_the_list().select_related("game")
    # A sample whose file has gone is no longer offered, though its page stays.
    rest = (each for each in listed if not each.sample and each not in first)
    ordered = (*first, *sorted(rest, key=lambda each: alphabetical(each.name)))
    return [latest(each) for each in ordered if each in listed]
