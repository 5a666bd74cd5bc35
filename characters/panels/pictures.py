"""What stands for a character or a template: its portrait, or else its silhouette."""

from typing import NamedTuple

from django.urls import reverse

from characters.models import Character, Template
from characters.storage.catalogue import catalogue_for
from rules.emblems import silhouette_of


class Picture(NamedTuple):
    """With neither, it is a question mark."""

    emblem: str = ""
    portrait_url: str = ""


def picture_of(subject: Character | Template) -> Picture:
    """For one who may see its portrait. Select its `game` and `owner` with it."""
    catalogue = catalogue_for(subject)
    species = subject.template_id if isinstance(subject, Character) else subject.pk
    emblem = silhouette_of(catalogue.entry("templates", species), catalogue.game)
    if not subject.portrait_id:
        return Picture(emblem)
    job = "builder" if isinstance(subject, Character) else "designer"
    url = reverse(f"{job}:portrait", args=[subject.pk], query={"id": subject.portrait_id})
    return Picture(emblem, url)
