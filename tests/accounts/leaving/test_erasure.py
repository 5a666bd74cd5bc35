"""Nothing of theirs remains, and nobody else loses anything."""

from threading import Barrier, Thread

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.db import connections
from django.urls import reverse

from characters.accounts import erasure
from characters.accounts.erasure import erase
from characters.models import (
    Character,
    Counter,
    Encounter,
    Game,
    Portrait,
    Publication,
    Receipt,
    User,
)
from characters.models.user import people
from characters.operations.awards import self_awarded
from characters.operations.erasing import work
from characters.operations.handing import hand_over
from characters.operations.leaving import part_ways
from characters.operations.notices import tell
from characters.operations.roles import appoint
from characters.operations.starter import starter_file
from characters.operations.ways_back import make_link, take_seat
from characters.storage.copier import add_game
from characters.storage.editions import unpacked
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from rules.character import JournalEntry
from tests.accounts.leaving.lives import (
    LEAVE,
    MARK,
    NAME,
    found_in_tables,
    join,
    leave,
    make_life,
    post,
    set_role,
    sheets,
)
from tests.accounts.people import build
from tests.factories import CharacterFactory, GameFactory, UserFactory
from tests.fixtures import client_for
from tests.holders import goods, now, tab_of
from tests.play.encounters.seats import HIT, Ambush
from tests.publishing.authors import Desk, numbers

pytestmark = [pytest.mark.django_db, pytest.mark.database]


def labels(subject):
    return list(subject.changes.order_by("pk").values_list("label", flat=True))


def test_nothing_of_theirs_remains_in_any_table_and_others_lose_nothing():
    life = make_life()
    leaver, phone = life.leaver, client_for(life.leaver)
    LogEntry.objects.log_actions(life.master.pk, [leaver, life.lone], CHANGE)
    others = Character.objects.exclude(owner=leaver).exclude(game=life.lone)
    ids = list(others.values_list("pk", flat=True))
    before = sheets(others), [each.changes.count() for each in (life.bo, life.cy, life.cart)]
    assert {
        "characters_change.label",
        "characters_following.file",
        "characters_takenupdate.former_file",
        "characters_note.by",
        "characters_notice.words",
        "characters_receipt.answer",
        "django_admin_log.object_repr",
    } <= found_in_tables(NAME)

    assert leave(leaver, **{f"heir-{life.run.pk}": life.fellow.pk}).status_code == 302

    assert found_in_tables(NAME, MARK, f'"_auth_user_id":"{leaver.pk}"') == set()
    assert not Receipt.objects.filter(answer__user=leaver.pk)
    assert not Portrait.objects.all()
    assert phone.get(reverse("accounts:account")).status_code == 302
    assert UserFactory().pk > leaver.pk
    others = Character.objects.filter(pk__in=ids)
    assert sheets(others) == before[0]
    assert [each.changes.count() for each in (life.bo, life.cy, life.cart)] == before[1]
    assert goods(life.bo, life.cart) == {"Idol": 1, "Sword": 1}

    # The gift is still news, and taking back one's own says why it cannot be.
    home = client_for(life.fellow).get("/").text
    assert "Giver gave Idol to Bo" in home
    assert "A former player made you a game master in Run" in home
    assert "Left “Bo gave Rope to Giver” alone" in tab_of(life.bo).act("undo")["message"]
    assert self_awarded([now(life.bo)]) == {life.bo.pk: 0}

    # The campaign has passed on whole, and its setting can go on from where it was.
    assert life.run.game_masters() == [life.fellow]
    villain = sheet_of(Character.objects.get(pk=life.villain.pk)).character
    assert (villain.notes, villain.inventory[0].item) == ("Lies.", "Black Key")
    assert life.run.notes.filter(name="The twist").exists()
    assert [(n.writer, n.description) for n in life.cy.journal.all()] == [
        ("A former player", "A raven follows you.")
    ]
    assert Publication.objects.get(game=life.run).withdrawn
    amend(life.run, life.fellow, {"description": "Under new management."})
    Desk(life.run, life.fellow).publish(ready=[])
    assert numbers(life.run) == [3]
    following = life.follower.followings.get()
    assert (following.number, "Moon Glass" in unpacked(following).item) == (2, True)
    post(life.reader, "history:undo_update", life.follower.pk, following.updates.get().run)
    assert unpacked(life.follower.followings.get()).imprint.edition == 1

    for user, game in ((life.master, life.played), (life.fellow, life.run)):
        client = client_for(user)
        pages = [game.get_absolute_url(), reverse("history:game", args=[game.pk])]
        for each in (*game.characters.all(), *game.stashes.all()):
            pages += [each.get_absolute_url(), each.get_absolute_url() + "history/"]
        assert {client.get(each, follow=True).status_code for each in pages} == {200}


@pytest.mark.parametrize("name", ["a", "the", "Wren", "Sword", "game", "A.*", "{0}\\1", "Ёж 李"])
def test_a_name_is_taken_out_only_where_it_names_them(table, name):
    leaver, game = UserFactory(is_visitor=True), table.game
    join(game, leaver, called=name)
    leaver.refresh_from_db()
    make_link(leaver, game)
    post(table.master, "games:give_back", game.pk, leaver.pk, cancel="yes")
    post(table.master, "games:give_back", game.pk, leaver.pk)
    typed = f"{name} joined the game"
    amend(table.character, table.owner, {"notes": typed}, note=typed)
    hand_over(table.character, leaver, table.master, companion=True, open_past=True)
    hand_over(table.character, table.owner, table.master, companion=False, open_past=True)
    elsewhere, namesake = GameFactory(), UserFactory(is_visitor=True)
    join(elsewhere, namesake, called=name)

    erase(leaver)

    assert labels(game)[-3:-1] == [
        "A former player joined the game",
        "Made a link to give a former player their seat back",
    ]
    assert {"Handed to a former player", "Handed to owner"} <= set(labels(table.character))
    assert table.owner.notices.first().words == "master handed your Wren to a former player."
    change = table.character.changes.get(field="notes")
    assert (change.new, change.note, labels(elsewhere)[-1]) == (typed, typed, typed)


def test_a_namesake_at_the_game_masters_other_table_keeps_their_name(table):
    other, (leaver, namesake) = (
        GameFactory(master=table.master),
        UserFactory.create_batch(2, is_visitor=True),
    )
    for game, each in ((table.game, leaver), (other, namesake)):
        join(game, each, called="Al")
        each.refresh_from_db()
    journal = (JournalEntry(text="We sailed.", by="Al"),)
    CharacterFactory(game=other, owner=namesake, journal=journal)
    part_ways(table.game, leaver, leaver)
    part_ways(other, namesake, namesake)

    erase(leaver)

    assert [each.words.partition(" left ")[0] for each in table.master.notices.all()] == [
        "A former player",
        "Al",
    ]
    assert other.notes.get().by == "Al"


def test_a_player_who_is_called_as_the_author_takes_no_byline_along(table):
    amend(table.game, table.master, {"author": "Al"})
    Desk(table.game, table.master).publish(ready=[], author="Al")
    leaver = UserFactory(is_visitor=True)
    join(table.game, leaver, called="Al")
    amend(GameFactory(master=leaver), leaver, {"author": "Al"})
    erase(leaver)
    game = Game.objects.get(pk=table.game.pk)
    assert (game.author, game.publication.editions.get().author) == ("Al", "Al")


def test_an_admins_name_goes_from_where_they_had_no_seat(table):
    admin = UserFactory(username=NAME, is_staff=True)
    tab = tab_of(table.character)
    tab.set("age", "20")
    amend(table.character, admin, {"age": "21"})
    tab.catch_up()
    tab.act("undo")
    tell(table.stranger, admin, f"{admin} merged Cord into Twine, in Starter game.", "", "")
    assert {"characters_change.label", "characters_notice.words"} <= found_in_tables(NAME)
    erase(admin)
    assert found_in_tables(NAME) == set()


def test_what_site_staff_made_for_their_game_stays_with_it(db):
    admin, game = UserFactory(is_staff=True), add_game(starter_file(), None)
    foe = CharacterFactory(game=game, owner=admin, name="Villain", npc=True, notes="Lies.")
    note = game.notes.create(owner=admin, name="House rules", shared=True)
    erase(admin)
    assert (now(foe).frozen.notes, game.notes.contains(note)) == ("Lies.", True)


def test_a_note_that_was_left_to_a_game_stays_with_it(table):
    note = table.game.notes.create(owner=table.fellow, name="The map", shared=True)
    part_ways(table.game, table.fellow, table.fellow)
    erase(table.fellow)
    assert table.game.notes.get(pk=note.pk).writer == "A former player"


def test_a_fight_with_no_game_master_ends_and_the_next_can_reopen_it(table):
    ambush = Ambush(table)
    ambush.start()
    ambush.master.press("Next")
    assert "the fight that is on ends" in client_for(table.master).get(LEAVE).text

    erase(table.master)

    assert not table.character.combatants.filter(engaged=True)
    assert "The fight is over" in ambush.seat(table.owner).text("turn")
    appoint(table.fellow.memberships.get(), table.fellow)
    heir = ambush.seat(table.fellow)
    heir.undo()
    assert heir.text("turn") == "Round 1 Thug 1’s turn"


@pytest.mark.parametrize("players", [True, False])
def test_two_game_masters_who_count_on_each_other_leave_no_door_open(table, monkeypatch, players):
    game = GameFactory(
        name="Ebb", master=table.master, players=[table.fellow, table.owner][: 1 + players]
    )
    set_role(game, table.fellow, "master", table.master)
    Game.objects.filter(pk=game.pk).update(invite="still-out-there")
    lost_notes = work._lost_notes

    def the_other_leaves(fate):
        if fate.game == game:
            monkeypatch.undo()
            erase(table.fellow)
        return lost_notes(fate)

    monkeypatch.setattr(work, "_lost_notes", the_other_leaves)
    erase(table.master)
    assert [*Game.objects.filter(name="Ebb").values_list("invite", flat=True)] == [None] * players


def test_a_visitor_who_is_cut_short_can_press_again(starter, client, monkeypatch):
    build(client, starter)
    with monkeypatch.context() as patch:
        patch.setattr(work, "_lost_notes", None)
        with pytest.raises(TypeError):
            leave(None, client)
    leave(None, client)
    assert not people()


def test_admins_are_not_asked_about_a_game_that_has_gone(table):
    admin = UserFactory(is_superuser=True)
    erase(table.master, table.owner, table.fellow)
    assert (Game.objects.count(), admin.notices.count()) == (0, 0)


def test_earlier_names_go_too_even_from_a_game_that_they_have_left(table):
    first, second = (UserFactory(is_visitor=True) for _ in range(2))
    join(table.game, first, called="Quillon")
    take_seat(make_link(User.objects.get(pk=first.pk), table.game), table.game, second)
    post(second, "games:players", table.game.pk, called="Quince")
    second.refresh_from_db()
    part_ways(table.game, second, table.master)
    erase(second)
    assert found_in_tables("Quillon", "Quince") == {"characters_user.first_name"}  # the first's


def test_a_running_fight_goes_on_and_is_undone_without_its_player(table):
    ambush = Ambush(table)
    ambush.start()
    ambush.master.press("Sword", "Thug 1", **HIT)
    amend(table.character, table.owner, {"notes": MARK, "description": MARK})
    ambush.master.press("Next")
    names, wounds = ambush.master.names(), ambush.wounds("Thug 1")

    erase(table.owner)

    assert found_in_tables(MARK) == set()
    assert (ambush.master.names(), ambush.wounds("Thug 1")) == (names, wounds)
    for _ in range(2):
        assert "error" not in ambush.master.undo()
    assert wounds != ambush.wounds("Thug 1") == (0, 0)


def test_a_finished_fight_keeps_its_log_and_can_be_reopened(table):
    ambush = Ambush(table)
    Encounter.objects.update(approval=True)
    ambush.start()
    ambush.player.press("Sword", "Thug 1", **HIT)
    assert Encounter.objects.get().state["pending"]
    ambush.master.press("End the fight")

    erase(table.owner)

    assert not Character.objects.filter(name="Wren")
    log = ambush.master.client.get(reverse("encounters:log", args=[ambush.encounter.pk]))
    assert "Wren" in log.text
    assert "error" not in ambush.master.undo()
    assert ambush.master.names() == ["Thug 1", "Thug 2"]
    assert "error" not in ambush.master.press("Next")


def test_a_mount_keeps_its_load_when_its_rider_is_erased(table):
    horse = CharacterFactory(game=table.game, owner=table.fellow, name="Dapple", template="Horse")
    amend(table.character, table.owner, {"rides": horse.pk})
    before = sheets(table.fellow.characters.all())
    erase(table.owner)
    assert sheets(table.fellow.characters.all()) == before


def test_counts_and_sessions_go_and_others_stay(table):
    stays = client_for(table.fellow)
    post(table.owner, "builder:duplicate", table.character.pk)
    assert Counter.objects.exists()
    erase(table.owner)
    assert (Counter.objects.count(), Session.objects.count()) == (0, 1)
    assert stays.get(reverse("accounts:account")).status_code == 200


def test_one_that_is_cut_short_is_finished_by_the_next(table, monkeypatch):
    monkeypatch.setattr(work, "AT_ONCE", 7)
    monkeypatch.setattr(erasure, "AT_ONCE", 1)
    lone = GameFactory(name=MARK, master=table.owner)
    with monkeypatch.context() as patch:
        patch.setattr(work, "_lost_notes", None)
        with pytest.raises(TypeError):
            erase(table.owner)
    for _ in range(2):
        erase(table.owner)
    assert (list(Game.objects.all()), found_in_tables(MARK)) == ([table.game], set())
    assert not lone.changes.exists()


def test_two_at_once_both_finish(transactional_db, table):
    GameFactory(name=MARK, master=table.owner)
    together, finished = Barrier(2), []

    def press():
        together.wait()
        try:
            erase(table.owner)
            finished.append(True)
        finally:
            connections.close_all()

    presses = [Thread(target=press) for _ in range(2)]
    for step in (Thread.start, Thread.join):
        for each in presses:
            step(each)
    assert (finished, found_in_tables(MARK)) == ([True, True], set())
    assert table.master.notices.count() == 1
