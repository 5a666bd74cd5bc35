"""Where the site was last reached. A visitor's cookie opens their work under that name alone."""

from urllib.parse import urlsplit

from django.conf import settings

from characters.models import Setting, User

OWN, PLAYERS = "own_address", "players_address"


def _last(key: str) -> str:
    return Setting.objects.filter(key=key).values_list("value", flat=True).first() or ""


def _name(address: str) -> str | None:
    """Cookies take no account of the port."""
    return urlsplit(address).hostname


def last_served() -> str:
    return settings.SITE_URL or _last(OWN) or "http://127.0.0.1:8000"


def familiar_first(addresses: list[str]) -> list[str]:
    """A machine that gains an address goes on handing out the one that players know."""
    known = _name(_last(PLAYERS))
    return sorted(addresses, key=lambda each: _name(each) != known)


def note(own: str, players: list[str]) -> list[str]:
    """Remembers today's addresses. Returns a warning if visitors knew another."""
    served = {_name(each) for each in (own, *players)}
    # A start for this machine alone says nothing of where players will find it next time.
    today = {OWN: own} | ({PLAYERS: players[0]} if players else {})
    gone = {
        was: now for key, now in today.items() if (was := _last(key)) and _name(was) not in served
    }
    for key, address in today.items():
        Setting.objects.update_or_create(key=key, defaults={"value": address})
    if not User.objects.filter(is_visitor=True, is_active=True).exists():
        return []
    return [
        f"the address has changed from {was}/ to {now}/, where those without an account will "
        "not find their work. Nothing is lost: a game master gives a seat back on the game's "
        "Players tab, and the command let_in gives anyone all their work back."
        for was, now in gone.items()
    ]
