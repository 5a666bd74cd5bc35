"""The settings on offer, and their latest editions. The starter and samples make their own."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from django.db import IntegrityError

from characters.models import Edition, Game, Publication
from characters.operations.editions import shared_setting, store_edition, trimmed, unsaved_edition
from characters.operations.starter import FIXTURES, STARTER, load_starter, read_sample
from characters.storage.book import stamp_of_setting
from characters.storage.editions import unpacked
from characters.storage.portraits import cleaned_game
from rules import game
from rules.digests import digest_of
from rules.editions.places import by_place
from rules.folding import alphabetical
from rules.game import Imprint

SHIPPED = "Mano a Mano’s samples"  # the starter’s file, named apart from the game made of it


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
    number = last.number + 1 if last else 1
    imprint = Imprint(id=publication.identity, edition=number, author=content.author)
    made = unsaved_edition(replace(content, setting=imprint))
    made.source_stamp = stamp
    try:
        store_edition(publication, made)
    except IntegrityError:  # Another process has just made it.
        return publication.editions.all()[0]
    return made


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
