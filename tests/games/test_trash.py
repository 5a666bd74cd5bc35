from characters.models import Template
from characters.storage.record import amend
from tests.factories import CharacterFactory, UserFactory
from tests.games.helpers import get, post, private_template


def listed(user, **query):
    return [each.name for each in get(user, "trash", **query).context["results"]]


def test_a_trashed_character_is_listed_for_its_player_and_game_master_and_comes_back(table):
    amend(table.character, table.owner, {"trashed": True})
    assert listed(table.owner) == listed(table.master) == ["Wren"]
    for other in (table.fellow, table.stranger, None):
        assert listed(other) == []
        assert post(other, "restore_character", table.character).status_code == 404
    post(table.owner, "restore_character", table.character)
    assert listed(table.owner) == []
    assert "Wren" in get(table.master, "game", table.game).text


def test_a_template_is_in_the_trash_of_whoever_can_edit_it(table):
    moth, _ = private_template(table.game, table.owner)
    elf = Template.objects.get(game=table.game, name="Elf")
    amend(moth, table.owner, {"retired": True})
    amend(elf, table.master, {"retired": True})
    assert (listed(table.owner), listed(table.master)) == (["Mothfolk"], ["Elf"])
    assert listed(table.owner, kind="characters") == []
    assert post(table.owner, "restore_template", elf).status_code == 404
    post(table.master, "restore_template", elf)
    elf.refresh_from_db()
    assert not elf.retired


def test_staff_do_not_see_what_people_trash_in_the_starter_game(starter):
    theirs = CharacterFactory(game=starter)
    amend(theirs, theirs.owner, {"trashed": True})
    assert listed(UserFactory(is_staff=True)) == []
