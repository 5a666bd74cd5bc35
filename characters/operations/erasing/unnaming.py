"""Takes a person's name out of the sentences that the app has stored about them.

A name may be "a", or a character's too, so it is only replaced at a person's place in one of the
app's own sentences. What people typed is left alone. A new sentence that names a person and is
stored must be listed here, and none may be dropped while a database can hold it.
"""

import re
from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from characters.models import OWNED_OR_LISTED, Change, Game, Membership, Note, Notice, Receipt, User
from characters.models.history import new_stamp
from characters.models.user import FORMER_PLAYER, people
from characters.operations.erasing.bylines import unsign
from characters.operations.erasing.fates import games_of
from rules.names import name_key

AT_ONCE = 200  # lines rewritten under one lock
_AMONG = "(.+(, | and ))?{who}((, | and ).+)?"
_LEFT_ALONE = f"Left .+ alone, since {_AMONG} changed that later.*"
# Their author is whom they name, so these also tell what someone used to be called.
OWN_EVENTS = ("{who} (joined|left) the game", "{who} came back by a link.*")
REASONS = ("{who} is now a (game master|player)", "Handed to {who}", "Went with .+ to {who}")
EVENTS = (
    *OWN_EVENTS,
    *REASONS,
    "{who} was removed from the game",
    ".+ came back by a link, as {who}",
    "Made a link to give {who} their seat back",
    "Accepted the .+ from {who}",
)
NOTICES = (
    "{who} (left|was removed from|is back in|removed you from|made you a|changed|merged) .+",
    "{who} (handed you|handed your|deleted your character|offers the|accepted|declined) .+",
    "{who} (published edition|withdrew the setting of) .+",
    r".+ handed your .+ to {who}\.",
    r".+ is back in .+, as {who}\.",
    r".+ has a new edition \([0-9]+\) by {who}\.",
    rf"A game master of .+ It is now run by {_AMONG}\.( You now look after .+)?",
)


def _patterns(forms: Iterable[str], who: str) -> list[re.Pattern[str]]:
    return [re.compile(each.format(who=f"(?P<who>{who})")) for each in forms]


class _Rewording:
    def __init__(self, forms: Iterable[str], names: Collection[str]) -> None:
        self.patterns = _patterns(forms, "|".join(map(re.escape, names)))

    def __call__(self, words: str) -> str:
        for pattern in self.patterns:
            if found := pattern.fullmatch(words):
                before, after = words[: found.start("who")], words[found.end("who") :]
                words = before + (FORMER_PLAYER.lower() if before else FORMER_PLAYER) + after
        return words


def acquaintances(person: User, tables: Collection[int]) -> set[int]:
    """The ids of all others who are or were at these tables."""
    seated = Membership.objects.filter(game__in=tables).values_list("user", flat=True)
    been = _events(tables).exclude(author=None).values_list("author", flat=True).distinct()
    return {*seated, *been} - {person.pk}


def take_name_out(leaver: User, tables: set[int], known: set[int]) -> None:
    """Only at their `tables`, and among those `known` to them. Elsewhere it may be another's."""
    names = _names_of(leaver, tables)
    for game in Game.objects.filter(pk__in=tables):
        others = people().filter(memberships__game=game).exclude(pk=leaver.pk)
        _reword_history(game, _unshared(names, leaver, others))

    names = _unshared(names, leaver, people().filter(pk__in=known))
    _reword_undoings(leaver, names)
    # Those who know them may have copied a journal or a cover into a game of their own.
    theirs = Membership.objects.filter(user__in=known).exclude(game__in=tables)
    around = set(theirs.values_list("game", flat=True))
    namesakes = _with_namesakes(around, names)
    nearby = tables | (around - namesakes)
    # Site staff also reach strangers, through the starter game.
    readers = Q() if leaver.is_staff else Q(user__in=known) | Q(user__is_staff=True)
    _reword_notices(Notice.objects.filter(readers), namesakes, names)
    in_starter = Q(game__starter=True, character__owner__in=known)
    signed = Note.objects.filter(Q(game__in=nearby) | in_starter, by__in=names)
    signed.update(by=FORMER_PLAYER, stamp=new_stamp())
    unsign(leaver, nearby, set(map(name_key, names)))


def _with_namesakes(games: set[int], names: set[str]) -> set[int]:
    """Those where someone goes or went by one of these names."""
    called = Q(user__username__in=names) | Q(user__is_visitor=True, user__first_name__in=names)
    seats = Membership.objects.filter(called, game__in=games)
    joined = _events(games).filter(label__in=[f"{name} joined the game" for name in names])
    return {*seats.values_list("game", flat=True), *joined.values_list("object_id", flat=True)}


def _events(games: Collection[int]) -> QuerySet[Change]:
    return Change.objects.of(Game).filter(object_id__in=games)


def tables_of(person: User) -> set[int]:
    """Joining a game leaves a line in its history, by which one that they have left is found."""
    lines = Change.objects.of(Game)
    been = Game.objects.filter(pk__in=lines.filter(author=person).values("object_id"))
    games = (been, games_of(person))
    return {pk for each in games for pk in each.filter(starter=False).values_list("pk", flat=True)}


def _names_of(person: User, tables: Collection[int]) -> set[str]:
    """All that they have gone by, as an account or as a visitor."""
    names = {person.username, person.first_name}
    names |= {f"Visitor {pk}" for pk in (person.pk, *person.former_ids)}
    patterns = _patterns(OWN_EVENTS, ".+")
    own = _events(tables).filter(author=person, act=Change.Act.EVENT)
    for label in own.values_list("label", flat=True):
        names |= {found["who"] for each in patterns if (found := each.fullmatch(label))}
    return names - {"", FORMER_PLAYER}


def _unshared(names: set[str], leaver: User, others: Iterable[User]) -> set[str]:
    """A name that they gave up may be another's by now."""
    return (names - {str(each) for each in others}) | {str(leaver)}


def _reword_history(game: Game, names: set[str]) -> None:
    event, reason = _Rewording(EVENTS, names), _Rewording(REASONS, names)
    naming = Q()
    for name in names:
        naming |= Q(field="", label__contains=name) | Q(note__contains=name)
    reworded = []
    subjects: dict[Any, Any] = {
        model: model.objects.filter(game=game).values("pk") for model in OWNED_OR_LISTED
    }
    for model, ids in (subjects | {Game: [game.pk]}).items():
        lines = Change.objects.of(model).filter(naming, object_id__in=ids)
        for pk, field, label, note in lines.values_list("pk", "field", "label", "note").iterator():
            wanted = label if field else event(label), reason(note)
            if wanted != (label, note):
                reworded.append(Change(pk=pk, label=wanted[0], note=wanted[1]))
    for start in range(0, len(reworded), AT_ONCE):
        with transaction.atomic():
            Change.objects.bulk_update(reworded[start : start + AT_ONCE], ["label", "note"])


def _reword_notices(notices: QuerySet[Notice], namesakes: set[int], names: set[str]) -> None:
    reword = _Rewording(NOTICES, names)
    elsewhere = tuple(Game(pk=pk).get_absolute_url() for pk in namesakes)
    # That of a gift names only characters.
    for pk, words, link in notices.filter(character=None).values_list("pk", "words", "link"):
        if reword(words) != words and not link.startswith(elsewhere):
            Notice.objects.filter(pk=pk).update(words=reword(words))


def _reword_undoings(leaver: User, names: set[str]) -> None:
    """On whatever they have edited, since an admin needs no seat for that."""
    reword = _Rewording([_LEFT_ALONE], names)
    same = {"content_type": OuterRef("content_type"), "object_id": OuterRef("object_id")}
    edited = Exists(Change.objects.filter(author=leaver, **same))
    lines = Change.objects.filter(edited, field="", label__startswith="Left ")
    for pk, label in lines.values_list("pk", "label"):
        if reword(label) != label:
            Change.objects.filter(pk=pk).update(label=reword(label))
    undos: QuerySet[Any] = Receipt.objects.filter(answer__message__startswith="Left ")
    for key, answer in undos.values_list("key", "answer"):
        if (words := reword(answer["message"])) != answer["message"]:
            Receipt.objects.filter(key=key).update(answer=answer | {"message": words})
