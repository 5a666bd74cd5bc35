"""A game's own file carries its keys, and all that it needs to go on following."""

import json
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from random import Random

import pytest
from django.db import transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from PIL import Image

from characters.exchange.gathering import character_file, game_file, template_file
from characters.management.update_report import report
from characters.models import Game, Gear, Note, Template, Weapon
from characters.operations import updates
from characters.operations.removal import delete_unused, merge_into
from characters.storage.copier import add_characters, add_entries, add_game, add_notes
from characters.storage.drafts import draft_of
from characters.storage.editions import unpacked
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from characters.workers import files
from characters.workers.portraits import to_data_address
from rules import campaign, equipment, game
from rules.character import Character
from rules.editions.lines import OURS, THEIRS
from rules.editions.places import by_place, with_parts
from rules.game import Imprint
from rules.gamefile import packing, text
from rules.gamefile.limits import beyond_limits
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile
from rules.gamefile.writer import write_game
from rules.names import name_key
from rules.spelling import Refused
from tests.factories import UserFactory
from tests.publishing.worlds import FIRST, edited, now, numbered, take

pytestmark = pytest.mark.django_db
# Some differ only in case, look like a key or a suffix, or outgrow a key once they are folded.
NAMES = ["Rope", "ROPE", "Rope (2)", "Shot", "g1", "Lamp", "Tent", "The land", "ß" * 100]
PACK = game.Game(
    name="Pack",
    setting=Imprint(id="pack", edition=1),
    gear=(equipment.Gear(key="g1", name="Tent"), equipment.Gear(name="Rope", mass=9)),
    notes=(campaign.Note(name="The land", shared=True, chapter=True, description="More"),) * 2,
)


def exported(stored, user=None):
    return write_game(game_file(Game.objects.get(pk=stored.pk), user))


def moved(stored):
    file, warnings = read_game(exported(stored))
    assert warnings == []
    return add_game(file, UserFactory())


def picture(shade, side=20):
    Image.new("L", (side, side), shade).save(file := BytesIO(), "JPEG")
    return to_data_address(file.getvalue())


def _next_edition(random, last):
    parts = dict(by_place(last))
    for place in random.sample([p for p in parts if p.startswith(("gear", "notes"))], 2):
        if parts[place].name != "Shot" and random.random() < 0.2 and len(parts) > 3:
            del parts[place]
        else:
            parts[place] = replace(parts[place], description=f"Theirs {random.randrange(9)}")
    file = numbered(with_parts(last, parts), last.setting.edition + 1)
    new = equipment.Gear(key=random.choice([None, "g7"]), name=random.choice(NAMES))
    with suppress(BadFile):  # It may have that name or key already.
        return read_game(write_game(replace(file, gear=(new, *file.gear))))[0]
    return file


def _meddle(random, stored, master):
    gear = list(Gear.objects.filter(game=stored, owner=None).order_by("pk"))
    notes = list(Note.objects.filter(game=stored, trashed=False).order_by("pk"))
    name, any_one = random.choice(NAMES), random.choice([*gear, *notes])
    is_free = not Gear.objects.filter(game=stored, key=name_key(name)).exists()
    match random.randrange(8):
        case 0 | 1 if is_free or isinstance(any_one, Note):
            amend(any_one, master, {"name": name})
        case 2:
            amend(any_one, master, {"description": "Ours"})
        case 3 if gear:
            delete_unused([random.choice(gear)], master)
        case 4 if len(gear) > 1:
            merge_into(*random.sample(gear, 2), master)
        case 5 if is_free:
            owner = random.choice([None, master])
            add_entries(stored, [equipment.Gear(key="g2", name=name)], master, owner=owner)
        case 6:
            add_notes(stored, [campaign.Note(name="The land", chapter=True)], master)
        case 7 if len(notes) > 1:
            Note.objects.filter(pk=random.choice(notes).pk).update(trashed=True)


@settings(max_examples=10, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(seed=st.integers())
def test_a_game_that_has_moved_takes_editions_just_as_the_original(seed):
    random = Random(seed)
    with transaction.atomic():
        keyless = with_parts(FIRST, {p: replace(each, key=None) for p, each in by_place(FIRST)})
        editions, master = [random.choice([FIRST, keyless]), PACK], UserFactory()
        original = add_game(editions[0], master)
        take(original, PACK)
        for _ in range(2):
            for _ in range(5):
                with suppress(Refused):
                    _meddle(random, Game.objects.get(pk=original.pk), master)
            copy = moved(original)
            assert exported(copy) == exported(original)
            editions = [_next_edition(random, each) for each in editions]
            for edition in editions:
                usual, told = random.choice([OURS, THEIRS]), []
                for each in original, copy:
                    plan = updates.plan(each, edition, usual=usual)
                    told.append(report(plan.update.lines))
                    updates.take(plan, None)
                assert told[0] == told[1]
                assert now(copy) == now(original)
        transaction.set_rollback(True)


def test_only_a_game_masters_file_says_what_the_game_follows():
    master, player = UserFactory(), UserFactory()
    stored = add_game(FIRST, master)
    stored.memberships.create(user=player)
    [ann] = add_characters(stored, [Character(name="Ann", template="Human")], master)
    own = json.loads(exported(stored, master))
    assert ("follows" in own, "setting" in own) == (True, False)
    for file in (
        game_file(stored, player),
        character_file(ann, sheet_of(ann), master),
        template_file(Template.objects.get(game=stored)),
    ):
        assert (file.setting, file.follows) == (None, ())


def test_keys_go_back_out_once_in_a_list_and_a_copy_has_none():
    stored = add_game(FIRST, master := UserFactory())
    take(stored, PACK)
    copy = replace(draft_of(Gear.objects.get(game=stored, name="Rope")).frozen, name="Cord")
    add_entries(stored, [copy], master)
    add_entries(stored, [equipment.Gear(key="mine", name="Charm")], master, owner=master)
    file = read_game(exported(stored))[0]
    assert {each.name: each.key for each in file.gear if each.key} == {
        "Shot": "g1",
        "Rope": "g2",
        "Charm": "mine",
    }
    assert [each.key for each in file.notes] == ["n1", "n2", None, None]


def test_a_rename_in_the_file_keeps_the_link_and_a_removal_is_a_deletion():
    document = json.loads(exported(add_game(FIRST, None)))
    document["gear"][1]["name"] = "Line"
    document["weapons"] = []
    stored = add_game(read_game(json.dumps(document))[0], None)
    take(stored, numbered(edited(FIRST, "gear:g2", mass=3), 2))
    assert now(stored).item["Line"].mass == 3
    assert not Weapon.objects.filter(game=stored).exists()


def test_a_picture_is_enclosed_only_if_the_game_has_changed_it():
    pictured = replace(edited(FIRST, "templates:t1", portrait=picture(0)), portrait=picture(99))
    stored = add_game(pictured, None)
    for enclosed in 0, 1:
        address = json.loads(exported(stored))["follows"]
        assert packing.enclosed_in(address).count("data:image") == enclosed
        assert unpacked(moved(stored).followings.get()) == unpacked(stored.followings.get())
        amend(Template.objects.get(game=stored), None, {"portrait": None})


def test_following_adds_nothing_to_the_size_that_counts(monkeypatch):
    stored = add_game(FIRST, None)
    file = game_file(stored, None)
    alone = write_game(replace(file, follows=())).encode()
    monkeypatch.setattr(text, "MOST_BYTES", len(alone) + len(',\n "follows": ""'))
    assert beyond_limits(file, write_game(file).encode()) == []
    assert read_game(write_game(file))[0] == file


def test_an_edition_that_grows_by_being_written_out_can_still_be_updated(monkeypatch):
    monkeypatch.setattr(text, "MOST_BYTES", 10)
    stored = add_game(replace(FIRST, description="Never cached"), None)
    assert take(stored, numbered(FIRST, 2))


def _with_follows(follows):
    return json.dumps(json.loads(write_game(game.Game(name="G"))) | {"follows": follows})


def _row(**values):
    last = json.loads(write_game(FIRST))
    return {"last": last, "leads": False, "links": {}, "same_pictures": [], "names": {}} | values


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ({}, "damaged"),
        ([1], "damaged"),
        ([_row(last={})], "damaged"),
        ([_row(links={"gear:g1": []})], "damaged"),
        ([_row(links={"gear:g1": "notes:a"})], "damaged"),
        ([_row(links={"gear:g1": "gear:a", "gear:g2": "gear:a"})], "damaged"),
        ([_row()] * 2, "followed twice"),
        ([_row(leads=True), _row(leads=True, last=json.loads(write_game(PACK)))], "only one"),
        ([_row()] * 6, "damaged"),
        ([_row(more=" " * packing.MOST_ENCLOSED)], "over the limit of 20 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_the_app_would_not_enclose_is_refused(rows, words):
    with pytest.raises(BadFile, match=f"^follows: .*{words}"):
        read_game(_with_follows(packing.enclose(json.dumps(rows))))


@pytest.mark.parametrize("follows", ["data:,dust", packing.enclose("[]")[:-8]])
def test_a_damaged_follows_is_named_with_the_way_out(follows):
    with pytest.raises(BadFile, match=r'^follows: .*remove "follows"'):
        read_game(_with_follows(follows))


def test_a_download_warns_if_what_it_follows_is_too_large(monkeypatch):
    file = game_file(add_game(FIRST, None), None)
    monkeypatch.setattr(packing, "MOST_ENCLOSED", 10)
    [reason] = beyond_limits(file, write_game(file).encode())
    assert "editions that it follows" in reason


def test_covers_and_enclosed_pictures_count_toward_an_uploads_megapixels(monkeypatch):
    monkeypatch.setattr(files, "MOST_MEGAPIXELS", 8)
    last = replace(
        edited(FIRST, "templates:t1", portrait=picture(0, 1000)), portrait=picture(0, 2000)
    )
    file = game.Game(name="G", portrait=picture(0, 2000), follows=(game.Followed(last, True, {}),))
    with pytest.raises(BadFile, match="9 megapixels"):
        files.read_upload(write_game(file).encode())
