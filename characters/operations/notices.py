"""Telling someone what another did."""

from characters.models import Character, Transfer, User

MOST_KEPT = 20


def tell(
    user: User | None,
    author: User,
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
