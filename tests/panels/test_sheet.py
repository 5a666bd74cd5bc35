"""What takes a line on the sheet."""

from tests.factories import CharacterFactory
from tests.holders import tab_of


def labels(character):
    return set(tab_of(character).page.xpath("//*[@id='sheet']//dt/text()"))


def test_a_figure_that_is_none_no_or_a_repeat_takes_no_line_until_it_differs(table):
    plain = CharacterFactory(game=table.game, owner=table.owner, inventory=[("Club", "primary")])
    # A skilled parry beats agility, and 12 kg is over a Human's 10.
    laden = CharacterFactory(
        game=table.game,
        owner=table.owner,
        abilities={"One-handed Weapons": 2},
        inventory=[("Sword", "primary"), ("Dagger", "secondary"), ("Rope", "carried", 7)],
    )
    telling = {"Melee defense", "Missile defense", "Secondary attack"}
    telling |= {"Encumbrance", "Effective speed"}
    assert telling <= labels(laden)
    assert not labels(plain) & {*telling, "Air", "Disabilities"}
    assert "Defense" in labels(plain) - labels(laden)
