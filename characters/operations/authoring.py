"""A game master publishes their game's setting, or withdraws it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from characters.models import Edition, Game, Publication, User
from characters.operations.editions import (
    shared_setting,
    store_edition,
    trimmed,
    unsaved_edition,
)
from characters.operations.notices import tell, tell_masters
from characters.operations.ready_mades import Candidate, candidates
from characters.storage.editions import unpacked
from characters.storage.record import locked, record_event
from characters.workers import pool
from characters.workers.proofs import Review, mark_of, review
from rules import game
from rules.game import Imprint
from rules.names import capital
from rules.spelling import Refused

MOST_MEGABYTES = 30  # of an edition as it is stored, which every game that follows has a copy of
MOST_CREDITED, CREDIT_LENGTH = 20, 250
BARRED = "Site staff have withdrawn this setting, and only they can bring it back."
OVERTAKEN = "Someone has published or withdrawn it since this page was opened, so nothing was done."


def standing(stored: Game) -> str:
    """Differs whenever an edition is published, or the setting withdrawn or brought back."""
    editions = Edition.objects.filter(publication__game=stored)
    return str(editions.values_list("number", "publication__withdrawn").first())


@dataclass
class Proof:
    """A game's next edition as one of its game masters would publish it. It takes no lock."""

    stored: Game
    user: User

    def __post_init__(self) -> None:
        self.standing = standing(self.stored)
        found = Publication.objects.filter(game=self.stored).first()
        self.publication = found or Publication(game_id=self.stored.pk)
        self.editions = list(found.editions.all()) if found else []
        self.number = self.editions[0].number + 1 if self.editions else 1

    @cached_property
    def last(self) -> game.Game | None:
        return unpacked(self.editions[0]) if self.editions else None

    @cached_property
    def followed(self) -> list[game.Game]:
        others = self.stored.followings.exclude(identity=self.publication.identity)
        return [unpacked(each) for each in others.defer("links")]

    @cached_property
    def credits(self) -> list[str]:
        """By name alone. A setting's id is its link, which is not this author's to give away."""
        direct = [_credit(each) for each in self.followed]
        theirs = [line for each in self.followed for line in each.imprint.based_on.splitlines()]
        return [line[:CREDIT_LENGTH] for line in dict.fromkeys(direct + theirs)][:MOST_CREDITED]

    @property
    def usual_byline(self) -> str:
        """Never a username, nor the author that came with another setting's cover."""
        if self.editions:
            return self.editions[0].author
        inherited = {name for each in self.followed for name in (each.author, each.imprint.author)}
        return "" if self.stored.author in inherited else self.stored.author

    @cached_property
    def whole(self) -> game.Game:
        """All that could go, but for characters."""
        imprint = Imprint(id="", edition=self.number, based_on="\n".join(self.credits))
        return replace(shared_setting(self.stored), author="", setting=imprint)

    @cached_property
    def mark(self) -> str:
        """What a press names: it differs if anything that the page showed of the setting does."""
        return pool.run(mark_of, self.whole)

    @cached_property
    def candidates(self) -> list[Candidate]:
        return candidates(self.stored, self.user, self.whole, self.last)

    def edition(self, ticked: Collection[str], byline: str, changes: str = "") -> game.Game:
        chosen = [c.character for c in self.candidates if c.key in ticked and c.may_go]
        identity = self.publication.identity
        imprint = replace(self.whole.imprint, id=identity, author=byline, changes=changes)
        return replace(trimmed(self.whole, self.last, chosen), author=byline, setting=imprint)

    def review(self, edition: game.Game) -> Review:
        return pool.run(review, self.last, edition)


def _credit(edition: game.Game) -> str:
    byline = edition.imprint.author
    return f"{edition.name} by {byline}" if byline else edition.name


def publish(proof: Proof, edition: game.Game | None) -> str:
    """With no `edition`, the last one comes back into print. Returns what was done, in words."""
    made = edition and _packed(edition)
    stored, user, publication = proof.stored, proof.user, proof.publication
    with transaction.atomic():
        _lock(stored, user, proof.standing)
        if publication.pk:
            publication = Publication.objects.select_for_update().get(pk=publication.pk)
        if publication.barred:
            raise Refused(BARRED)
        number = proof.number if made else proof.number - 1
        if publication.withdrawn:  # They may be why it was withdrawn.
            publication.editions.filter(number__lt=number).delete()
        publication.withdrawn, publication.publisher = False, user
        publication.save()
        if made:
            store_edition(publication, made)
        words = f"edition {number} of {publication}{'' if made else ' again'}"
        _announce(stored, user, f"published {words}")
        if publication.listed:
            _tell_staff(publication, user, number)
    return f"You have published {words}."


def _packed(edition: game.Game) -> Edition:
    made = unsaved_edition(edition)
    megabytes = len(made.file) / 10**6
    if megabytes > MOST_MEGABYTES:
        raise Refused(
            f"This edition takes {megabytes:.1f} MB, and the limit is {MOST_MEGABYTES} MB. "
            "Leave out some ready-mades, or remove some portraits."
        )
    return made


@transaction.atomic
def withdraw(stored: Game, user: User, seen: str) -> None:
    """`seen` is the `standing` that its page showed. Games keep their own copies."""
    _lock(stored, user, seen)
    if Publication.objects.in_print().filter(game=stored).update(withdrawn=True):
        _announce(stored, user, f"withdrew the setting of {stored}")


def _lock(stored: Game, user: User, seen: str) -> None:
    if not locked(Game, stored.pk).is_run_by(user):
        raise Refused(f"You no longer run {stored}.")
    if standing(stored) != seen:
        raise Refused(OVERTAKEN)


def _announce(stored: Game, author: User, words: str, who: str = "") -> None:
    """In the game's history, and to its other game masters."""
    record_event(stored, author, f"{who} {words}" if who else capital(words))
    link = reverse("publishing:publish", args=[stored.pk])
    tell_masters(stored, author, f"{who or author} {words}.", link, "See its editions")


def _tell_staff(publication: Publication, user: User, number: int) -> None:
    """They listed what they had read. One notice stands for all that has come since."""
    link = publication.get_absolute_url()
    words = f"{publication}, which this site lists, has a new edition ({number}) by {user}."
    for member in User.objects.filter(is_staff=True):
        member.notices.filter(link=link).delete()
        tell(member, user, words, link, "Look it over")


def set_listed(publication: Publication, member: User, *, listed: bool) -> None:
    words = "listed {} for everyone who starts a game" if listed else "took {} off the site’s list"
    which = Publication.objects.in_print().filter(listed=not listed)
    _decide(publication, member, which, words, listed=listed)


def set_barred(publication: Publication, member: User, *, barred: bool) -> None:
    """Site staff withdraw a setting, or let it come back. Its authors choose when it does."""
    words = "withdrew the setting {}" if barred else "allowed {} to be published again"
    which = Publication.objects.filter(barred=not barred)
    withdrawn = barred or not publication.sample
    _decide(publication, member, which, words, barred=barred, withdrawn=withdrawn, listed=False)


@transaction.atomic
def _decide(
    publication: Publication, member: User, which: QuerySet[Publication], words: str, **values: bool
) -> None:
    """Nothing happens unless it is still among `which`, so a second press tells nobody twice."""
    stored = publication.game and locked(Game, publication.game.pk)
    if which.filter(pk=publication.pk).update(**values) and stored:
        _announce(stored, member, words.format(publication), "Site staff")
