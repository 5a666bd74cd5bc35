"""Telling someone what another did, where no sheet of theirs would show it."""

from characters.models import Character, News, User

MOST_KEPT = 20


def tell(
    user: User | None,
    author: User,
    words: str,
    link: str,
    link_words: str,
    about: Character | None = None,
) -> None:
    """Nobody is told of their own doing."""
    if user and user != author and user.is_active:
        News.objects.create(user=user, words=words, link=link, link_words=link_words, about=about)
        oldest = list(user.news.order_by("-pk").values_list("pk", flat=True)[MOST_KEPT:])
        user.news.filter(pk__in=oldest).delete()
