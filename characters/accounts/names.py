"""Names that differ only by letter case are one name."""

from characters.models import User
from rules.names import name_key


def account_named(name: str) -> User | None:
    accounts = User.objects.filter(is_visitor=False)
    if exact := accounts.filter(username=name).first():
        return exact
    # Compared here, since SQLite knows the case of ASCII letters only.
    key = name_key(name)
    names = accounts.order_by("pk").values_list("pk", "username")
    return accounts.filter(pk=next((pk for pk, n in names if name_key(n) == key), 0)).first()
