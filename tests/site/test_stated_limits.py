"""The figures in docs/limits.md are the code's own."""

import re

from django.conf import settings

from characters.builder import listing
from characters.catalogue import lists as catalogue
from characters.display import contrast
from characters.exchange.coins import MOST_COINS
from characters.exchange.formats import MOST_TABLES
from characters.exchange.values import MOST_WORDS
from characters.hosting.serving import CONNECTIONS
from characters.live.views import MOST_DELIVERED
from characters.operations import authoring, editions, ready_mades, removal
from characters.operations.encounters import MOST_UNFINISHED
from characters.operations.giving import MOST_SHARES
from characters.operations.updates import MOST_UNDONE
from characters.play import copies
from characters.publishing import authors
from characters.storage import cache
from characters.storage.catalogue import ASSORTMENT
from characters.storage.fights import MOST_STEPS
from characters.storage.undo import REACH
from characters.web import allowances, heavy, limits, turns
from characters.web.tables import ListTable
from characters.workers import pool, portraits
from rules.campaign import (
    CHAPTER_LENGTH,
    MOST_CARRIED_OVER,
    MOST_CHAPTERS,
    MOST_COMBATANTS,
    MOST_NOTES,
    MOST_STASHES,
)
from rules.character import Character
from rules.containers import MOST_DEPTH
from rules.game import MOST_FOLLOWED, MOST_ROWS
from rules.gamefile import text
from rules.kinds import TEXT_LENGTH
from rules.names import NAME_LENGTH
from rules.occupation import Occupation
from rules.parts import kinds_of
from rules.riding import MOST_RIDERS
from rules.template import Template
from rules.traits import MOST_EFFECTS, MOST_HELD, MOST_TRAITS

PAGE = (settings.BASE_DIR / "docs/limits.md").read_text("utf-8")
CHARACTER = kinds_of(Character)


def _daily(allowance):
    return [allowance.megabytes, allowance.megabytes * allowances.PEOPLE_AT_AN_ADDRESS]


STATED = {
    "| A name,": [NAME_LENGTH],
    "| A description,": [TEXT_LENGTH],
    "| Journal entries": [CHARACTER["journal"].most],
    "| Tags": [CHARACTER["tags"].most, CHARACTER["tags"].length],
    "| Rows of equipment": [CHARACTER["inventory"].most],
    "| Containers": [MOST_DEPTH],
    "| Adjustments": [CHARACTER["adjustments"].most],
    "| Goals": [CHARACTER["plan"].most],
    "| Riders": [MOST_RIDERS],
    "| Shares": [MOST_SHARES],
    "| A portrait": [portraits.MOST_MEGABYTES, portraits.MOST_MEGAPIXELS, portraits.SIDE],
    "| Characters kept": [copies.MOST_KEPT],
    "| Rows in one section": [contrast.MOST_ROWS],
    "| Undo": [REACH],
    "| Suggestions": [ASSORTMENT],
    "| Sorting": [listing.MOST_COMPARED, ListTable.most_compared, catalogue.MOST_COMPARED],
    "| Templates,": [MOST_ROWS],
    "| Abilities,": [*{MOST_TRAITS, MOST_NOTES}],
    "| Traits of": [MOST_HELD, MOST_EFFECTS],
    "| A template's": [
        kinds_of(Template)["natural_weapons"].most,
        kinds_of(Occupation)["kit"].most,
    ],
    "| Stashes": [MOST_STASHES],
    "| Chapters": [MOST_CHAPTERS, CHAPTER_LENGTH],
    "| Entries deleted": [removal.MOST_DELETED],
    "| What a merge": [removal.MOST_MOVED, removal.MOST_ROWS, removal.MOST_PAST],
    "| Encounters": [MOST_UNFINISHED],
    "| Combatants": [MOST_COMBATANTS, MOST_CARRIED_OVER],
    "| Steps": [MOST_STEPS],
    "| Settings followed": [MOST_FOLLOWED, MOST_UNDONE],
    "| An edition": [
        text.MOST_BYTES // 2**20,
        authoring.MOST_MEGABYTES,
        ready_mades.MOST_READY_MADES,
    ],
    "| Editions": [authors.EDITIONS_AN_HOUR, editions.MOST_KEPT],
    "| A list's preview": [MOST_WORDS, MOST_COINS, MOST_TABLES],
    "| Requests at work |": [*turns.LINE.at_work, turns.LINE.patience],
    "| Requests at work or": [*turns.LINE.in_hand],
    "| Large jobs at work |": [*heavy.LINE.at_work, heavy.LINE.patience],
    "| Large jobs at work or": [*heavy.LINE.in_hand],
    "| Open connections": [CONNECTIONS],
    "| Changes in a day": _daily(allowances.CHANGES),
    "| New things in a day": _daily(allowances.NEW_THINGS),
    "| New things in an hour": [*limits.CREATIONS_AN_HOUR.values()],
    "| New visitors": [limits.VISITORS_AN_HOUR],
    "A large job": [pool.MOST_SECONDS],
    "1,500 MB": [pool.MOST_MEGABYTES],
    "limit. A closing tab": [MOST_DELIVERED, cache.MOST_BYTES // 10**6],
}


def test_each_line_states_the_real_limits():
    def numbers(start):
        (line,) = (each for each in PAGE.splitlines() if each.startswith(start))
        return [int(number.replace(",", "")) for number in re.findall(r"\d(?:,?\d)*", line)]

    assert {start: numbers(start) for start in STATED} == STATED
