"""The base of every live page."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar, cast

from django.http import QueryDict
from django.urls import reverse

from characters.live.page import Page
from characters.models import Anyone, Game, Tracked
from characters.storage import tables
from characters.storage.cache import StampedCache
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc, put
from characters.storage.sheets import catalogue_for
from rules.parts import Rows

S = TypeVar("S", bound=Tracked)
_DRAWN: StampedCache[tuple[Doc, Page]] = StampedCache(64)


class Editor(Generic[S]):
    """Draws a subject's document as a `Page`. A button's act "x" is the method `act_x`.

    `view` holds choices that change what is shown but are not saved, such as an opponent.
    """

    template: ClassVar[str]
    read_only: ClassVar[bool] = False

    def __init__(self, subject: S, user: Anyone, view: Mapping[str, str] | None = None) -> None:
        self.subject, self.user, self.view = subject, user, view or {}
        self.message = ""  # told to the user after an act
        self.note = ""  # the reason, for the history
        self.untracked: dict[str, Any] = {}  # columns to save beside the document

    @classmethod
    def admits(cls, subject: S, user: Anyone) -> bool:
        raise NotImplementedError

    def draw(self, doc: Doc, before: Page | None) -> Page:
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
        """Fields that this user may not change, even by undoing or restoring."""
        return ()

    @property
    def stamp(self) -> str:
        """Differs whenever the page would."""
        owner = getattr(self.subject, "owner", None)
        return self.subject.stamp + self.game.stamp + (owner.stamp if owner else "")

    def context(self) -> dict[str, Any]:
        """What the template needs besides the page, on a fresh load only."""
        return {}

    def current(self) -> tuple[Doc, Page]:
        if drawn := _DRAWN.get(self._key, self.stamp):
            return drawn
        doc = tables.read(self.subject)
        return self.remember(doc, self.draw(doc, None))

    def remember(self, doc: Doc, page: Page) -> tuple[Doc, Page]:
        """The page after one edit is the page before the next."""
        return _DRAWN.put(self._key, self.stamp, (doc, page))

    @property
    def _key(self) -> Any:
        return type(self), self.subject.pk, self.user.pk, tuple(sorted(self.view.items()))

    def put(self, doc: Doc, path: str, value: Any) -> Doc:
        return put(self.subject, doc, path, value)

    def act_remove(self, doc: Doc, data: QueryDict) -> Doc:
        name, _, key = str(data.get("value")).partition(".")
        if isinstance(self.subject.kinds().get(name), Rows) and key in doc[name]:
            return self.put(doc, f"{name}.{key}", None)
        return doc
