"""Applies one press from a tab, once. It is worked out first, and takes the lock only to save."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, cast

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import QueryDict

from characters.live import undoing
from characters.live.editor import AnyEditor
from characters.live.naming import question_name
from characters.live.page import Page
from characters.live.presses import Held, Press
from characters.models import Change, Receipt
from characters.storage.checks import checked
from characters.storage.drafts import D
from characters.storage.recent import draft_for
from characters.storage.record import commit
from characters.web.forms import RuleField, whole_number, widget_for
from characters.web.limits import TooFast
from rules.parts import Tally
from rules.spelling import Refused

Act = Change.Act
Told = dict[str, Any]  # a "message", or an "error" and perhaps its "question"
QUICK = 0.5  # seconds of work


class Applied(NamedTuple):
    editor: AnyEditor  # of the subject as it is now
    told: Told


class _Overtaken(Exception):
    """Something else was saved while the press was being worked out."""


def apply(editor: AnyEditor, data: QueryDict) -> Applied:
    """A repeat changes nothing."""
    began = time.thread_time()
    with suppress(_Overtaken):
        return _attempt(editor, data)
    # Under the lock nothing can overtake it, but only what is quick may keep others waiting.
    if time.thread_time() - began > QUICK:
        raise TooFast("Too much is being saved here at once.", 1)
    with transaction.atomic():
        return _attempt(editor.reopened(lock=True), data)


def _attempt(editor: AnyEditor, data: QueryDict) -> Applied:
    try:
        if _operation(editor, data):
            return _operated(editor, data)
        return _edited(Press(editor, data))
    except Held as held:
        told = {"error": held.question["words"], "question": held.question}
        return Applied(editor.reopened(), told)


def _operation(editor: AnyEditor, data: QueryDict) -> Callable[..., str] | None:
    return getattr(editor, f"operation_{data.get('act')}", None)


@transaction.atomic
def _operated(editor: AnyEditor, data: QueryDict) -> Applied:
    editor = editor.reopened(lock=True)
    press = Press(editor, data)
    # An operation need not change its subject, so it may have landed and left no sign there.
    if (answer := _answered(press)) is not None:
        return Applied(editor, answer)
    press.ask_if_forgotten()
    if (operation := _operation(editor, data)) is None:
        raise _Overtaken
    return _operate(press, lambda: operation(draft_for(editor.subject), data, press.edit))


def _operate(press: Press, operation: Callable[[], str]) -> Applied:
    editor = press.editor
    unseen = press.unseen()
    try:
        with transaction.atomic():
            told = {"message": operation()}
            if unseen:
                made = editor.subject.changes.filter(edit=press.edit.id)
                press.ask_before_replacing(unseen, list(made))
    except Refused as refusal:
        told = {"error": str(refusal)}
    editor.reload()
    Receipt.objects.bulk_create([_receipt(press, told)], ignore_conflicts=True)
    return Applied(editor, told)


def _edited(press: Press) -> Applied:
    editor, edit = press.editor, press.edit
    stamp = editor.stamp
    # If nothing has happened since an edit was made, neither has the edit.
    moved_on = press.base != editor.subject.revision or press.data.get("seen") != stamp
    if moved_on and (answer := _answered(press)) is not None:
        return Applied(editor, answer)
    press.ask_if_forgotten()

    stored, before = editor.current()
    try:
        wanted = _allowed(press, stored, _wanted(press, stored, before))
        told = {"message": editor.message} if editor.message else {}
        if editor.leads_to:
            told["go"] = editor.leads_to
    except undoing.GiftFirst as gift:
        with transaction.atomic():
            _lock(editor, stamp)
            return _operate(press, gift.take_back)
    except (Refused, ValidationError) as refusal:
        message = refusal.messages[0] if isinstance(refusal, ValidationError) else str(refusal)
        told = {"error": message}
        edit.remark = ""
        wanted = _after_refusal(press, stored, before)

    after = None
    if wanted.doc != stored.doc or editor.untracked or edit.remark:
        after = editor.draw(wanted, before)
        edit.note = editor.note
        edit.cp = before.total, after.total
    _save(press, stamp, stored, wanted, told)
    if after:
        editor.remember(wanted, after)
    return Applied(editor, told)


@transaction.atomic
def _save(press: Press, stamp: str, stored: D, wanted: D, told: Told) -> None:
    editor = press.editor
    _lock(editor, stamp)
    try:
        checked(stored, wanted, going_back=True)  # A mount, say, is not under this stamp.
    except Refused:
        raise _Overtaken from None
    unseen = [] if "error" in told else press.unseen()
    changes = commit(stored, wanted, press.edit, editor.untracked)
    press.ask_before_replacing(unseen, changes)
    answer = [_receipt(press, told)] if "error" in told or not changes else []
    Receipt.objects.bulk_create([*editor.receipts, *answer], ignore_conflicts=True)


def _lock(editor: AnyEditor, stamp: str) -> None:
    if editor.reopened(lock=True).stamp != stamp:
        raise _Overtaken


def _receipt(press: Press, told: Told | None = None) -> Receipt:
    subject = press.editor.subject
    return Receipt(key=f"{subject._meta.model_name} {subject.pk} {press.edit.id}", answer=told)


def _answered(press: Press) -> Told | None:
    """An edit that came before is in the history, or has a receipt if it came to nothing."""
    if receipt := Receipt.objects.filter(key=_receipt(press).key).first():
        return cast(Told, receipt.answer)
    landed = press.editor.subject.changes.filter(edit=press.edit.id).exists()
    return {} if landed or press.is_superseded() else None


def _after_refusal(press: Press, stored: D, page: Page) -> D:
    """The run's earlier key presses go too. A long text that has grown too long keeps them."""
    control = page.controls.get(press.path)
    if press.edit.run and control and widget_for(control.kind) != "prose":
        with suppress(Refused):
            return _allowed(press, stored, undoing.untyped(stored, press.edit))
    return stored


def _allowed(press: Press, stored: D, wanted: D) -> D:
    if any(wanted.doc[name] != stored.doc[name] for name in press.editor.forbidden):
        raise Refused("Only the game master can change that.")
    return checked(stored, wanted, going_back=press.edit.act != Act.EDIT)


def _wanted(press: Press, stored: D, page: Page) -> D:
    editor, act, edit = press.editor, press.act, press.edit
    if not act:
        return _with_value(press, stored, page)
    if act in (Act.UNDO, Act.REDO):
        edit.act = act
        return undoing.undone(press, stored)
    if act == Act.RESTORE:
        edit.act = act
        return undoing.restored(press, stored, whole_number(press.data.get("value")))
    if act == "undo_since":
        edit.act = Act.RESTORE
        return undoing.undone_since(press, stored, whole_number(press.data.get("value")))
    if not (method := getattr(editor, f"act_{act}", None)):
        raise Refused("That cannot be done here.")
    edit.press = act
    done: D = method(stored, press.data)
    return done


def _with_value(press: Press, stored: D, page: Page) -> D:
    editor, path, data = press.editor, press.path, press.data
    if "discarded" in data:
        raise Refused("That was discarded.")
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
    if path == "name":
        question_name(press, str(value))
    tally = isinstance(editor.subject.kinds()[path.partition(".")[0]], Tally)
    return cast(D, editor.put(stored, path, (value or None) if tally else value))
