"""The one reader of equipment lists, for the pages, the admin and the commands."""

from collections.abc import Container
from copy import deepcopy

from characters.exchange.mapping import ColumnMapper, maybe_foreign
from characters.exchange.plans import ListPlan
from characters.exchange.questions import Questions, Reading
from characters.exchange.rows import RowReader
from characters.exchange.tables import SpreadsheetTable, read_table
from rules.equipment import ITEM_TYPES
from rules.game import Game
from rules.gamefile.text import BadFile, WrongEncoding
from rules.names import NAME_LENGTH
from rules.spelling import Spelling

MOST_CAUSES = 5  # that are given for ignoring a column


def plan_list(data: bytes, game: Game, listed_in: str, reading: Reading | None = None) -> ListPlan:
    questions = Questions(reading or Reading())
    try:
        table = read_table(data, listed_in, questions)
    except BadFile as bad:
        assumed = questions.reading.encoding if isinstance(bad, WrongEncoding) else ""
        return ListPlan(
            listed_in, errors=list(bad.errors), questions=questions.asked, assumed=assumed
        )
    plan = _plan_table(table, game, listed_in, questions)
    doubted = maybe_foreign(table, questions.reading)
    if not (plan.errors and doubted):
        return plan
    # A script has no preview in which to leave out what means something else in another game.
    # So it tries without each such column, and then without them all.
    tries: list[tuple[str, ...]] = [(field,) for field in doubted]
    if len(doubted) > 1:
        tries.append(doubted)
    for fields in tries:
        without = _plan_table(table, game, listed_in, Questions(questions.reading), fields)
        if not without.errors:
            without.warnings += plan.errors[:MOST_CAUSES]
            break
    return without


def _plan_table(
    table: SpreadsheetTable,
    game: Game,
    listed_in: str,
    questions: Questions,
    unread: Container[str] = (),
) -> ListPlan:
    plan = ListPlan(listed_in, questions=questions.asked)
    mapper = ColumnMapper(table, game, ITEM_TYPES[listed_in], questions, unread)
    columns = mapper.run()
    plan.assumed = table.assumed
    plan.warnings = table.warnings + mapper.warnings
    plan.errors = list(mapper.errors())
    if table.assumed:
        names = next((n for n, column in columns.items() if column.field == "name"), 0)
        plan.doubtful = [
            str(row.cells.get(names, f"row {row.number}"))[:NAME_LENGTH].strip()
            for row in table.rows
            if not all(str(cell).isascii() for cell in row.cells.values())
        ]
    if plan.errors:
        return plan
    spelling = Spelling()

    def attempt() -> ListPlan:
        return RowReader(deepcopy(plan), table, columns, game, spelling, questions.reading).run()

    first = attempt()
    # A later number may have settled how an earlier one is to be read.
    return attempt() if spelling.doubted else first
