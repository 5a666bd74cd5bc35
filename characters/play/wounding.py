"""Damage and healing that are entered by hand."""

from django.http import QueryDict

from characters.display.log import harm_words
from characters.play.forms import AmountForm
from characters.web.forms import cleaned
from rules.fight.encounter import steps
from rules.fight.encounter.table import Fight, Participant
from rules.fight.strikes import Harm
from rules.spelling import Refused


def wound(fight: Fight, one: Participant, what: str, data: QueryDict) -> str:
    """`what` is "take" or "heal", then "lasting" or "stun". Returns a label for the step."""
    verb, _, kind = what.partition(" ")
    if verb not in ("take", "heal") or kind not in Harm._fields:
        raise Refused("That cannot be done here.")
    harm = Harm(**{kind: cleaned(AmountForm(fight.rules, data))["amount"]})
    steps.wound(fight, one, harm, healing=verb == "heal")
    return f"{one.name}: {verb} {harm_words(harm)}"
