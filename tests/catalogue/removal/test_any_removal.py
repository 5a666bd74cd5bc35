"""After any merge or delete, nothing names what has gone, whatever its player then presses."""

from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from characters.exchange.gathering import game_file
from characters.models import LISTS, Character, Encounter, Game
from characters.operations.removal import delete_unused, merge_into, targets_for
from characters.storage.copier import add_entries
from characters.storage.drafts import draft_of
from characters.storage.fights import StoredFight
from characters.storage.record import amend
from characters.storage.references import named_by, refuse_deleted
from characters.storage.uses import USERS, places, uses_of
from rules import equipment, traits
from rules.character import Adjustment, Waiver
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.spelling import Refused
from tests.catalogue.removal.pages import entry, exists
from tests.factories import CharacterFactory, StashFactory
from tests.fixtures import id_of
from tests.holders import PACK, give, now, row_of, tab_of
from tests.play.encounters.seats import HIT, Ambush

IN_USE = {
    "abilities": ["Art", "Music", "Running", "One-handed Weapons", "Deaf", "Marksmanship"],
    "traits": ["Hardy", "Lucky", "Gills", "Muse"],
    "templates": ["Human", "Goblin", "Wolf"],
    "occupations": ["Hunter", "Minstrel"],
    "weapons": ["Sword", "Short Bow", "Dagger", "Harp Bow"],
    "armor": ["Buckler", "Padded Jack"],
    "gear": ["Arrow", "Backpack", "Rope", "Ration"],
}


@pytest.fixture
def busy(table):
    muse = traits.Trait(name="Muse", effects=(traits.Effect(ability="Art", amount=1),))
    bow = equipment.Weapon(name="Harp Bow", ability="Music", ammunition="Arrow", traits=("Muse",))
    add_entries(table.game, [muse, bow], table.owner, owner=table.owner)
    ada = table.ada = CharacterFactory(
        game=table.game,
        owner=table.owner,
        name="Ada",
        template="Goblin",
        abilities={"Art": 2, "Music": 1, "Deaf": 1},
        occupations=("Hunter", "Minstrel"),
        traits=("Hardy", "Muse"),
        lost={"Bite": 1},
        inventory=[("Harp Bow", "primary"), ("Buckler", "worn"), "Arrow", "Dagger", *PACK],
        adjustments=(Adjustment(ability="Running", amount=1, note="Blessed"),),
        waivers=(Waiver(problem="occupation_requirement", about="Hunter", note="Agreed"),),
    )
    amend(ada, table.owner, {f"abilities.{id_of(table.game, 'abilities', 'Art')}": 3})
    amend(ada, table.owner, {f"inventory.{row_of(ada, 'Buckler')}": None})
    give(tab_of(ada), row_of(ada, "Dagger"), StashFactory(game=table.game, inventory=["Rope"]))
    table.fight = Ambush(table, [("Short Bow", "primary"), "Arrow"])
    table.fight.start()
    table.fight.master.press("Sword", "Thug 1", **HIT)
    return table


def assert_whole(game):
    for place in places():
        for value in place.table.objects.values_list(place.column, flat=True):
            keyed = place.column.endswith("_id")  # of a tally, which a foreign key guards
            refuse_deleted(named_by(place.walk, value) if value and not keyed else set())
    for model in set(USERS) - {Encounter}:
        assert all(draft_of(each).resolves for each in model.objects.filter(game=game))
    for each in Encounter.objects.all():
        assert StoredFight(each).fight.order
    file = game_file(Game.objects.get(pk=game.pk), None)
    assert len(read_game(write_game(file))[0].characters) == Character.objects.count()


@settings(max_examples=4, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(seed=st.integers())
def test_every_subject_still_resolves_and_the_file_reads_back(busy, seed):
    random = Random(seed)
    with transaction.atomic():
        entries = [entry(busy.game, li, name) for li in LISTS for name in IN_USE[li]]
        things = sum(row.quantity for row in now(busy.ada).frozen.inventory)
        for gone in random.sample(entries, 8):
            author, used = gone.owner or busy.master, bool(uses_of(gone))
            assert bool(delete_unused([gone], author)) == (not used) == (not exists(gone))
            targets = targets_for(gone).order_by("pk")
            likely = targets.filter(name__in=IN_USE[gone.listed_in])
            with suppress(Refused):
                merge_into(gone, random.choice(likely or targets), author)
        assert sum(row.quantity for row in now(busy.ada).frozen.inventory) == things
        tab = tab_of(busy.ada)
        for _ in range(4):
            tab.act(random.choice(["undo", "undo", "redo", "restore"]), random.randint(0, 3))
        busy.fight.seat(busy.master).undo()
        assert_whole(busy.game)
        assert not all(map(exists, entries))
        transaction.set_rollback(True)
