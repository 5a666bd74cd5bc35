"""An encounter as one person may see it."""

from functools import cached_property

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from characters.display.log import MASTER, Reader
from characters.live.editor import Editor
from characters.models import Anyone, Character, Encounter, Step, Template
from characters.panels.pictures import Picture, picture_of
from characters.storage.drafts import Draft
from characters.storage.fights import StoredFight
from rules import campaign
from rules.emblems import emblem_of
from rules.fight.encounter.table import Participant

EncounterDraft = Draft[campaign.Encounter]
NAME_KEPT = 90  # letters of a long name that a numbered copy is sure to keep


class EncounterViewer(Editor[Encounter, EncounterDraft]):
    @classmethod
    def admits(cls, subject: Encounter, user: Anyone) -> bool:
        return subject.is_visible_to(user)

    @cached_property
    def runs(self) -> bool:
        return self.subject.is_run_by(self.user)

    @property
    def stamp(self) -> str:
        return super().stamp + self.activity

    @cached_property
    def stored(self) -> StoredFight:
        return StoredFight(self.subject)

    def reload(self) -> None:
        super().reload()
        for name in ("stored", "reader", "pictures", "moment", "actor"):
            vars(self).pop(name, None)

    @cached_property
    def reader(self) -> Reader:
        """A player reads the numbers of their own, and of allies whose sheets are open."""
        if self.runs:
            return MASTER
        rows = [row for row in self.stored.rows.values() if row.character and not row.is_copy]
        own = {row.key for row in rows if row.character and row.character.owner_id == self.user.pk}
        allies = {
            row.character_id or 0: row.key
            for row in rows
            if row.side == campaign.PARTY and not row.hidden
        }
        readable = Character.objects.visible_to(self.user).filter(pk__in=allies)
        return Reader(
            False, own, own | {allies[pk] for pk in readable.values_list("pk", flat=True)}
        )

    def plays(self, one: Participant) -> bool:
        return self.runs or one.key in self.reader.own

    def sees(self, one: Participant) -> bool:
        return self.plays(one) or not one.hidden

    def knows(self, one: Participant) -> bool:
        return self.runs or one.key in self.reader.known

    @cached_property
    def pictures(self) -> dict[str, Picture]:
        """By key. Anyone can see a shape, but a portrait belongs to the sheet."""
        builds = [row.build for row in self.stored.rows.values() if row.build.portrait_id]
        readable: set[Character | Template] = set()
        for model in (Character, Template):
            ids = [each.pk for each in builds if isinstance(each, model)]
            readable.update(model.objects.visible_to(self.user).filter(pk__in=ids) if ids else ())
        pictures = {}
        for one in self.stored.fight.order:
            build = self.stored.rows[one.key].build
            if not self.runs and self.is_disguised(one):
                pictures[one.key] = Picture()
            elif build in readable:
                pictures[one.key] = picture_of(build)
            else:
                pictures[one.key] = Picture(emblem_of(one.who.built))
        return pictures

    def is_disguised(self, one: Participant) -> bool:
        """A copy whose name no longer says what it is a copy of."""
        return not one.name.startswith(self.stored.rows[one.key].build.name[:NAME_KEPT])

    @property
    def steps(self) -> QuerySet[Step]:
        """Those with something to tell, the newest first."""
        told = self.subject.steps.filter(told=True).defer("before").order_by("-number")
        return told if self.runs else told.filter(public=True)

    @cached_property
    def moment(self) -> str:
        """Names the turn, which a press must too. It does not tell whose turn that is."""
        fight = self.stored.fight
        turn = f"{self.subject.pk} {self.subject.phase} {fight.active and fight.active.key}"
        return f"{fight.round}.{salted_hmac('moment', turn).hexdigest()[:8]}"

    @cached_property
    def actor(self) -> Participant | None:
        """Whose actions are open: who was chosen, or whose turn it is, or one's own."""
        if self.subject.phase == Encounter.Phase.OVER:
            return None
        fight = self.stored.fight
        likely = (fight.find(self.view.get("who", "")), fight.active, *fight.order)
        return next((one for one in likely if one and self.plays(one)), None)
