"""What the editors of all catalogue entries share."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.http import QueryDict

from characters.live.editor import Editor
from characters.live.page import Page
from characters.models import Ability, Anyone, Entry
from characters.storage.catalogue import Catalogue
from characters.storage.documents import Doc
from characters.web.forms import Options, RuleField, options_of
from rules.kinds import Amount, Kind, Level
from rules.parts import Ref, Rows, defaults_of, kinds_of
from rules.steps import Price

E = TypeVar("E", bound=Entry)
Pricing = dict[str, tuple[Price, Price]]  # a field's price, and the level that a price buys


def references(catalogue: Catalogue, shelf: str, keep: Iterable[Any] = ()) -> Options:
    """What can be referred to: a retired entry only if it already is."""
    stored, keep = catalogue.stored[shelf], set(keep)
    names = catalogue.names[shelf].items()
    return tuple(
        (str(pk), name) for pk, name in names if pk in keep or not stored[pk].doc["retired"]
    )


def draw_fields(
    page: Page,
    catalogue: Catalogue,
    part: type,
    doc: Doc,
    prefix: str = "",
    pricing: Pricing | None = None,
) -> None:
    """A control for each of a part's own fields."""
    kind: Kind
    for name, kind in kinds_of(part).items():
        path, value = prefix + name, doc[name]
        if isinstance(kind, Ref):
            kept = value if isinstance(value, tuple) else [value]
            page.control(
                path, kind, value, options=options_of(kind, references(catalogue, kind.to, kept))
            )
        elif isinstance(kind, Level) and not kind.null:
            price, buys = (pricing or {}).get(name, (None, None))
            page.stepper(path, kind, value, price=price, buys=buys)
        elif isinstance(kind, Amount):
            page.control(path, kind, value, empty=0 if defaults_of(part).get(name) == 0 else None)
        elif not isinstance(kind, Rows):
            page.control(path, kind, value)


class EntryEditor(Editor[E]):
    @classmethod
    def admits(cls, subject: E, user: Anyone) -> bool:
        return subject.owner_id == user.pk if subject.owner_id else subject.game.is_run_by(user)

    def draw(self, doc: Doc, before: Page | None) -> Page:
        catalogue = self.catalogue.having(self.subject, doc)
        page = Page(catalogue.rules)
        page.words("title", doc["name"])
        page.block("retired", "catalogue/retired.html", doc["retired"])
        self.draw_entry(page, doc, catalogue)
        return page

    def draw_entry(self, page: Page, doc: Doc, catalogue: Catalogue) -> None:
        raise NotImplementedError

    def chosen_ability(self, data: QueryDict) -> int:
        options = references(self.catalogue, "abilities")
        pk: int = RuleField(Ref("Ability", to="abilities"), options=options).clean(
            data.get("value")
        )
        return pk

    def act_unretire(self, doc: Doc, data: QueryDict) -> Doc:
        return doc | {"retired": False}


class AbilityEditor(EntryEditor[Ability]):
    template = "catalogue/ability.html"

    def draw_entry(self, page: Page, doc: Doc, catalogue: Catalogue) -> None:
        draw_fields(page, catalogue, Ability.part, doc)
