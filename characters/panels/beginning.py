"""The press that begins play."""

from django.http import QueryDict

from characters.live.presses import ask
from characters.storage.drafts import CharacterDraft
from rules.beginning import begun, has_unused_allowance
from rules.numbers import count
from rules.spelling import Refused

BEGUN = "Play has begun: the allowance is closed, and equipment is paid for from the purse."


def begin_play(draft: CharacterDraft, data: QueryDict, *, master: bool) -> CharacterDraft:
    sheet = draft.sheet
    if sheet.character.in_play:
        return draft
    if sheet.problems:
        standing = f"{sheet.name} has {count(len(sheet.problems), 'problem')}"
        if not master:
            raise Refused(
                f"{standing}. Mend what the builder’s To do lists, "
                "or ask your game master for a waiver."
            )
        ask(data, f"{standing}.", yes="Begin anyway")
    if has_unused_allowance(sheet):
        words = (
            f"{sheet.name} has taken nothing from the equipment allowance, which closes for good."
        )
        ask(data, words, yes="Begin anyway")
    return draft.becoming(begun(sheet.character))
