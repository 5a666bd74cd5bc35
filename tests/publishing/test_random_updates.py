"""Both sides are edited at random through the write path, and each edition is published."""

from contextlib import suppress
from dataclasses import asdict, replace
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.models import Character, Entry, Game, Note, Template
from characters.operations import authoring, updates
from characters.operations.removal import delete_unused, merge_into, targets_for
from characters.storage.book import put_in_order
from characters.storage.copier import add_entries, add_game, add_notes
from characters.storage.keyed import KEYED, id_in
from characters.storage.portraits import portrait_for
from characters.storage.record import Edit, amend, record
from characters.workers.portraits import from_data_address
from rules.editions.lines import THEIRS
from rules.editions.places import list_of
from rules.spelling import Refused
from tests.factories import CharacterFactory, UserFactory
from tests.publishing.authors import published
from tests.publishing.states import choices_in, links_of, picture, state_of
from tests.publishing.worlds import now
from tests.rules.editions.edits import START, random_edit
from tests.rules.editions.promises import Promises, check_reads_back, random_answers

EDITIONS = 3


class Side:
    """A game, and its game master at work."""

    def __init__(self, file, chance):
        self.user, self.chance = UserFactory(), chance
        self.game = add_game(file, self.user)

    def publish(self):
        proof = authoring.Proof(Game.objects.get(pk=self.game.pk), self.user)
        authoring.publish(proof, proof.edition((), "A. Quill"))
        return published(self.game)

    def work(self, most):
        for _ in range(self.chance.randint(1, most)):
            with suppress(Refused), transaction.atomic():
                self._do(*random_edit(now(self.game), self.chance))

    def _subject(self, place):
        return KEYED[list_of(place)].objects.get(pk=id_in(place))

    def _do(self, act, place, what):
        if act == "add" and place == "notes":
            add_notes(self.game, [what], self.user)
        elif act == "add":
            add_entries(self.game, [what], self.user)
        elif act == "change":
            self._change(self._subject(place), what)
        elif act == "delete":
            self._remove(self._subject(place))
        elif act == "order":
            put_in_order(list(map(self._subject, what)))
        else:
            amend(self.game, self.user, {"rules": asdict(what)} if act == "rules" else what)

    def _change(self, subject, values):
        record(subject, lambda d: d.becoming(replace(d.frozen, **values)), Edit(self.user))
        if isinstance(subject, Template) and self.chance.random() < 0.4:
            image = from_data_address(picture(self.chance.choice(("red", "blue"))))
            amend(subject, self.user, {"portrait": portrait_for(subject, image)})

    def _remove(self, subject):
        if isinstance(subject, Note):
            amend(subject, self.user, {"trashed": True})
            return
        assert isinstance(subject, Entry)
        target = targets_for(subject).order_by("pk").first()
        if target and self.chance.random() < 0.5:
            merge_into(subject, target, self.user)
        else:
            delete_unused([subject], self.user)


def _take(table, last, edition):
    """Checks it, its undo, and taking it again."""
    game, chance = table.game, table.chance
    state, choices, before = state_of(game), choices_in(game), (now(game), links_of(game))
    answers = random_answers(updates.plan(game, edition).update.lines, chance)
    for undone in (True, False):
        planned = updates.plan(game, edition, answers)
        taken = updates.take(planned, table.user)
        after = now(game), links_of(game)
        Promises(last, edition, before, after, planned.update.lines, answers).check()
        assert choices_in(game) == choices
        if undone:
            assert updates.undo(taken, table.user) == ([], [])
            assert state_of(game) == state

    state = state_of(game)
    assert updates.take(updates.plan(game, edition, usual=THEIRS), table.user) is None
    assert state_of(game) == state
    return taken


def play(seed):
    chance = Random(seed)
    author = Side(replace(START, setting=None), chance)
    last = author.publish()
    table = Side(last, chance)
    CharacterFactory(
        game=table.game,
        abilities={"Guns": 2},
        occupations=("Scout",),
        traits=("Keen",),
        inventory=[("Rifle", "primary"), "Shot"],
        lost={"Hands": 1},
    )
    past, quiet_from = [], chance.randint(1, EDITIONS)
    for n in range(EDITIONS):
        author.work(10)
        if n < quiet_from:
            table.work(8)
            past.clear()
        edition, state = author.publish(), state_of(table.game)
        past.append((_take(table, last, edition), state))
        last = edition

    # With no edits in between, each undo is exact, however far back.
    for taken, state in reversed(past):
        assert updates.undo(taken, table.user) == ([], [])
        assert state_of(table.game) == state

    # With edits since, it may leave some values or refuse, but it leaves a sound game.
    taken = updates.take(updates.plan(table.game, last, usual=THEIRS), table.user)
    table.work(8)
    choices = choices_in(table.game)
    with suppress(Refused):
        updates.undo(taken, table.user)
    check_reads_back(now(table.game))
    assert choices_in(table.game) == choices
    assert Character.objects.filter(game=table.game).count() == 1


@pytest.mark.django_db
@pytest.mark.database
@settings(max_examples=5, suppress_health_check=list(HealthCheck))
@given(st.integers(0, 10**9))
def test_no_change_is_lost_nothing_dangles_and_undo_is_exact(seed):
    with transaction.atomic():
        play(seed)
        transaction.set_rollback(True)
