"""An update and its undo are prepared without the lock, and land whole or not at all."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Barrier, Event

import pytest
from django.db import connection, connections, transaction
from django.test.utils import CaptureQueriesContext

from characters.models import Change, Game, Gear, Note, TakenUpdate, Weapon
from characters.operations import updates
from characters.operations.removal import delete_unused
from characters.storage.copier import add_entries, add_game
from characters.storage.editions import packed, unpacked
from characters.storage.record import Edit, Outdated, amend, record
from rules import abilities, equipment
from rules.character import Waiver
from rules.spelling import Refused
from tests import holders
from tests.factories import CharacterFactory, UserFactory
from tests.publishing.states import state_of
from tests.publishing.worlds import FIRST, adding, edited, now, numbered, take

pytestmark = pytest.mark.database
SECOND = edited(FIRST, "weapons:w1", reach=70, ammunition="Rope")
SECOND = edited(edited(SECOND, "abilities:a2", disability=True), "notes:n1", description="Dry.")
SECOND = adding(SECOND, equipment.Gear(key="g3", name="Tent"))
SECOND = numbered(adding(SECOND, abilities.Ability(key="a3", name="Luck")), 2)


@pytest.fixture
def game(db):
    return add_game(FIRST, UserFactory())


def _private_ox(game):
    owner, rows = UserFactory(), (abilities.TemplateAbility(ability="Guns", modifier=-2),)
    add_entries(game, [replace(FIRST.templates[0], name="Ox", abilities=rows)], owner, owner=owner)


def _delete_rope(game):
    assert delete_unused([Gear.objects.get(game=game, name="Rope")], game.game_masters()[0])


MEANWHILE = {
    "an edit": lambda game: amend(Weapon.objects.get(game=game), None, {"reach": 60}),
    "a chapter": lambda game: amend(Note.objects.earliest("pk"), None, {"description": "Wet."}),
    "a namesake": lambda game: add_entries(game, [equipment.Gear(name="Tent", mass=1)], None),
    "a deletion": _delete_rope,
    "a private template": _private_ox,
    "the same update": lambda game: take(game, SECOND),
    "no more following": lambda game: game.followings.all().delete(),
}


@pytest.mark.parametrize("meanwhile", MEANWHILE)
def test_a_plan_that_is_out_of_date_changes_nothing(game, meanwhile):
    planned = updates.plan(game, SECOND)
    MEANWHILE[meanwhile](game)
    before = state_of(game)
    with pytest.raises(Outdated):
        updates.take(planned, None)
    assert state_of(game) == before


def test_an_edition_read_late_is_not_remembered_as_the_one_before(db):
    first = edited(FIRST, "weapons:w1", description="No other test has read this.")
    game, other = add_game(first, UserFactory()), add_game(first, UserFactory())
    following = game.followings.get()
    game.followings.update(**packed(SECOND))
    unpacked(following)
    assert unpacked(other.followings.get()).imprint.edition == 1


def test_what_players_do_meanwhile_holds_nothing_up(game):
    planned, owner = updates.plan(game, SECOND), UserFactory()
    add_entries(game, [equipment.Gear(name="Tent", mass=1)], owner, owner=owner)
    CharacterFactory(game=game, owner=owner, inventory=["Rifle", "Tent"])
    updates.take(planned, None)
    assert now(game).item["Rifle"].reach == 70


def test_an_undo_deletes_nothing_that_was_taken_up_while_it_was_prepared(game, monkeypatch):
    taken, prepare, states = take(game, SECOND), updates.Undoing, []

    def overtaken(*given):
        undoing = prepare(*given)
        CharacterFactory(game=game, inventory=["Tent"])
        states.append(state_of(game))
        return undoing

    monkeypatch.setattr(updates, "Undoing", overtaken)
    with pytest.raises(Outdated):
        updates.undo(taken, None)
    monkeypatch.undo()
    assert [state_of(game)] == states
    assert updates.undo(taken, None).kept == ["Tent"]


@pytest.mark.parametrize("undoing", [False, True])
def test_a_failure_at_the_last_step_leaves_nothing(game, monkeypatch, undoing):
    def fail(*_):
        raise OSError("The disk is full.")

    taken = take(game, SECOND) if undoing else None
    before = state_of(game), Change.objects.count(), TakenUpdate.objects.count()
    monkeypatch.setattr(updates, "record_undone" if undoing else "record_taken", fail)
    with pytest.raises(OSError, match="disk"):
        updates.undo(taken, None) if undoing else take(game, SECOND)
    assert (state_of(game), Change.objects.count(), TakenUpdate.objects.count()) == before


def test_the_queries_of_an_update_do_not_grow_with_its_templates_or_the_private_ones(db):
    def queries(size):
        def herd(speed, modifier):
            rows = (abilities.TemplateAbility(ability="Guns", modifier=modifier),)
            ox = replace(FIRST.templates[0], speed=speed, abilities=rows)
            return [replace(ox, key=f"ox{n}", name=f"Ox {n}") for n in range(size)]

        game = add_game(adding(FIRST, *herd(1, 1)), UserFactory())
        for template in herd(1, -1):
            add_entries(game, [template], owner := UserFactory(), owner=owner)
        with CaptureQueriesContext(connection) as made:
            take(game, numbered(adding(FIRST, *herd(2, 2)), 2))
        return len(made)

    queries(1)  # What is read only once is not counted.
    assert queries(12) == queries(2)


def _in_a_thread(work):
    try:
        return work()
    except Refused as refusal:
        return refusal
    finally:
        connections.close_all()


def _at_once(*works):
    together = Barrier(len(works))

    def run(work):
        together.wait()
        return _in_a_thread(work)

    with ThreadPoolExecutor(len(works)) as threads:
        return sorted(isinstance(each, Refused) for each in threads.map(run, works))


def test_of_two_who_take_or_undo_an_update_at_once_one_does(transactional_db):
    game = add_game(FIRST, UserFactory())
    before, planned = state_of(game), updates.plan(game, SECOND)
    assert _at_once(*[lambda: updates.take(planned, None)] * 2) == [False, True]
    assert [each.name for each in now(game).gear] == ["Shot", "Rope", "Tent"]
    taken = TakenUpdate.objects.get()
    assert _at_once(*[lambda: updates.undo(taken, None)] * 2) == [False, True]
    assert state_of(game) == before


@pytest.mark.parametrize("starter", [False, True])
def test_an_undo_waits_for_a_write_that_names_what_it_would_delete(transactional_db, starter):
    """A waiver names an entry in JSON, which no foreign key guards."""
    game = add_game(FIRST, UserFactory())
    Game.objects.filter(pk=game.pk).update(starter=starter)
    taken, written, undone = take(game, SECOND), Event(), Event()
    wren = CharacterFactory(game=Game.objects.get(pk=game.pk))
    waiver = Waiver(problem="level_limit", about="Luck", note="Born to it.")

    def waive():
        with transaction.atomic():
            record(wren, lambda draft: draft.with_row(waiver), Edit(None))
            written.set()
            undone.wait(1)  # in vain, if the undo waits as it should

    with ThreadPoolExecutor(1) as threads:
        waiving = threads.submit(_in_a_thread, waive)
        assert written.wait(20)
        with pytest.raises(Outdated):
            updates.undo(taken, None)
        undone.set()
        assert waiving.result() is None
    assert holders.now(wren).frozen.waivers == (waiver,)
