"""The base of every live page."""

from collections.abc import Mapping
from functools import cached_property
from hashlib import blake2b
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, cast

from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404, QueryDict
from django.urls import reverse

from characters.display.figures import Figure
from characters.live.page import Block, Page, fingerprint
from characters.models import Anyone, Change, Game, Receipt, Tracked
from characters.storage.cache import StampedCache, weight
from characters.storage.catalogue import Catalogue, catalogue_for
from characters.storage.documents import Doc
from characters.storage.drafts import D, make_draft, stamp_of
from characters.storage.frozen import Frozen
from characters.storage.recent import draft_for
from characters.storage.record import locked
from rules.parts import Rows

S = TypeVar("S", bound=Tracked)


class Drawn(NamedTuple):
    doc: Doc
    frozen_fields: Frozen
    page: Page


def _size_of(drawn: Drawn) -> int:
    return 3 * weight(drawn.doc) + 1000 * (len(drawn.page.outputs) + len(drawn.page.controls))


_DRAWN: StampedCache[Drawn] = StampedCache(_size_of)


class Editor(Generic[S, D]):
    """Draws a draft of its subject as a `Page`. A button's act "x" is the method `act_x`.

    It returns the draft to save, and writes nothing, since it runs outside the lock. One that
    changes more than its subject is the method `operation_x`, which runs under the lock, saves for
    itself and returns what to tell the user.

    `view` holds choices that change what is shown but are not saved, such as an opponent.
    """

    template: ClassVar[str]
    read_only: ClassVar[bool] = False
    in_play_view: ClassVar[bool] = False

    def __init__(self, subject: S, user: Anyone, view: Mapping[str, str] | None = None) -> None:
        self.subject = subject
        self.user = user
        self.view = view or {}
        self.message = ""  # told to the user after an act
        self.leads_to = ""  # the address that the tab goes to after an act
        self.note = ""  # the reason, for the history
        self.untracked: dict[str, Any] = {}  # columns to save beside the document
        self.receipts: list[Receipt] = []  # to save with the edit
        self._drawn: dict[str, Drawn] = {}  # its own last page, whatever the cache lets go

    @classmethod
    def open(
        cls, model: type[S], pk: int, user: Anyone, view: Mapping[str, str], *, lock: bool = False
    ) -> Self:
        """Fetches and authorises together. To lock, it needs a transaction."""
        try:
            if lock:
                subject = locked(model, pk)
            elif model is Game:
                subject = model._default_manager.get(pk=pk)
            else:
                subject = model._default_manager.select_related("game", "owner").get(pk=pk)
        except model.DoesNotExist:
            raise Http404 from None
        if not cls.admits(subject, user):
            raise Http404
        return cls(subject, user, view)

    def reopened(self, *, lock: bool = False) -> Self:
        return self.open(type(self.subject), self.subject.pk, self.user, self.view, lock=lock)

    @classmethod
    def admits(cls, subject: S, user: Anyone) -> bool:
        raise NotImplementedError

    def draw(self, draft: D, before: Page | None) -> Page:
        """`before` is the page that an edit started from."""
        raise NotImplementedError

    @property
    def game(self) -> Game:
        return cast(Game, getattr(self.subject, "game", self.subject))

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue_for(self.subject)

    @property
    def rules_url(self) -> str:
        return reverse("reference:game", args=[self.game.pk])

    @property
    def forbidden(self) -> tuple[str, ...]:
        """Fields that this user may not change."""
        return ()

    @property
    def spared(self) -> tuple[str, ...]:
        """Fields that undoing and restoring leave as they are."""
        return self.forbidden

    @property
    def unrestored(self) -> tuple[str, ...]:
        """Fields that restoring leaves as they are."""
        return self.spared

    @property
    def earliest(self) -> int:
        """The revision that undoing and restoring go no further back than."""
        return 0

    def can_undo(self, change: Change) -> bool:
        alone = change.act not in (
            Change.Act.TRANSFER,
            Change.Act.FIGHT,
            Change.Act.UPDATE,
            Change.Act.EVENT,
        )
        reached = alone and change.revision >= self.earliest
        return reached and change.field.partition(".")[0] not in self.spared

    def is_difference(self, data: QueryDict) -> bool:
        """Whether a press adds to amounts or takes from them, and so holds whatever they are."""
        return data.get("act") in (Change.Act.UNDO, Change.Act.REDO)

    def past(self) -> QuerySet[Change]:
        """The history that this user may read."""
        return self.subject.changes.all()

    @property
    def stamp(self) -> str:
        """Differs whenever the page would."""
        return blake2b(stamp_of(self.subject).encode(), digest_size=8).hexdigest()

    @property
    def activity(self) -> str:
        """For the stamp of a page that shows more of the game than its subject."""
        return self.game.activity_for(getattr(self.subject, "owner", None) or self.user)

    @property
    def frame(self) -> str:
        """Differs whenever what is drawn only on a fresh load would. A tab then loads again."""
        return fingerprint(self.framed())

    def framed(self) -> list[Any]:
        game, subject = self.game, self.subject
        shown: list[Any] = [settings.RELEASE, game.archived, game.role_of(self.user)]
        if subject is not game:  # A game's own pages follow these as they change.
            rules = self.catalogue.rules
            shown += [game.name, rules.title, rules.currency, getattr(subject, "owner_id", None)]
        return [*shown, bool(getattr(subject, "share", None))]

    def context(self) -> dict[str, Any]:
        """What the template needs besides the page, on a fresh load only."""
        return {}

    def state(self) -> dict[str, Any]:
        """What its scripts are told in every reply."""
        return {}

    def fragment(self, name: str) -> Block | None:
        """A block that is left out of the page, and fetched when it comes into view."""
        return None

    def beside(self, figure: Figure) -> Block | None:
        """What this page adds to a figure's explanation."""
        return None

    def current(self) -> tuple[D, Page]:
        """The subject as it is stored, and its page."""
        stamp = self.stamp
        if (drawn := self._drawn.get(stamp) or _DRAWN.get(self._key, stamp)) is None:
            draft: D = draft_for(self.subject)
            return draft, self.remember(draft, self.draw(draft, None))
        draft = make_draft(self.subject, drawn.doc, self.catalogue)
        draft.frozen_fields = dict(drawn.frozen_fields)
        return draft, drawn.page

    def drawn_under(self, stamp: str) -> Page | None:
        """The page that a tab with this stamp shows, if it is still kept."""
        drawn = _DRAWN.get(self._key, stamp)
        return drawn.page if drawn else None

    def reload(self) -> None:
        """After an operation."""
        self.subject = locked(type(self.subject), self.subject.pk)
        vars(self).pop("catalogue", None)

    def remember(self, draft: D, page: Page) -> Page:
        """Keeps a page, so that the next edit need not draw what it starts from."""
        stamp = self.stamp
        self._drawn = {stamp: Drawn(draft.doc, dict(draft.frozen_fields), page)}
        _DRAWN.put(self._key, stamp, self._drawn[stamp], draft.catalogue)
        return page

    @property
    def _key(self) -> Any:
        return type(self), self.subject.pk, self.user.pk, tuple(sorted(self.view.items()))

    def put(self, draft: D, path: str, value: Any) -> D:
        """What a field's new value does."""
        return draft.with_values({path: value})

    def act_remove(self, draft: D, data: QueryDict) -> D:
        name, _, key = str(data.get("value")).partition(".")
        if isinstance(self.subject.kinds().get(name), Rows) and key in draft.doc[name]:
            return draft.with_values({f"{name}.{key}": None})
        return draft


AnyEditor = Editor[Any, Any]
