"""The acts that go back, and what the user is told of each."""

from characters.live.editor import AnyEditor
from characters.models import Change, User
from characters.storage.checks import checked
from characters.storage.drafts import D
from characters.storage.history import Sentence, summary
from characters.storage.record import Edit
from characters.storage.undo import Reversal, restore, take_back, undo
from rules.names import listed, some_of
from rules.numbers import Number, signed
from rules.ruleset import Ruleset
from rules.spelling import Refused

Act = Change.Act
MOST_NAMED = 5
UNFELT = "play.unfelt"  # a part of the wounds, which are told in full


def undone(editor: AnyEditor, stored: D, edit: Edit) -> D:
    """For an undo or a redo."""
    assert edit.author
    edit.target, reversal = undo(editor.subject, stored.doc, edit.author, edit.act, editor.can_undo)
    # Kept in the history, so that the next press goes on to the change before this one.
    edit.remark = _left(reversal)
    if obstacle := _obstacle(stored, stored.with_doc(reversal.doc)):
        edit.remark = f"Left “{summary(reversal.taken, None)}” alone"
        editor.message = f"{edit.remark}. {obstacle}"
        return stored
    redoing = edit.act == Act.REDO
    told = [f"{edit.remark}."] if edit.remark else []
    if reversal.taken:
        rules = None if reversal.left else editor.catalogue.rules  # A part has no known price.
        words = summary(reversal.taken, rules, backwards=redoing)
        told.insert(0, f"{'Redid' if redoing else 'Undid'}: {words}")
    editor.message = ". ".join(told)
    return stored.with_doc(reversal.doc)


def _obstacle(stored: D, wanted: D) -> str:
    """Why a mount cannot be had again. A refusal would bar the way to every earlier change."""
    try:
        if stored.doc.get("rides") != wanted.doc.get("rides"):
            checked(stored, wanted)
    except Refused as refusal:
        return str(refusal)
    return ""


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
    spared = {*editor.spared, "rides"} & stored.doc.keys()  # A mount has a say of its own.
    doc, kept, passed, moved = restore(stored, revision, editor.user, spared)
    told = ["There was nothing to restore." if doc == stored.doc else "Restored."]
    rules = editor.catalogue.rules
    gains = [_gain(change, gain, rules) for change, gain in kept if change.field != UNFELT]
    if gains:
        told.append(f"What others gave or dealt since is kept: {listed(gains)}.")
    if moved:
        things = some_of(moved, MOST_NAMED)
        told.append(f"What has changed hands since stays as it is now: {things}.")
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
