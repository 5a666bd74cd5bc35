"""What the site keeps about people beside their work: sessions, receipts, counts and logs."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.contrib.auth import SESSION_KEY
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from characters.accounts import attempts
from characters.models import Receipt, Tracked, User
from characters.storage.batch import in_queries
from characters.web import held, limits


def end_sessions(leavers: Collection[User]) -> None:
    ids = {str(each.pk) for each in leavers}
    sessions = Session.objects.iterator()
    _delete(
        Session.objects.all(), [s.pk for s in sessions if s.get_decoded().get(SESSION_KEY) in ids]
    )


def forget_person(leaver: User) -> None:
    for counted in ("creations", "editions"):
        limits.forget(f"{counted} {leaver.pk}")
    attempts.forget_resets(leaver.email)
    held.forget_all_of(leaver)


def forget_forms(leavers: Collection[int], known: Collection[int]) -> None:
    """A form's receipt has its cookies: a session, and a message that may name anyone nearby."""
    message = f"{CookieStorage.cookie_name}="
    own, reworded = [], []
    for receipt in Receipt.objects.filter(answer__has_key="cookies").iterator():
        answer: Any = receipt.answer
        others = [each for each in answer["cookies"] if not each.startswith(message)]
        if answer.get("user") in leavers:
            own.append(receipt.key)
        # Those of earlier releases do not say whose they are.
        elif others != answer["cookies"] and ("user" not in answer or answer["user"] in known):
            answer["cookies"] = others
            reworded.append(receipt)
    _delete(Receipt.objects.all(), own)
    for some in in_queries(reworded):
        Receipt.objects.bulk_update(some, ["answer"])


def forget_what_has_gone() -> None:
    """The receipts of edits and rolls, and the admin's log, name their subjects by id alone."""
    models = apps.get_app_config("characters").get_models()
    subjects: dict[Any, Any] = {m._meta.model_name: m for m in models if issubclass(m, Tracked)}
    subjects["roll"] = subjects["character"]
    receipts = defaultdict[Any, dict[Any, int]](dict)
    for key in Receipt.objects.values_list("key", flat=True).iterator():
        noun, _, rest = key.partition(" ")
        if noun in subjects:
            receipts[subjects[noun]][key] = int(rest.partition(" ")[0])
    for model, about in receipts.items():
        _delete(Receipt.objects.all(), _orphans(model, about))

    logged = defaultdict[Any, dict[Any, int]](dict)
    for line in LogEntry.objects.select_related("content_type").iterator():
        if line.content_type and line.object_id and (model := line.content_type.model_class()):
            logged[model][line.pk] = int(line.object_id)
    for model, about in logged.items():
        _delete(LogEntry.objects.all(), _orphans(model, about))


def _orphans(model: Any, about: dict[Any, int]) -> list[Any]:
    """The keys of the rows whose subject has gone."""
    present = set[int]()
    for ids in in_queries(list(set(about.values()))):
        present.update(model.objects.filter(pk__in=ids).values_list("pk", flat=True))
    return [key for key, pk in about.items() if pk not in present]


def _delete(rows: QuerySet[Any], keys: Sequence[Any]) -> None:
    for some in in_queries(keys):
        rows.filter(pk__in=some).delete()
