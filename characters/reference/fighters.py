"""Whom a learner can roll as, and against."""

from dataclasses import replace
from typing import NamedTuple

from django.http import HttpRequest

from characters.models import Character, Game
from characters.storage.catalogue import Catalogue
from characters.storage.recent import drafts_of
from characters.web.forms import whole_number
from rules import character, game
from rules.reference.sparring import fitting_foe
from rules.reference.yardstick import Yardstick
from rules.sheet import Sheet, make_sheet
from rules.spelling import Refused
from rules.suggest.aims import MELEE
from rules.suggest.builds import suggest

MOST_OWN, MOST_OFFERED = 3, 5


class Fighter(NamedTuple):
    sheet: Sheet
    pk: int | None = None
    ready_made: bool = False

    @property
    def label(self) -> str:
        """A stranger's occupation says more than their name."""
        occupations = self.sheet.character.occupations
        return occupations[0] if self.ready_made and occupations else self.sheet.name


def fighters(request: HttpRequest, stored: Game, catalogue: Catalogue) -> list[Fighter]:
    """The reader's latest characters, and then the ready-mades. One that is asked for is there."""
    seen = Character.objects.visible_to(request.user).filter(game=stored, trashed=False)
    seen = seen.select_related("game", "owner")
    players = seen.filter(npc=False)
    own = players.filter(owner=request.user.pk, owner__isnull=False).order_by("-updated")
    ready_made = players.filter(owner=None).order_by("pk")
    offered = [*own[:MOST_OWN], *ready_made[:MOST_OFFERED]][:MOST_OFFERED]
    asked = seen.filter(pk=whole_number(request.GET.get("character")))
    offered = [*(each for each in asked if each not in offered), *offered]
    drafts = drafts_of(offered)
    found = [Fighter(drafts[each.pk].sheet, each.pk, not each.owner_id) for each in offered]
    return found or [Fighter(_stand_in(catalogue))]


def _stand_in(catalogue: Catalogue) -> Sheet:
    """A fighter of the game's first species, for a game that has nobody to offer."""
    if _stand_in not in catalogue.memo:
        yardstick = Yardstick(catalogue.game_with(catalogue.assortment(private=False)))
        species = yardstick.template.name
        blank = character.Character(name=f"{species} fighter", template=species)
        try:
            built = suggest(yardstick.game, blank, MELEE).character
        except Refused:
            built = blank
        catalogue.memo[_stand_in] = make_sheet(yardstick.game, built)
    sheet: Sheet = catalogue.memo[_stand_in]
    return sheet


def foe_for(own: Sheet, world: game.Game) -> Sheet:
    """A member of one of the world's species, under the learner's rules."""
    return fitting_foe(own, Yardstick(replace(world, rules=own.rules)).game)
