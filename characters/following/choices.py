"""What a preview's form carries from press to press: the answers so far, and what it showed."""

from typing import NamedTuple, Self

from django.http import QueryDict

from characters.operations.updates import Plan
from characters.panels.lines import answers_in
from characters.storage.editions import digest_of
from rules.editions.lines import APART, COVER, OURS, THEIRS
from rules.editions.places import by_place

SIDES = (OURS, THEIRS)
ANSWERS = (*SIDES, APART)


class Chosen(NamedTuple):
    answers: dict[str, str]
    usual: str = OURS

    @classmethod
    def shown_by(cls, form: QueryDict) -> Self:
        """Those with which the page was drawn."""
        answers = {key: each for each in ANSWERS for key in form.get(each, "").splitlines()}
        return cls(answers, THEIRS if form.get("usual") == THEIRS else OURS)

    def changed_by(self, form: QueryDict) -> Self:
        answers = self.answers | {
            k: each for k, each in answers_in(form).items() if each in ANSWERS
        }
        if (side := form.get("all", "")) not in SIDES:
            return self._replace(answers=answers)
        # Which entries are the same is another matter than whose values they get.
        answers = {key: APART if each == APART else side for key, each in answers.items()}
        return self._replace(answers=answers, usual=side)

    def fields(self) -> dict[str, str]:
        """One for each answer, and not for each clash, of which there may be thousands."""
        return {"usual": self.usual} | {
            answer: "\n".join(key for key, each in self.answers.items() if each == answer)
            for answer in ANSWERS
        }


def state_of(planned: Plan) -> str:
    """The same only if neither the game nor the edition has changed at all."""
    return f"{planned.edition.imprint.edition} {planned.stamp}"


def outcome_of(planned: Plan) -> str:
    """The same if whatever has changed makes no difference to the update."""
    lines, links = planned.update.lines, planned.update.links
    own = {COVER: planned.own, **dict(by_place(planned.own))}
    # A line's words do not tell one picture of the game's from another.
    pictures = [
        getattr(own[links.get(line.place, line.place)], offer.field)
        for line in lines
        for offer in line.offers
        if offer.field == "portrait"
    ]
    had = planned.following and planned.following.number
    shown = had, planned.edition.imprint.edition, planned.leads, lines, pictures
    return digest_of(ascii(shown).encode())
