"""What stands in a column. Its key is a handle such as "c12", or "p12" for that one as planned."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.urls import reverse

from characters.display.facts import Profile, item_profile, sheet_profile
from characters.display.items import item_in_brief
from characters.models import Anyone, Armor, Character, Game, Template, Weapon
from characters.panels.pictures import Picture, picture_of
from characters.storage.catalogue import Catalogue, catalogue_for
from characters.storage.drafts import CharacterDraft, load
from rules.emblems import emblem_of
from rules.plans.stages import planned
from rules.ruleset import Ruleset
from rules.sheet import Sheet, make_sheet, untrained

CHARACTER, TEMPLATE, WEAPON, ARMOR = Character.letter, Template.letter, Weapon.letter, Armor.letter
PLANNED = "p"
MODELS: dict[str, Any] = {
    CHARACTER: Character,
    PLANNED: Character,
    TEMPLATE: Template,
    WEAPON: Weapon,
    ARMOR: Armor,
}
# What can stand side by side, by the letters of its kinds.
SHEETS = CHARACTER + TEMPLATE
FAMILIES = {SHEETS: "Characters and templates", WEAPON: "Weapons", ARMOR: "Armor"}


class NotAKey(ValueError):
    pass


def seen_by(user: Anyone, letter: str) -> QuerySet[Any]:
    """A plan is as private as a character's notes."""
    things = MODELS[letter].objects
    seen: QuerySet[Any] = things.editable_by(user) if letter == PLANNED else things.visible_to(user)
    return seen.select_related("game", "owner")


def side_of(key: str, user: Anyone) -> "Side | None":
    """None if it has gone, or is not the user's to see."""
    if not re.fullmatch(f"[{''.join(MODELS)}][0-9]{{1,9}}", key):
        raise NotAKey
    subject = seen_by(user, key[0]).filter(pk=key[1:]).first()
    return Side(key[0], subject, user) if subject else None


@dataclass
class Side:
    letter: str
    subject: Character | Template | Weapon | Armor
    user: Anyone

    @property
    def key(self) -> str:
        return f"{self.letter}{self.subject.pk}"

    @property
    def family(self) -> str:
        return self.letter if self.letter in FAMILIES else SHEETS

    @property
    def game(self) -> Game:
        return self.subject.game

    @cached_property
    def catalogue(self) -> Catalogue:
        return catalogue_for(self.subject)

    @property
    def rules(self) -> Ruleset:
        return self.catalogue.rules

    @property
    def name(self) -> str:
        return f"{self.subject.name}, as planned" if self.letter == PLANNED else self.subject.name

    @property
    def what(self) -> str:
        """Under its name."""
        subject = self.subject
        if isinstance(subject, Character):
            words = [self.catalogue.name_of("templates", subject.template_id)]
            return " · ".join(words + ["in the trash"] * subject.trashed)
        words = ["Template, untrained"] if self.letter == TEMPLATE else [subject.noun.capitalize()]
        words += ["private"] * bool(subject.owner_id) + [subject.away] * subject.retired
        return " · ".join(words)

    @property
    def brief(self) -> str:
        """In a list of its own kind."""
        if self.letter not in (WEAPON, ARMOR):
            return self.what
        figures = [" ".join(each) for each in item_in_brief(self._entry, self.rules)]
        return " · ".join(figures + ["private"] * bool(self.subject.owner_id))

    @property
    def picture(self) -> Picture:
        if isinstance(self.subject, Character | Template):
            return picture_of(self.subject)
        return Picture(emblem_of(self._entry))

    @property
    def url(self) -> str:
        subject = self.subject
        if MODELS[self.letter].objects.editable_by(self.user).filter(pk=subject.pk).exists():
            return subject.get_absolute_url()
        if isinstance(subject, Character | Template):
            job = "designer" if self.letter == TEMPLATE else "builder"
            return reverse(f"{job}:sheet", args=[subject.pk])
        if subject.owner_id:
            return reverse("catalogue:offered", args=[subject.listed_in, subject.pk])
        where = self.game.pk, subject.listed_in
        return reverse("catalogue:list", args=where, query={"q": subject.name})

    @property
    def _entry(self) -> Any:
        return self.catalogue.entry(MODELS[self.letter].shelf, self.subject.pk)

    @cached_property
    def sheet(self) -> Sheet:
        if not isinstance(self.subject, Character):
            return untrained(self.catalogue.game, self._entry)
        draft = self._draft
        if self.letter == PLANNED:
            return make_sheet(draft.game, planned(draft.game, draft.frozen))
        return draft.sheet

    @cached_property
    def _draft(self) -> CharacterDraft:
        assert isinstance(self.subject, Character)
        return load([self.subject])[0]

    @property
    def has_plan(self) -> bool:
        return bool(self._draft.alone.plan)

    def profile(self, beside: "Side") -> Profile:
        if self.letter in (WEAPON, ARMOR):
            return item_profile(self._entry, self.catalogue.game)
        unequal = self.rules.turn != beside.rules.turn
        return sheet_profile(self.sheet, person=self.letter != TEMPLATE, by_the_second=unequal)
