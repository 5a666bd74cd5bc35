"""The one way in which a person is deleted: by themselves, by an admin, or for being long gone."""

from collections.abc import Mapping
from contextlib import suppress
from functools import reduce
from operator import or_

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from characters.accounts import traces
from characters.models import OWNED_OR_LISTED, Change, Game, Step, Transfer, User
from characters.models.user import stand_in, stand_ins
from characters.operations.erasing.fates import games_of
from characters.operations.erasing.unnaming import acquaintances, tables_of, take_name_out
from characters.operations.erasing.work import erase_from
from characters.storage import cache
from characters.workers import progress
from rules.spelling import Refused

AUTHORED = (Change, Step, Transfer)
AT_ONCE = 2000  # lines of history given another author under one lock
LAST_ADMIN = "This is the site’s only admin. Make someone else an admin first."


def obstacle(leaver: User) -> str:
    """Why they cannot be erased, if they cannot."""
    admins = User.objects.filter(is_superuser=True, is_active=True)
    return LAST_ADMIN if list(admins[:2]) == [leaver] else ""


def erase(*leavers: User, heirs: Mapping[int, int] | None = None) -> None:
    """`heirs` has, by a game's id, that of the player who is to run it if nobody else would.

    It holds no lock for long, and the account goes last. So if it is cut short, or runs twice,
    the second run does what is left.
    """
    for leaver in leavers:
        _step_down(leaver)
    keepers = set(stand_ins().filter(_in_use()).values_list("pk", flat=True))
    known = set[int]()
    for leaver in User.objects.filter(pk__in=[each.pk for each in leavers]):
        tables = tables_of(leaver)
        near = acquaintances(leaver, tables)
        known |= near
        keeper = stand_in()
        keepers.add(keeper.pk)
        progress.report("Taking the name out")
        take_name_out(leaver, tables, near)
        _erase_work(leaver, keeper, heirs or {})
        with transaction.atomic():
            if User.objects.select_for_update().filter(pk=leaver.pk):
                _erase_work(leaver, keeper, heirs or {})  # What a request in flight has added.
                User.objects.filter(pk=leaver.pk).delete()
        traces.forget_person(leaver)
    progress.report("Tidying up")
    traces.end_sessions(leavers)  # Not before: a visitor has no other way back, to finish.
    stand_ins().filter(~_in_use(), pk__in=keepers).delete()
    traces.forget_forms({pk for each in leavers for pk in (each.pk, *each.former_ids)}, known)
    traces.forget_what_has_gone()
    cache.forget_all()


@transaction.atomic
def _step_down(leaver: User) -> None:
    """At once, or two admins who leave together would each count on the other."""
    list(User.objects.select_for_update().filter(is_superuser=True).order_by("pk"))
    if refusal := obstacle(leaver):
        raise Refused(refusal)
    User.objects.filter(pk=leaver.pk).update(is_superuser=False)


def _erase_work(leaver: User, keeper: User, heirs: Mapping[int, int]) -> None:
    published = Game.objects.filter(publication__publisher=leaver, publication__withdrawn=False)
    for game in {*games_of(leaver), *published}:
        with suppress(Game.DoesNotExist):  # A second press has got there first.
            erase_from(game, leaver, keeper, heirs.get(game.pk))
    # Undo, and the news of what others did, tell one author from another.
    for model in AUTHORED:
        theirs: QuerySet[Change | Step | Transfer] = model.objects.filter(author=leaver)
        while model.objects.filter(pk__in=theirs.values("pk")[:AT_ONCE]).update(author=keeper):
            pass


def _in_use() -> Q:
    """Of a stand-in."""
    uses = [model.objects.filter(author=OuterRef("pk")) for model in AUTHORED]
    uses += [model.objects.filter(owner=OuterRef("pk")) for model in OWNED_OR_LISTED]
    return reduce(or_, (Q(Exists(each)) for each in uses))
