"""A share link is a secret token. Whoever has it may read, and nobody can guess it."""

import secrets
from typing import Any

from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse

from characters.models import Character, Template, User
from characters.panels.previews import HEIGHT, WIDTH, preview_of
from characters.storage.record import locked, record_event
from characters.web.access import link_to

Shareable = Character | Template


def noun_for(subject: Shareable) -> str:
    return "template" if isinstance(subject, Template) else "character"


def shared_path(subject: Shareable) -> str:
    return reverse(f"sharing:shared_{noun_for(subject)}", args=[subject.share])


def in_a_chat(request: HttpRequest, subject: Shareable) -> dict[str, Any]:
    """For a page's context: the link, and the preview that a chat makes of it."""
    preview = preview_of(subject)
    address = reverse(f"printing:{noun_for(subject)}_preview", args=[subject.share])
    path = f"{address}?v={preview.version}"
    return {
        "link": link_to(request, shared_path(subject)),
        "preview": preview,
        "picture": {"path": path, "link": link_to(request, path), "width": WIDTH, "height": HEIGHT},
    }


@transaction.atomic
def set_shared(subject: Shareable, author: User, *, shared: bool) -> None:
    """Asking twice changes nothing. A link that was revoked never comes back."""
    fresh = locked(type(subject), subject.pk)
    if bool(fresh.share) != shared:
        fresh.share = secrets.token_urlsafe(18) if shared else None
        fresh.save(update_fields=["share"])
        record_event(fresh, author, "Share link turned on" if shared else "Share link revoked")
    subject.share = fresh.share
