from rules.problems import waived_words
from rules.sheet import Sheet


def rulings_of(sheet: Sheet, *, idle_too: bool = False) -> dict[str, tuple[str, str]]:
    """By path, each adjustment and waiver with its note. An idle waiver allows nothing now."""
    character = sheet.character
    rulings = {f"adjustments.{row.number}": (str(row), row.note) for row in character.adjustments}
    for row in character.waivers if idle_too else sheet.waivers_in_use:
        rulings[f"waivers.{row.number}"] = f"Waived: {waived_words(row, sheet.rules)}", row.note
    return rulings
