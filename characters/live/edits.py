"""Applies one edit from a tab: once, with its history, and telling of any collision."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, cast

from django.core.exceptions import BadRequest, ValidationError
from django.db import transaction
from django.http import QueryDict

from characters.live.editor import AnyEditor
from characters.live.page import Control, Page
from characters.live.undoing import restored, undone, undone_since, untyped
from characters.models import Anyone, Change, Receipt, Tracked, User
from characters.storage.checks import checked
from characters.storage.drafts import D
from characters.storage.record import Edit, commit
from characters.web.forms import RuleField, whole_number, widget_for
from rules.parts import Tally
from rules.spelling import Refused

Act = Change.Act
Told = dict[str, str]  # any of "error", "message" and "collision"
_ID = re.compile(r"[\w-]{1,40}", re.ASCII)


class Applied(NamedTuple):
    before: Page
    after: Page
    told: Told


def apply(editor: AnyEditor, data: QueryDict) -> Applied:
    """The editor's subject must be locked. A repeat changes nothing."""
    edit = _edit_in(editor, data)
    stored, before = editor.current()
    operation = getattr(editor, f"operation_{data.get('act')}", None)
    # An operation need not change its subject, so it may have landed and left no sign there.
    if operation or _has_moved_on(editor, data):
        answer = _answered(editor.subject, edit)
        if answer is not None:
            return Applied(before, before, answer)
    if operation:
        told = _operate(editor, partial(operation, stored, data, edit), edit)
        return Applied(before, editor.current()[1], told)

    try:
        wanted, told = _accepted(editor, stored, before, data, edit)
    except (Refused, ValidationError) as refusal:
        message = refusal.messages[0] if isinstance(refusal, ValidationError) else str(refusal)
        told = {"error": message}
        edit.remark = ""
        wanted = _after_refusal(editor, stored, before.controls.get(_path(data)), edit)

    after, changes = before, []
    if wanted.doc != stored.doc or editor.untracked or edit.remark:
        after = editor.draw(wanted, before)
        edit.note = editor.note
        edit.cp = before.total, after.total
        changes = commit(stored, wanted, edit, editor.untracked)
        editor.remember(wanted, after)
    if "error" in told or not changes:
        _keep_answer(editor.subject, edit, told)
    return Applied(before, after, told)


def _edit_in(editor: AnyEditor, data: QueryDict) -> Edit:
    assert isinstance(editor.user, User)
    edit = Edit(editor.user, str(data.get("id", "")), str(data.get("run", "")))
    edit.in_play = editor.in_play
    if not _ID.fullmatch(edit.id) or not _ID.fullmatch(edit.run or edit.id):
        raise BadRequest("An edit needs an id.")
    return edit


def _has_moved_on(editor: AnyEditor, data: QueryDict) -> bool:
    """If nothing has happened since an edit was made, neither has the edit."""
    revised = whole_number(data.get("base")) != editor.subject.revision
    return revised or data.get("seen") != editor.stamp


def _path(data: QueryDict) -> str:
    return str(data.get("field", ""))


def _accepted(
    editor: AnyEditor, stored: D, page: Page, data: QueryDict, edit: Edit
) -> tuple[D, Told]:
    rival = None
    if _path(data) in page.controls and "step" not in data:
        rival = _rival(editor.subject, edit, _path(data), whole_number(data.get("base")))
    if rival and rival.act == Act.TRANSFER:
        raise Refused(f"Some have just changed hands, which leaves {rival.now}. Type it again.")
    wanted = _allowed(editor, stored, _wanted(editor, stored, page, data, edit), edit)
    told = {"message": editor.message} if editor.message else {}
    if rival and wanted.doc != stored.doc:
        told["collision"] = _collision(rival, editor.user)
    return wanted, told


def _after_refusal(editor: AnyEditor, stored: D, control: Control | None, edit: Edit) -> D:
    """The run's earlier key presses go too. A long text that has grown too long keeps them."""
    if edit.run and control and widget_for(control.kind) != "prose":
        with suppress(Refused):
            return _allowed(editor, stored, untyped(stored, edit), edit)
    return stored


def _operate(editor: AnyEditor, operation: Callable[[], str], edit: Edit) -> Told:
    try:
        with transaction.atomic():
            told = {"message": operation()}
    except Refused as refusal:
        told = {"error": str(refusal)}
    editor.reload()
    _keep_answer(editor.subject, edit, told)
    return told


def _keep_answer(subject: Tracked, edit: Edit, told: Told) -> None:
    receipt = Receipt(key=_receipt_key(subject, edit), answer=told)
    Receipt.objects.bulk_create([receipt], ignore_conflicts=True)


def _receipt_key(subject: Tracked, edit: Edit) -> str:
    return f"{subject._meta.model_name} {subject.pk} {edit.id}"


def _answered(subject: Tracked, edit: Edit) -> Told | None:
    """An edit that came before is in the history, or has a receipt if it came to nothing."""
    if receipt := Receipt.objects.filter(key=_receipt_key(subject, edit)).first():
        return cast(Told, receipt.answer)
    return {} if subject.changes.filter(edit=edit.id).exists() else None


def _rival(subject: Tracked, edit: Edit, path: str, base: int) -> Change | None:
    """Another tab's latest change to the field, since the revision that this one saw."""
    if base == subject.revision:
        return None
    later = subject.changes.filter(field=path, revision__gt=base).select_related("author")
    return later.exclude(edit__startswith=edit.id.rpartition("-")[0] + "-").order_by("pk").last()


def _collision(rival: Change, user: Anyone) -> str:
    who = "Another of your tabs" if rival.author == user else rival.author or "Someone"
    what = f" to {rival.now}" if len(rival.now) <= 40 else ""
    return f"{who} had just changed this{what}. Yours replaced it; the other is in the history."


def _allowed(editor: AnyEditor, stored: D, wanted: D, edit: Edit) -> D:
    if any(wanted.doc[name] != stored.doc[name] for name in editor.forbidden):
        raise Refused("Only the game master can change that.")
    return checked(stored, wanted, going_back=edit.act != Act.EDIT)


def _wanted(editor: AnyEditor, stored: D, page: Page, data: QueryDict, edit: Edit) -> D:
    act = str(data.get("act", ""))
    if act in (Act.UNDO, Act.REDO):
        edit.act = act
        return undone(editor, stored, edit)
    if act == Act.RESTORE:
        edit.act = act
        return restored(editor, stored, whole_number(data.get("value")))
    if act == "undo_since":
        edit.act = Act.RESTORE
        return undone_since(editor, stored, whole_number(data.get("value")))
    if act:
        if not (method := getattr(editor, f"act_{act}", None)):
            raise Refused("That cannot be done here.")
        edit.press = act
        done: D = method(stored, data)
        return done
    path = _path(data)
    if (control := page.controls.get(path)) is None:
        raise Refused("That is no longer here; someone may have removed it.")
    if control.steps and "step" in data:
        up = data["step"] == "up"
        value = control.steps[up]
        if value is None:
            raise Refused(f"{control.label} can go no {'higher' if up else 'lower'}.")
    else:
        settings = {name: getattr(control, name) for name in ("options", "empty", "buys")}
        field = RuleField(control.kind, page.rules, kept=control.value, **settings)
        value = field.clean(data.get("value"))
    tally = isinstance(editor.subject.kinds()[path.partition(".")[0]], Tally)
    return cast(D, editor.put(stored, path, (value or None) if tally else value))
