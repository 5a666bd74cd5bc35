"""What a chat shows of a share link. Nothing may be here that the link's own page leaves out."""

from hashlib import sha256
from typing import NamedTuple

from django.utils.text import Truncator

from characters.models import Character, Template
from characters.panels.cards import bare_cards, template_cards
from rules.emblems import badge_of, emblem_of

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
    """Anyone with the link may ask for it, so a character's equipment is not read."""
    if isinstance(subject, Character):
        [card] = bare_cards([subject])
        subtitle, description = card.shown.subtitle, card.shown.sheet.character.description
    else:
        [card] = template_cards([subject])
        subtitle = f"Species template · {card.cp}"
        description = card.shown.sheet.template.description
    return Preview(
        name=card.shown.name,
        subtitle=subtitle,
        description=Truncator(" ".join(description.split())).chars(MOST_TOLD),
        attributes=[(each.label, each.text) for each in card.shown.attributes],
        silhouette=emblem_of(card.shown.sheet),
        badge=badge_of(card.shown.sheet),
        portrait_id=subject.portrait_id,
    )
