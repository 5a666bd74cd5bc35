from dataclasses import replace

from characters.models import Character, Game, Item, Occupation, Template
from characters.operations.own_game import own_game_for
from characters.storage.copier import add_entries
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from rules.equipment import Gear
from rules.occupation import Occupation as Trade
from tests.factories import CharacterFactory, GameFactory, UserFactory, starter_file

MOTH = replace(starter_file().template["Sprite"], name="Moth")


def names(model, game):
    return set(model.objects.filter(game=game).values_list("name", flat=True))


def test_characters_keep_their_choices_and_rules_in_a_game_of_their_own(db):
    player = UserFactory()
    game = GameFactory(players=[player], rules={"budget": 77})
    wren = CharacterFactory(
        game=game, owner=player, inventory=["Sword"], occupations=("Knight",), notes="A spy"
    )
    ash = CharacterFactory(game=game, owner=player, name="Ash", template="Elf", inventory=["Rope"])

    own = own_game_for([wren, ash], player, "Mine", with_notes=True)

    assert (own.name, own.ruleset) == ("Mine", game.ruleset)
    assert list(Game.objects.run_by(player)) == [own]
    assert names(Item, own) == {"Sword", "Rope", "Lantern"}  # The last is in a Knight's kit.
    assert names(Occupation, own) == {"Knight"}
    assert "Wolf" not in names(Template, own)
    for original, copy in zip([wren, ash], own.characters.order_by("pk"), strict=True):
        assert copy.owner == player
        assert sheet_of(copy).character == sheet_of(original).character
        assert sheet_of(copy).cp.total.number == sheet_of(original).cp.total.number


def test_a_player_s_private_entries_come_with_what_they_need(table):
    private = [MOTH, Trade(name="Howler", templates=("Wolf",)), Gear(name="Locket")]
    add_entries(table.game, private, table.owner, owner=table.owner)
    add_entries(table.game, [replace(MOTH, name="Newt")], table.fellow, owner=table.fellow)

    own = own_game_for([table.character], table.owner, "Mine", with_notes=True)

    assert names(Template, own) == {"Human", "Moth", "Wolf"}
    assert names(Occupation, own) == {"Howler"}
    assert names(Item, own) == {"Sword", "Locket"}


def test_a_player_without_characters_keeps_private_templates(table):
    add_entries(table.game, [MOTH], table.fellow, owner=table.fellow)
    own = own_game_for([], table.fellow, "Mine", with_notes=True, source=table.game)
    assert names(Template, own) == {"Moth"}


def test_a_stranger_gets_neither_notes_nor_unused_private_templates(table):
    add_entries(table.game, [MOTH], table.owner, owner=table.owner)
    amend(table.character, table.owner, {"notes": "A spy"})
    own = own_game_for([table.character], table.stranger, "Mine", with_notes=False)
    assert names(Template, own) == {"Human"}
    assert Character.objects.get(game=own).notes == ""


def test_what_was_in_the_trash_stays_there(table):
    amend(table.character, table.owner, {"trashed": True})
    own = own_game_for([table.character], table.owner, "Mine", with_notes=True)
    assert own.characters.get().trashed
