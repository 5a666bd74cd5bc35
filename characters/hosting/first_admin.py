"""The link that makes the first admin. Only its hash is stored, so only the console has it."""

import hashlib
import secrets

from django.db.models import QuerySet

from characters.models import Setting, User

KEY = "first_admin"


def invite() -> str | None:
    """A new token in place of any earlier one, or None once there is an admin."""
    if _admin_exists():
        Setting.objects.filter(key=KEY).delete()
        return None
    token = secrets.token_urlsafe(24)
    Setting.objects.update_or_create(key=KEY, defaults={"value": _hashed(token)})
    return token


def is_open(token: str) -> bool:
    return _stored(token).exists() and not _admin_exists()


def spend(token: str) -> bool:
    """True for only one of any number of callers."""
    return bool(_stored(token).delete()[0])


def _admin_exists() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()


def _stored(token: str) -> QuerySet[Setting]:
    return Setting.objects.filter(key=KEY, value=_hashed(token))


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
