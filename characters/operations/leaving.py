"""Someone leaves a game: they take copies, and the game keeps the originals."""

from django.urls import reverse

from characters.models import Ability, Change, Character, Game, Item, Occupation, Template, User
from characters.models.entry import touch_catalogue
from characters.models.history import new_stamp
from characters.models.user import stand_in
from characters.operations.news import tell
from characters.operations.own_game import own_game_for
from characters.operations.riding import parted
from characters.storage.record import event
from rules.names import NAME_LENGTH

SUFFIX = " (my copy)"


def part_ways(game: Game, leaver: User, author: User) -> Game | None:
    """The game must be locked. Returns the leaver's own game, if they had anything to keep."""
    owned = Character.objects.filter(game=game, owner=leaver)
    characters = list(owned.select_for_update(no_key=True))
    private = [
        model.objects.filter(game=game, owner=leaver)
        for model in (Ability, Template, Occupation, Item)
    ]
    has_private, kept = any(entries.exists() for entries in private), None
    if characters or has_private:
        name = game.name[: NAME_LENGTH - len(SUFFIX)] + SUFFIX
        kept = own_game_for(characters, leaver, name, with_notes=True, source=game)

    # An owner can always see their own things, so the originals have to change hands.
    keeper = stand_in() if has_private else None
    Template.objects.filter(game=game, owner=leaver).update(share=None, offered=False)
    for entries in private:
        entries.update(owner=keeper)
    owned.update(owner=keeper, companion=False, share=None, stamp=new_stamp())
    game.stashes.filter(owner=leaver).update(owner=keeper, stamp=new_stamp())
    if keeper:
        touch_catalogue(game, keeper)
        touch_catalogue(game, leaver)

    game.memberships.filter(user=leaver).delete()
    words = f"{leaver} {'left' if leaver == author else 'was removed from'} the game"
    Change.objects.bulk_create(event(each, author, words) for each in (game, *characters))
    copies = (
        f" Your characters are copied to a game of your own. {parted(characters)}" if kept else ""
    )
    link = (
        (kept.get_absolute_url(), f"Open {kept}") if kept else (reverse("games:list"), "Your games")
    )
    tell(leaver, author, f"{author} removed you from {game}.{copies}".strip(), *link)
    return kept
