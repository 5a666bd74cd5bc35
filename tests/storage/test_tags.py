import json

import pytest
from django.urls import reverse

from characters.storage.record import amend
from rules.character import Character
from rules.gamefile.reader import read_game
from rules.parts import kinds_of
from rules.spelling import Refused
from tests.factories import CharacterFactory
from tests.fixtures import client_for

TAGS = kinds_of(Character)["tags"]


@pytest.mark.parametrize(
    "raw", [" goblins,Act  2, , GOBLINS,", ["goblins", "Act 2"], ["goblins、Act 2", "act 2"]]
)
def test_tags_are_parted_by_commas_and_kept_once(raw):
    assert TAGS.read(raw) == TAGS.read(TAGS.typed(TAGS.read(raw))) == ("goblins", "Act 2")


@pytest.mark.parametrize(
    ("raw", "reason"),
    [("x" * 41, "at most 40 characters"), (list(range(21)), "at most 20 tags"), ([[]], "text")],
)
def test_what_is_past_a_limit_is_refused(raw, reason):
    with pytest.raises(Refused, match=reason):
        TAGS.read(raw)


def test_tags_are_typed_told_in_the_history_and_undone(table, tab):
    tab.set("tags", "goblins, Act 2")
    table.character.refresh_from_db()
    assert table.character.tags == ("goblins", "Act 2")
    last = table.character.changes.latest("pk")
    assert (last.label, last.was, last.now) == ("Tags", "none", "“goblins, Act 2”")
    tab.act("undo")
    assert tab.value("tags") == ""


def test_a_game_masters_tagging_raises_no_notice(table, open_tab):
    open_tab()
    amend(table.character, table.master, {"tags": ("Act 2",)})
    assert open_tab().text("notices") == ""


@pytest.mark.parametrize(("who", "tags"), [("master", ("traitor",)), ("fellow", ())])
def test_tags_go_into_files_and_copies_only_for_those_who_may_edit(table, who, tags):
    spy = CharacterFactory(game=table.game, owner=table.master, npc=True, tags=("traitor",))
    amend(spy, table.master, {"shown": True})
    user = getattr(table, who)
    client = client_for(user)
    file = client.get(reverse("exchange:character", args=[spy.pk])).getvalue()
    assert json.loads(file)["characters"][0].get("tags", []) == list(tags)
    assert read_game(file)[0].characters[0].tags == tags
    client.post(reverse("builder:duplicate", args=[spy.pk]))
    assert user.characters.exclude(pk=spy.pk).get().tags == tags
