"""What stands for a character or a template: its portrait, or else its silhouette."""

from typing import NamedTuple

from django.urls import reverse

from characters.models import Character, Template


class Picture(NamedTuple):
    """With neither, it is a question mark."""

    emblem: str = ""
    portrait_url: str = ""


def picture_of(subject: Character | Template, emblem: str) -> Picture:
    """For one who may see its portrait."""
    if not subject.portrait_id:
        return Picture(emblem)
    job = "builder" if isinstance(subject, Character) else "designer"
    url = reverse(f"{job}:portrait", args=[subject.pk], query={"id": subject.portrait_id})
    return Picture(emblem, url)
