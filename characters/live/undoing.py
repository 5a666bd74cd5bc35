"""The acts that go back, and what the user is told of each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from characters.live.editor import AnyEditor
from characters.live.presses import Press, ask
from characters.models import Change, User
from characters.operations import giving
from characters.storage.checks import checked
from characters.storage.drafts import D
from characters.storage.history import Sentence, summary
from characters.storage.record import Edit, commit
from characters.storage.undo import Action, Reversal, last_action, restore, take_back
from rules.names import listed, some_of
from rules.numbers import Number, signed
from rules.ruleset import Ruleset
from rules.spelling import Refused

Act = Change.Act
MOST_NAMED = 5
UNFELT = "play.unfelt"  # a part of the wounds, which are told in full


@dataclass
class GiftFirst(Exception):
    """The last action was a gift, so undoing it changes two subjects."""

    take_back: Callable[[], str]


def undone(press: Press, stored: D) -> D:
    """For an undo or a redo."""
    editor, edit = press.editor, press.edit
    assert edit.author
    action = last_action(editor.subject, stored.doc, edit.author, edit.act, editor.can_undo)
    edit.target = action.run
    last = action.changes[-1]
    if last.revision < editor.earliest:
        raise Refused(f"There is nothing of yours to {edit.act} since it became yours to change.")
    if last.act != Act.UPDATE and _is_not_what_was_seen(press):
        ask(press.data, f"By now that would {edit.act} “{_named(action)}”.")
    if last.act == Act.TRANSFER and edit.act == Act.UNDO:
        raise GiftFirst(partial(_take_gift_back, press, stored, action))
    if action.reversal is None:
        return _leave(press, stored, action, _why_not(editor, action))

    reversal = action.reversal
    wanted = stored.with_doc(reversal.doc)
    try:
        checked(stored, wanted, going_back=True)
    except Refused as refusal:
        return _leave(press, stored, action, str(refusal))
    edit.remark = _left(reversal)
    redoing = edit.act == Act.REDO
    told = [f"{edit.remark}."] if edit.remark else []
    if reversal.taken:
        rules = None if reversal.left else editor.catalogue.rules  # A part has no known price.
        words = summary(reversal.taken, rules, backwards=redoing)
        told.insert(0, f"{'Redid' if redoing else 'Undid'}: {words}")
    editor.message = ". ".join(told)
    return wanted


def _is_not_what_was_seen(press: Press) -> bool:
    """Its author has since done more elsewhere, or the edit that it waited behind never landed."""
    if any(each.author == press.edit.author for each in press.unseen()):
        return True
    behind = press.data.get("behind")
    return bool(behind) and not press.editor.subject.changes.filter(edit=behind).exists()


def _named(action: Action) -> str:
    last = action.changes[-1]
    if last.act == Act.UPDATE:
        return f"{summary(action.changes, None)} ({last.note})" if last.field else last.label
    return last.note if last.act == Act.TRANSFER else summary(action.changes, None)


def _why_not(editor: AnyEditor, action: Action) -> str:
    last = action.changes[-1]
    if last.act == Act.FIGHT:
        return "Only its encounter can undo what happened in a fight."
    if last.act == Act.TRANSFER:
        return "Give it again instead."
    if last.act == Act.UPDATE:
        return "An update is only undone whole, from the game’s history."
    if editor.in_play and last.field and last.field != "trashed":
        # Passing it here would pass it in the builder too.
        raise Refused(f"Your last change was “{_named(action)}”. Undo that in the builder.")
    return "Undo does not reach that."


def _leave(press: Press, stored: D, action: Action, why: str) -> D:
    """The remark goes in the history, so that the next press goes on to the action before."""
    press.edit.remark = f"Left “{_named(action)}” alone"
    press.editor.message = f"{press.edit.remark}. {why} Press again for the change before it."
    return stored


def _take_gift_back(press: Press, stored: D, action: Action) -> str:
    try:
        with transaction.atomic():
            giving.take_back(press.editor.subject, action.changes[-1].edit, press.edit)
    except Refused as refusal:
        _leave(press, stored, action, str(refusal))
        commit(stored, stored, press.edit)
        return press.editor.message
    return f"Undid: {_named(action)}"


def undone_since(editor: AnyEditor, stored: D, revision: int) -> D:
    own = stored.subject.changes.filter(revision__gt=revision, author=editor.user.pk).order_by("pk")
    if not (run := list(filter(editor.can_undo, own))):
        raise Refused("There is nothing of yours to undo.")
    reversal = take_back(stored.subject, stored.doc, run)
    editor.message = f"{_left(reversal) or 'Your changes are undone'}."
    return stored.with_doc(reversal.doc)


def _left(reversal: Reversal) -> str:
    who = listed(dict.fromkeys(str(each.author or "someone") for each in reversal.left))
    what = listed(dict.fromkeys(each.label for each in reversal.left))
    if any(each.act == Act.TRANSFER for each in reversal.left):
        return f"Left {what} alone, since that has changed hands"
    if any(each.act == Act.FIGHT for each in reversal.left):
        return f"Left {what} alone, since a fight has changed that"
    if any(each.act == Act.UPDATE for each in reversal.left):
        who = "an update"
    return f"Left {what} alone, since {who} changed that later" if reversal.left else ""


def untyped(stored: D, edit: Edit) -> D:
    """Without the key presses that led up to a refused value, such as the 1 of 18."""
    typed = stored.subject.changes.filter(run=edit.run, author=edit.author, act=Act.EDIT)
    run = list(typed.order_by("pk"))
    return stored.with_doc(take_back(stored.subject, stored.doc, run).doc) if run else stored


def restored(editor: AnyEditor, stored: D, revision: int) -> D:
    assert isinstance(editor.user, User)
    if revision < editor.earliest:
        raise Refused("That is from before it was yours to change.")
    spared = set(editor.unrestored) & stored.doc.keys()
    doc, kept, passed, split, moved = restore(stored, revision, editor.user, spared)
    told = ["There was nothing to restore." if doc == stored.doc else "Restored."]
    rules = editor.catalogue.rules
    gains = [_gain(change, gain, rules) for change, gain in kept if change.field != UNFELT]
    if gains:
        told.append(f"What others gave or dealt since is kept: {listed(gains)}.")
    if moved:
        things = some_of(moved, MOST_NAMED)
        told.append(f"What has changed hands or been used in a fight stays as it is: {things}.")
    if split and doc != stored.doc:
        what = some_of(list(dict.fromkeys(each.label.lower() for each in split)), MOST_NAMED)
        told.append(f"That reverses what an update did to {what}. The rest of the update stands.")
    if passed:
        lines = [str(Sentence(each.label, each.was, each.now)) for each in passed[-MOST_NAMED:]]
        more = "; and more" if len(passed) > MOST_NAMED else ""
        told.append(f"A restore does not take these back: {'; '.join(lines)}{more}.")
    editor.message = " ".join(told)
    return stored.with_doc(doc)


def _gain(change: Change, gain: Number, rules: Ruleset) -> str:
    if change.field == "earned":
        return f"{signed(rules.cp(gain))} CP"
    return f"{change.label.lower()} {signed(gain)}"
