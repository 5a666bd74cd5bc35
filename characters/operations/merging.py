"""Brings a file's character or template into a stored game."""

from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction

from characters.models import Anyone, Character, Game, Template, User
from characters.operations.merge_plan import THE_FILES, Merge, plan_merge
from characters.operations.subset import needed_by
from characters.storage.catalogue import catalogue_of
from characters.storage.copier import add_characters, add_entries, overwrite_entries
from characters.storage.portraits import cleaned, with_images
from characters.storage.record import Outdated, lock_as_planned
from rules import character, game, template
from rules.beginning import without_rulings
from rules.names import listed, loose_key


def adds_for_everyone(stored: Game, user: Anyone) -> bool:
    """What staff bring into the starter game is their own, like anyone's."""
    return not stored.starter and stored.is_run_by(user)


def _having(whole: game.Game, templates: Iterable[template.Template]) -> game.Game:
    by_name = whole.template | {each.name: each for each in templates}
    return replace(whole, templates=tuple(by_name.values()))


def _comparable(ours: game.Game, theirs: Iterable[template.Template]) -> game.Game:
    """With the images of the templates that a file's pictured ones may be, such as "Elf (2)"."""
    stems = tuple(loose_key(each.name[:90]) for each in theirs if each.portrait)
    near = (each for each in ours.templates if stems and loose_key(each.name).startswith(stems))
    return _having(ours, with_images(near))


def merge_for(
    stored: Game,
    user: Anyone,
    file: game.Game,
    root: character.Character | template.Template,
    answers: dict[str, str],
    whose: str = THE_FILES,
) -> Merge:
    master = adds_for_everyone(stored, user)
    owner = user if isinstance(user, User) and not master else None
    ours = catalogue_of(stored, owner).game_with()
    needed = cleaned(needed_by(file, root).templates)
    merge = plan_merge(
        _comparable(ours, needed), _having(file, needed), root, answers, master, whose
    )
    if isinstance(root, character.Character) and isinstance(merge.root, character.Character):
        if root.rides or root.id in file.riders_of:
            merge.notes.append(f"{root.name} comes alone, without a mount or riders.")
        merge.root = replace(merge.root, id=None, rides=None, shown=False, copies=())
    if isinstance(merge.root, character.Character) and not (master or stored.starter):
        brought = without_rulings(merge.root)
        rulings = {
            "being a game master's character": merge.root.npc,
            "being in play": merge.root.in_play and not brought.in_play,
            "waivers": merge.root.waivers,
            "adjustments": merge.root.adjustments,
        }
        if dropped := [words for words, held in rulings.items() if held]:
            merge.notes.append(
                f"Left out, since only the game master grants it: {listed(dropped)}."
            )
            merge.root = brought
    return merge


def store_merge(
    stored: Game, merge: Merge, user: User, origin: str = "Imported from a file"
) -> Character | Template:
    if isinstance(merge.root, character.Character):
        merge = replace(merge, root=cleaned([merge.root])[0])
    return _store(stored, merge, user, origin)


@transaction.atomic
def _store(stored: Game, merge: Merge, user: User, origin: str) -> Character | Template:
    planned = user.stamp
    lock_as_planned(stored, stored.stamp)
    user.refresh_from_db(fields=["stamp"])
    if user.stamp != planned:
        raise Outdated
    owner = None if adds_for_everyone(stored, user) else user
    add_entries(stored, merge.added, user, owner=owner, origin=origin)
    overwrite_entries(stored, merge.overwritten, user, origin)
    if isinstance(merge.root, character.Character):
        return add_characters(stored, [merge.root], user, origin=origin)[0]
    return Template.objects.get(pk=catalogue_of(stored, owner).ids("templates")[merge.root.name])
