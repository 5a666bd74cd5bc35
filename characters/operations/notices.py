"""Telling someone what another did."""

from collections.abc import Collection

from characters.models import Character, Game, Transfer, User

MOST_KEPT = 20


def tell(
    user: User | None,
    author: User | None,
    words: str,
    link: str,
    link_words: str,
    **gift: Character | Transfer,
) -> None:
    """Nobody is told of their own doing. A gift has its `character` and its `transfer`."""
    if user and user != author and user.is_active:
        user.notices.create(words=words, link=link, link_words=link_words, **gift)
        oldest = user.notices.order_by("-pk").values("pk")[MOST_KEPT:]
        user.notices.filter(pk__in=oldest).delete()


def tell_masters(
    game: Game,
    author: User | None,
    words: str,
    link: str = "",
    link_words: str = "Open the game",
    *,
    but: Collection[int] = (),
) -> None:
    for master in game.game_masters():
        if master.pk not in but:
            tell(master, author, words, link or game.get_absolute_url(), link_words)


def tell_admins(words: str) -> None:
    """Of a fault in the site itself. It is said once, until they dismiss it."""
    for admin in User.objects.filter(is_superuser=True, is_active=True):
        if not admin.notices.filter(words=words).exists():
            admin.notices.create(words=words, link="", link_words="")
