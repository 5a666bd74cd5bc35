import pytest
from django.urls import reverse

from characters.models import Change, Portrait, Step, Template
from characters.storage.copier import add_entries
from characters.storage.record import amend
from rules import equipment
from tests.catalogue.removal.pages import delete, delete_url, entry, exists, words
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.holders import give, layout, row_of, tab_of
from tests.play.encounters.seats import Ambush

pytestmark = pytest.mark.database
GONE = "has since been deleted"


@pytest.fixture
def whip(table):
    return entry(table.game, "weapons", "Whip")


def test_an_unused_entry_goes_with_its_history_and_the_game_has_a_line(table, whip, tab):
    amend(whip, table.master, {"power": 1})
    history = list(whip.changes.values_list("pk", flat=True))
    assert "Deleted Whip." in delete(table.master, whip)
    assert not exists(whip)
    assert not Change.objects.filter(pk__in=history)
    line = table.game.changes.latest("pk")
    assert (line.author, line.label) == (table.master, "Deleted from the weapons: Whip")
    assert "error" in tab.act("take", whip.pk)  # as from an edit that had waited
    assert client_for(table.master).post(delete_url(whip)).status_code == 404
    assert add_entries(table.game, [equipment.Weapon(name="Whip")], None)[0].pk > whip.pk


def test_what_came_into_use_after_the_page_was_drawn_stays_and_can_be_retired(table, whip, tab):
    client = client_for(table.master)
    assert "Nothing in The Salt Road uses it" in words(client.get(delete_url(whip)))
    tab.act("take", whip.pk)
    page = delete(table.master, whip)
    assert "not deleted" in page
    assert "1 character: Wren" in page
    client.post(delete_url(whip), {"retire": ""})
    assert entry(table.game, "weapons", "Whip").retired


def test_a_private_entry_is_its_owners_to_delete_and_no_news_to_the_game(table):
    (own,) = add_entries(table.game, [equipment.Gear(name="Diary")], None, owner=table.owner)
    lines = table.game.changes.count()
    assert client_for(table.master).post(delete_url(own)).status_code == 404
    delete(table.owner, own)
    assert not exists(own)
    assert table.game.changes.count() == lines


def test_deleting_what_was_offered_takes_the_offer_down(table):
    (own,) = add_entries(table.game, [equipment.Gear(name="Diary")], None, owner=table.owner)
    client_for(table.owner).post(reverse("games:offer", args=["gear", own.pk]))
    assert table.master.notices.exists()
    delete(table.owner, own)
    assert not table.master.notices.exists()


def test_a_template_takes_its_picture_and_its_link_along(table):
    drake = entry(table.game, "templates", "Drake")
    amend(drake, None, {"portrait": drake.portraits.create(image=b"").pk})
    Template.objects.filter(pk=drake.pk).update(share="a-token")
    delete(table.master, drake)
    link = reverse("sharing:shared_template", args=["a-token"])
    assert not Portrait.objects.exists()
    assert client_for(None).get(link).status_code == 404


def test_undo_and_restore_say_why_they_cannot_bring_a_deleted_entry_back(table, whip, tab):
    tab.act("take", whip.pk)
    had = tab.revision
    tab.act("remove", f"inventory.{row_of(table.character, 'Whip')}")
    delete(table.master, whip)
    assert GONE in tab.act("undo")["message"]
    assert GONE in tab.act("restore", had)["error"]
    assert layout(table.character) == ["Sword primary"]


def test_a_state_of_play_does_not_go_back_to_a_deleted_weapon(table, whip, tab):
    amend(table.character, table.owner, {"play.swung": ((whip.pk, 1),)})
    amend(table.character, table.owner, {"play.swung": None})
    delete(table.master, whip)
    tab.catch_up()
    assert GONE in tab.act("undo")["message"]


def test_a_restore_passes_a_gift_of_what_was_later_deleted(table, whip):
    ada = CharacterFactory(game=table.game, owner=table.owner, name="Ada", inventory=["Whip"])
    giver = tab_of(ada)
    giver.set("name", "Adda")
    give(giver, row_of(ada, "Whip"), table.character)
    tab_of(table.character).act("remove", f"inventory.{row_of(table.character, 'Whip')}")
    delete(table.master, whip)
    assert not exists(whip)
    assert giver.act("restore", 0)["message"].startswith("Restored.")
    assert (giver.value("name"), layout(ada)) == ("Ada", [])


def test_an_encounter_does_not_go_back_to_a_deleted_weapon(table, whip):
    fight = Ambush(table)
    fight.start()
    step = Step.objects.latest("pk")
    next(iter(step.before["rows"].values()))["play"] = {"taken": (whip.pk,)}
    step.save()
    delete(table.master, whip)
    assert GONE in fight.master.undo()["error"]
