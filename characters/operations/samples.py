"""How a release's sample content reaches a site's starter game, and the games made before it."""

from contextlib import suppress

from django.urls import reverse

from characters.models import Game, Publication, User
from characters.operations.notices import tell
from characters.operations.publishing import latest, shipped_starter, starter_setting
from characters.operations.starter import load_starter
from characters.operations.updates import following_of, plan, take
from characters.storage.editions import unpacked
from rules.spelling import Refused


def offer_samples() -> None:
    """Staff are told of each release's once, unless they chose not to follow the last."""
    starter, shipped = load_starter(), shipped_starter()
    known, edition = shipped.editions.first(), latest(shipped)
    if known and (known == edition or not following_of(starter, shipped.identity)):
        return
    with suppress(Refused):  # The preview will say why.
        planned = plan(starter, unpacked(edition))
        if not planned.update.lines:  # As on a new site, there is nothing to choose.
            take(planned, None)
            return
    words = f"This release has sample content for {starter}. Nothing changes unless you accept it."
    preview = reverse("following:update", args=[starter.pk, shipped.identity])
    for member in User.objects.filter(is_staff=True):
        tell(member, None, words, preview, "Preview it")


def starters_for(stored: Game) -> list[Publication]:
    """What to suggest that a game follows, unless it is set in another world.

    While the site's starter game lacks the app's newest samples, a game can take them itself.
    """
    shipped, own = shipped_starter(), starter_setting()
    followed = set(stored.followings.values_list("identity", flat=True))
    if stored.starter:
        wanted = [shipped]
    elif not stored.archived and followed <= {shipped.identity, own.identity}:
        taken = following_of(load_starter(), shipped.identity)
        wanted = [own] if taken and taken.number == latest(shipped).number else [own, shipped]
    else:
        wanted = []
    return [each for each in wanted if each.identity not in followed and not each.withdrawn]
