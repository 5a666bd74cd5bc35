"""What only a real transaction can show."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest
from django.db import connection, models, transaction

from characters.hosting.numbering import numbering_kept
from characters.models import Trait
from characters.operations.removal import delete_unused
from characters.storage.copier import add_entries
from characters.storage.record import Edit, record
from rules import abilities, traits
from rules.character import Adjustment
from tests.catalogue.removal.pages import exists
from tests.factories import CharacterFactory, UserFactory

pytestmark = [pytest.mark.database, pytest.mark.django_db(transaction=True)]


def test_a_delete_waits_for_a_write_that_no_foreign_key_guards(starter):
    clerk, wren = UserFactory(is_staff=True), CharacterFactory(game=starter)
    (odd,) = add_entries(starter, [abilities.Ability(name="Odd")], None)
    blessing = Adjustment(ability="Odd", amount=1, note="Blessed")

    def delete():
        try:
            return delete_unused([odd], clerk)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        with transaction.atomic():
            record(wren, lambda draft: draft.with_row(blessing), Edit(wren.owner))
            deleting = pool.submit(delete)
            wait([deleting], timeout=1)  # Its chance to slip by.
        assert deleting.result() == []
    assert exists(odd)


def test_a_migration_does_not_free_the_id_of_a_deleted_entry(starter):
    (gone,) = add_entries(starter, [traits.Trait(name="Odd")], None)
    delete_unused([gone], UserFactory(is_staff=True))
    column = models.IntegerField(default=1)
    column.set_attributes_from_name("later")
    with numbering_kept(connection), connection.schema_editor() as editor:
        editor.add_field(Trait, column)
        editor.remove_field(Trait, column)
    assert add_entries(starter, [traits.Trait(name="Odder")], None)[0].pk > gone.pk
