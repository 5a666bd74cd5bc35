from datetime import timedelta
from io import StringIO

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.utils import timezone

from characters.models import Character, Game, Template, User
from characters.operations.giving import give_all
from characters.storage.copier import add_entries
from characters.storage.journal import write_entry
from characters.storage.record import Edit, amend
from rules.equipment import Gear
from tests.factories import CharacterFactory, GameFactory, StashFactory, UserFactory, starter_file

pytestmark = [pytest.mark.django_db, pytest.mark.database]


def visitor(days_gone=400):
    return UserFactory(is_visitor=True, last_seen=timezone.now() - timedelta(days=days_gone))


def clear(*options):
    printed = StringIO()
    call_command("clear_visitors", *options, stdout=printed)
    return printed.getvalue()


def rows():
    return {model: model._base_manager.count() for model in apps.get_models()}


def test_a_gone_visitor_leaves_no_row_behind_and_a_dry_run_only_says_so(starter):
    before, gone = rows(), visitor()
    add_entries(starter, [Gear(name="Lucky Pebble")], gone, owner=gone)
    wren = CharacterFactory(game=starter, owner=gone, inventory=["Lucky Pebble", "Sword"])
    amend(wren, gone, {"notes": "Owes the ferryman."})
    game = GameFactory(master=gone)
    give_all(
        CharacterFactory(game=game, owner=gone, inventory=["Sword"]),
        StashFactory(game=game),
        Edit(gone),
    )
    write_entry(wren, "Paid the ferryman.", gone)
    made = rows()

    planned = clear("--dry-run")
    assert planned.startswith(
        "Would remove 1 visitor not seen for 366 days, with 2 characters, 1 g"
    )
    assert rows() == made
    assert clear() == planned.replace("Would remove", "Removed")
    assert rows() == before


def test_accounts_and_visitors_who_came_back_are_kept(starter):
    member = UserFactory(last_seen=timezone.now() - timedelta(days=4000))
    for owner in (member, visitor(365), visitor(367)):
        CharacterFactory(game=starter, owner=owner)
    assert "Removed 1 visitor " in clear()
    assert "Removed 1 visitor " in clear("--days=30")
    assert Character.objects.get(owner__isnull=False).owner == member


def test_visitors_linked_by_games_to_someone_who_stays_are_kept():
    master, between, far = visitor(), visitor(), visitor()
    GameFactory(master=master, players=[UserFactory(), between])
    GameFactory(master=far, players=[between])
    GameFactory(master=None, players=[visitor()])
    CharacterFactory(game=GameFactory(master=visitor()), owner=UserFactory())
    before = rows()
    assert "Kept 5 visitors" in clear()
    assert rows() == before


def test_a_table_that_has_all_gone_is_removed_together():
    player = visitor()
    CharacterFactory(game=GameFactory(master=visitor(), players=[player]), owner=player)
    assert "Removed 2 visitors" in clear()
    assert (User.objects.count(), Game.objects.count()) == (0, 0)


def test_a_gone_visitors_template_is_kept_if_another_character_uses_it(starter):
    gone = visitor()
    (template,) = add_entries(starter, [starter_file().templates[0]], gone, owner=gone)
    Character.objects.filter(pk=CharacterFactory(game=starter).pk).update(template=template)
    assert "Removed 1 visitor " in clear()
    assert str(Template.objects.get(pk=template.pk).owner) == "A former player"
    User.objects.filter(is_visitor=True).update(last_seen=gone.last_seen)
    assert "Removed 0 visitors" in clear()


@pytest.mark.parametrize("days", ["0", "1", "-5", "soon", "9" * 30])
def test_an_age_that_could_catch_someone_at_work_is_refused(days):
    with pytest.raises(CommandError, match="from 2 to"):
        clear(f"--days={days}")
