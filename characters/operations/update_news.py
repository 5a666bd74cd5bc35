"""An update, and its undoing, as one line of the game's history.

Players get no notice of it here. Each character that it changes names it (`storage/causes.py`).
"""

from collections import defaultdict
from collections.abc import Sequence

from django.urls import reverse

from characters.models import Game, Notice
from characters.operations.notices import tell_masters
from characters.storage.record import Edit
from rules.editions.lines import ADDED, CHANGED, OURS, RETIRED, Line
from rules.editions.places import list_of
from rules.game import KEYED_LISTS
from rules.names import some_of

MOST_NAMED = 5
DONE = {ADDED: "Added {}.", CHANGED: "Changed {}.", RETIRED: "Retired {}.", OURS: "Left {} alone."}


def line_address(game: Game, run: str) -> str:
    return reverse("history:game", args=[game.pk], fragment=f"update-{run}")


def record_taken(game: Game, edit: Edit, words: str, lines: Sequence[Line]) -> None:
    _record(game, edit, words, _summary(lines))
    _announce(game, edit, words, set())


def record_undone(game: Game, edit: Edit, words: str, left: list[str], kept: list[str]) -> None:
    """One who has yet to dismiss the news of the update hears of neither."""
    _record(game, edit, words, what_stays(left, kept))
    unread = Notice.objects.filter(link=line_address(game, edit.target))
    unaware = set(unread.values_list("user", flat=True))
    unread.delete()
    _announce(game, edit, words, unaware)


def what_stays(left: list[str], kept: list[str]) -> str:
    groups = {"Changed since, so left alone": left, "In use or edited, so only put away": kept}
    return " ".join(f"{why}: {some_of(names)}." for why, names in groups.items() if names)


def _summary(lines: Sequence[Line]) -> str:
    done = defaultdict[str, list[str]](list)
    for line in lines:
        name = line.name if list_of(line.place) in KEYED_LISTS else line.name.lower()
        taken = line.what == ADDED or any(each.taken for each in line.offers)
        done[line.what if taken else OURS].append(name)
    told = (
        words.format(some_of(done[what], MOST_NAMED)) for what, words in DONE.items() if done[what]
    )
    return " ".join(told) or "It changed nothing here."


def _record(game: Game, edit: Edit, words: str, note: str) -> None:
    line = edit.change(game, label=words)
    line.note = note
    line.save()


def _announce(game: Game, edit: Edit, words: str, but: set[int]) -> None:
    news = f"{edit.author or 'The site’s admin'} changed {game}: {words}."
    tell_masters(game, edit.author, news, line_address(game, edit.id), "See its history", but=but)
