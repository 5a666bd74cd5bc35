"""The acts that go back, and what the user is told of each."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from django.db import transaction

from characters.live.editor import AnyEditor
from characters.live.presses import Press, ask
from characters.models import Change, User
from characters.operations import giving
from characters.storage import goods
from characters.storage.checks import checked
from characters.storage.drafts import D
from characters.storage.history import TRADES, Sentence, summary
from characters.storage.record import Edit, commit
from characters.storage.undo import Action, Restoral, Reversal, last_action, restore, take_back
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
    if reversal.deal and not reversal.taken:
        return _leave(press, stored, action, _why_whole(reversal))
    wanted = stored.with_doc(reversal.doc)
    try:
        checked(stored, wanted, going_back=True)
    except Refused as refusal:
        return _leave(press, stored, action, str(refusal))
    if last.press in TRADES:
        edit.press, editor.note = last.press, last.note
    elif reversal.deal:
        edit.press = goods.DEAL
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
    return _told(action.changes)


def _told(run: list[Change]) -> str:
    last = run[-1]
    return last.note if last.act == Act.TRANSFER or last.press in TRADES else summary(run, None)


def _why_whole(reversal: Reversal) -> str:
    later = reversal.left[-1]
    if later.act == Act.FIGHT:
        since = "a fight has changed its goods"
    elif later.act == Act.RESTORE:
        since = "a restore has changed part of it"
    elif later.field == goods.COINS and later.act != Act.REDO:
        since = f"the purse no longer has the money ({_told([later])})"
    else:
        since = f"part of it has changed since ({_told([later])})"
    return f"It goes whole or not at all, and {since}."


def _why_not(editor: AnyEditor, action: Action) -> str:
    last = action.changes[-1]
    if last.act == Act.FIGHT:
        return "Only its encounter can undo what happened in a fight."
    if last.act == Act.TRANSFER:
        return "Give it again instead."
    if last.act == Act.UPDATE:
        return "An update is only undone whole, from the game’s history."
    if editor.in_play_view and last.field and last.field != "trashed":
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


def undone_since(press: Press, stored: D, revision: int) -> D:
    editor = press.editor
    own = stored.subject.changes.filter(revision__gt=revision, author=editor.user.pk).order_by("pk")
    if not (run := list(filter(editor.can_undo, own))):
        raise Refused("There is nothing of yours to undo.")
    reversal = take_back(stored.subject, stored.doc, run)
    if reversal.deal and reversal.left and not reversal.taken:
        raise Refused(f"Nothing was undone. {_why_whole(reversal)}")
    press.edit.press = goods.DEAL if reversal.deal else ""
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


def restored(press: Press, stored: D, revision: int) -> D:
    editor = press.editor
    assert isinstance(editor.user, User)
    if revision < editor.earliest:
        raise Refused("That is from before it was yours to change.")
    spared = set(editor.unrestored) & stored.doc.keys()
    done = restore(stored, revision, editor.user, spared)
    press.edit.press = goods.DEAL if done.deals and not done.deals_stay else ""
    editor.message = " ".join(_restored_words(done, stored))
    return stored.with_doc(done.doc)


def _restored_words(done: Restoral, stored: D) -> Iterator[str]:
    rules, has_changed = stored.catalogue.rules, done.doc != stored.doc
    yield "Restored." if has_changed else "There was nothing to restore."
    gains = [_gain(change, gain, rules) for change, gain in done.kept if change.field != UNFELT]
    if gains:
        yield f"What others gave or dealt since is kept: {listed(gains)}."
    if done.moved:
        things = some_of(done.moved, MOST_NAMED)
        yield f"What has changed hands or been used in a fight stays as it is: {things}."
    if done.deals_stay:
        yield "The purse, and all that was bought, sold or issued since, stay as they are."
    if done.split and has_changed:
        what = some_of(list(dict.fromkeys(each.label.lower() for each in done.split)), MOST_NAMED)
        yield f"That reverses what an update did to {what}. The rest of the update stands."
    if done.passed:
        last = done.passed[-MOST_NAMED:]
        lines = [str(Sentence(each.label, each.was, each.now)) for each in last]
        more = "; and more" if len(done.passed) > MOST_NAMED else ""
        yield f"A restore does not take these back: {'; '.join(lines)}{more}."


def _gain(change: Change, gain: Number, rules: Ruleset) -> str:
    if change.field == "earned":
        return f"{signed(rules.cp(gain))} CP"
    return f"{change.label.lower()} {signed(gain)}"
