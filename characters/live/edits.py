"""Applies one edit from a tab: once, with its history, and telling of any collision."""

import re
from typing import NamedTuple, cast

from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Q
from django.http import QueryDict

from characters.live.editor import AnyEditor
from characters.live.page import Page
from characters.models import Change, User
from characters.storage.checks import checked
from characters.storage.documents import differences
from characters.storage.drafts import D
from characters.storage.history import summary
from characters.storage.record import Edit, commit
from characters.storage.undo import as_of, undo
from characters.web.forms import RuleField, whole_number
from rules.parts import Tally
from rules.spelling import Refused

Act = Change.Act
_ID = re.compile(r"[\w-]{1,40}", re.ASCII)


class Outcome(NamedTuple):
    before: Page
    after: Page
    told: dict[str, str]  # any of "error", "message" and "collision"


def apply(editor: AnyEditor, data: QueryDict) -> Outcome:
    """The editor's subject must be locked. A refused edit changes nothing."""
    assert isinstance(editor.user, User)
    edit = Edit(editor.user, str(data.get("id", "")), str(data.get("run", "")))
    if not _ID.fullmatch(edit.id) or not _ID.fullmatch(edit.run or edit.id):
        raise BadRequest("An edit needs an id.")
    subject, (stored, before) = editor.subject, editor.current()
    rivals = _since(editor, edit, data)
    if any(change.edit == edit.id for change in rivals):
        return Outcome(before, before, {})
    try:
        wanted = _wanted(editor, stored, before, data, edit)
        forbidden = (name for name in editor.forbidden if wanted.doc[name] != stored.doc[name])
        if put_back := {name: stored.doc[name] for name in forbidden}:
            if edit.act == Act.EDIT:
                raise Refused("Only the game master can change that.")
            wanted = wanted.with_values(put_back)
        wanted = checked(stored, wanted)
    except (Refused, ValidationError) as refusal:
        message = refusal.messages[0] if isinstance(refusal, ValidationError) else str(refusal)
        return Outcome(before, before, {"error": message})
    after = before
    if wanted.doc != stored.doc or editor.untracked:
        after = editor.draw(wanted, before)
        edit.note, edit.cp = editor.note, (before.total, after.total)
        commit(stored, wanted, edit, editor.untracked)
        editor.remember(wanted, after)
    told = {"message": editor.message} if editor.message else {}
    if rivals and "step" not in data and next(differences(subject, stored.doc, wanted.doc), None):
        told["collision"] = _collision(rivals[-1], editor.user)
    return Outcome(before, after, told)


def _since(editor: AnyEditor, edit: Edit, data: QueryDict) -> list[Change]:
    """Changes since the revision that the tab saw: this edit's own, or other tabs' to its field."""
    if (base := whole_number(data.get("base"))) >= editor.subject.revision:
        return []
    field, same = str(data.get("field", "")), Q(edit=edit.id)
    if field in editor.current()[1].controls:
        same |= Q(field=field) & ~Q(edit__startswith=edit.id.rpartition("-")[0] + "-")
    later = editor.subject.changes.filter(same, revision__gt=base)
    return list(later.select_related("author").order_by("pk"))


def _collision(rival: Change, user: User) -> str:
    who = "Another of your tabs" if rival.author == user else rival.author or "Someone"
    what = f" to {rival.now}" if len(rival.now) <= 40 else ""
    return f"{who} had just changed this{what}. Yours replaced it; the other is in the history."


def _wanted(editor: AnyEditor, stored: D, page: Page, data: QueryDict, edit: Edit) -> D:
    act = str(data.get("act", ""))
    if act in (Act.UNDO, Act.REDO):
        assert edit.author
        undoing = undo(editor.subject, stored.doc, edit.author, act, editor.forbidden)
        edit.act, edit.target = act, undoing.target
        words = summary(undoing.changes, page.rules, backwards=act == Act.REDO)
        editor.message = f"{'Undid' if act == Act.UNDO else 'Redid'}: {words}"
        return stored.with_doc(undoing.doc)
    if act == Act.RESTORE:
        edit.act = act
        return as_of(stored, whole_number(data.get("value")))
    if act:
        if not (method := getattr(editor, f"act_{act}", None)):
            raise Refused("That cannot be done here.")
        done: D = method(stored, data)
        return done
    path = str(data.get("field", ""))
    if (control := page.controls.get(path)) is None:
        raise Refused("That is no longer here; someone may have removed it.")
    if control.steps and "step" in data:
        value = control.steps[data["step"] == "up"]
        if value is None:
            raise Refused(
                f"{control.label} can go no {'higher' if data['step'] == 'up' else 'lower'}."
            )
    else:
        settings = {name: getattr(control, name) for name in ("options", "empty", "buys")}
        field = RuleField(control.kind, page.rules, kept=control.value, **settings)
        value = field.clean(data.get("value"))
    tally = isinstance(editor.subject.kinds()[path.partition(".")[0]], Tally)
    return cast(D, editor.put(stored, path, (value or None) if tally else value))
