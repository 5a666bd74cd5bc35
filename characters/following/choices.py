"""What a preview's form carries from press to press: the answers so far, and what it showed."""

from django.http import QueryDict

from characters.operations.updates import UpdatePlan
from characters.panels.lines import answers_in, answers_to
from rules.digests import digest_of
from rules.editions.lines import APART, OURS, THEIRS
from rules.editions.places import parts_and_cover
from rules.editions.values import Answers

SIDES = (OURS, THEIRS)
ANSWERS = (*SIDES, APART)


def shown_in(form: QueryDict) -> Answers:
    """Those with which the page was drawn."""
    return {key: answer for answer in ANSWERS for key in form.get(answer, "").splitlines()}


def chosen_in(form: QueryDict) -> Answers:
    pressed = {key: answer for key, answer in answers_in(form).items() if answer in ANSWERS}
    return {**shown_in(form), **pressed}


def all_for(side: str, planned: UpdatePlan) -> Answers:
    """Which entries are the same is another matter than whose values they get."""
    return {
        key: APART if answer == APART else side
        for line in planned.update.lines
        for key, answer in answers_to(line).items()
    }


def as_fields(answers: Answers) -> dict[str, str]:
    """One for each kind of answer, and not for each clash, of which there may be thousands."""
    return {
        kind: "\n".join(key for key, answer in answers.items() if answer == kind)
        for kind in ANSWERS
    }


def state_of(planned: UpdatePlan) -> str:
    """The same only if neither the game nor the edition has changed at all."""
    return f"{planned.edition.imprint.edition} {planned.stamp}"


def outcome_of(planned: UpdatePlan) -> str:
    """The same if whatever has changed makes no difference to the update."""
    lines, links = planned.update.lines, planned.update.links
    own = parts_and_cover(planned.own)
    # A line's words do not tell one picture of the game's from another.
    pictures = [
        getattr(own[links.get(line.place, line.place)], offer.field)
        for line in lines
        for offer in line.offers
        if offer.field == "portrait"
    ]
    had = planned.following and planned.following.number
    return digest_of((had, planned.edition.imprint.edition, planned.leads, lines, pictures))
