"""Where a reader's copy goes: beside the original if it can, else into a game of their own."""

from dataclasses import replace

from django.db import transaction

from characters.models import Character, Game, Template, User
from characters.operations.entries import make_entry
from characters.operations.own_game import own_game_for, private_names
from characters.operations.riding import parted
from characters.operations.subset import needed_by
from characters.storage.catalogue import catalogue_for
from characters.storage.copier import add_characters, add_game
from characters.storage.sheets import sheets_to_hand_out
from rules.beginning import without_rulings
from rules.names import NAME_LENGTH
from rules.parts import Part
from rules.references import references_in

ORIGIN = "Copied from a share link"


def copy_character(
    original: Character, user: User, origin: str = ORIGIN, name: str = "", with_notes: bool = False
) -> Character:
    (sheet,) = sheets_to_hand_out([original], [original.pk] if with_notes else [])
    game, frozen = original.game, replace(sheet.character, name=name or original.name)
    if not _fits_beside(original, frozen, user):
        return own_game_for([original], user, _game_name(original), with_notes).characters.get()
    if not (game.starter or game.is_run_by(user)):
        frozen = without_rulings(frozen)
    return add_characters(game, [frozen], user, origin=origin)[0]


@transaction.atomic
def copy_template(original: Template, user: User) -> Template:
    catalogue, game = catalogue_for(original), original.game
    frozen = catalogue.entry("templates", original.pk)
    if _fits_beside(original, frozen, user):
        private = game.starter or original.owner_id is not None
        return Template.objects.get(pk=make_entry(game, frozen, user, ORIGIN, private=private).pk)
    # With the game's other abilities, or no character could be built from it.
    needed = needed_by(catalogue.game, frozen)
    unused = private_names(catalogue, "abilities") - needed.ability.keys()
    abilities = tuple(each for each in catalogue.game.abilities if each.name not in unused)
    needed = replace(needed, name=_game_name(original), abilities=abilities)
    return Template.objects.get(game=add_game(needed, user, origin=ORIGIN))


def whereabouts(copy: Character | Template, original: Character | Template) -> str:
    words = f"This is your own copy. It is in “{copy.game}”"
    alone = parted([original]) if isinstance(original, Character) else ""
    if copy.game_id == original.game_id:
        return f"{words}. {alone}".strip()
    why = "The original’s game is archived. " if original.game.archived else ""
    return f"{why}{words}, a new game of yours with what it needs. {alone}".strip()


def _game_name(original: Character | Template) -> str:
    ending = "’s game"
    return original.name[: NAME_LENGTH - len(ending)].rstrip() + ending


def _fits_beside(original: Character | Template, frozen: Part, user: User) -> bool:
    """The user can build in its game, and it needs nothing that is private to someone else."""
    if not Game.objects.visible_to(user).filter(pk=original.game_id, archived=False).exists():
        return False
    if original.owner_id == user.pk:
        return True
    catalogue = catalogue_for(original)
    needed = references_in(frozen)
    private = {shelf: private_names(catalogue, shelf) for shelf in {shelf for shelf, _ in needed}}
    return not any(name in private[shelf] for shelf, name in needed)
