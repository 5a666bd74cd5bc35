"""What a chat shows of a share link. Nothing may be here that the link's own page leaves out."""

from hashlib import sha256
from typing import NamedTuple

from django.utils.text import Truncator

from characters.display.presentation import Presentation
from characters.models import Character, Template
from characters.storage.catalogue import catalogue_for
from characters.storage.recent import draft_for
from rules.emblems import emblem_of
from rules.sheet import untrained

WIDTH, HEIGHT = 1200, 630
MOST_TOLD = 160  # letters of a description


class Preview(NamedTuple):
    """All that its picture depends on."""

    name: str
    subtitle: str
    description: str
    attributes: list[tuple[str, str]]
    silhouette: str
    badge: str
    portrait_id: int | None

    @property
    def title(self) -> str:
        return f"{self.name} · {self.subtitle}"

    @property
    def figures(self) -> str:
        return ", ".join(f"{label} {text}" for label, text in self.attributes) + "."

    @property
    def version(self) -> str:
        """For the picture's address, since a chat keeps what it has once fetched."""
        return sha256(repr(self).encode()).hexdigest()[:16]


def preview_of(subject: Character | Template) -> Preview:
    if isinstance(subject, Character):
        sheet = draft_for(subject).sheet
        subtitle, description = Presentation(sheet).subtitle, sheet.character.description
    else:
        catalogue = catalogue_for(subject)
        sheet = untrained(catalogue.game, catalogue.entry("templates", subject.pk))
        subtitle = f"Species template · {sheet.rules.show_cp(sheet.cp.template.number)}"
        description = sheet.template.description
    badges = (emblem_of(sheet.game.occupation[name]) for name in sheet.character.occupations)
    return Preview(
        name=sheet.name,
        subtitle=subtitle,
        description=Truncator(" ".join(description.split())).chars(MOST_TOLD),
        attributes=[(each.label, each.text) for each in Presentation(sheet).attributes],
        silhouette=emblem_of(sheet),
        badge=next(badges, ""),
        portrait_id=subject.portrait_id,
    )
