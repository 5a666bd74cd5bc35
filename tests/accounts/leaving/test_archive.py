"""Download everything gives files that the app reads back."""

import io
from itertools import chain
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.exchange import gathering, splitting
from characters.exchange.forms import carried
from characters.models import Character, Game
from characters.operations import volumes
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from rules.gamefile import text
from rules.gamefile.reader import read_game
from rules.gamefile.writer import write_game
from rules.plans.goals import Goal
from rules.report import sheet_report
from tests.accounts.leaving.lives import MARK, NAME, make_life
from tests.factories import CharacterFactory, GameFactory, UserFactory
from tests.fixtures import client_for

EVERYTHING, UPLOAD = reverse("exchange:everything"), reverse("exchange:upload")


def files(user, **query):
    with ZipFile(io.BytesIO(client_for(user).get(EVERYTHING, query).getvalue())) as archive:
        return {n.removeprefix("Mano a Mano/"): archive.read(n) for n in archive.namelist()}


def figures(character):
    """A file lists the private abilities of all who are in it, at 0."""
    sheet = sheet_of(character)
    own = sheet.character
    life = own.in_play, set(own.kits), [str(goal) for goal in own.plan]
    return sheet_report(sheet) | {"abilities": own.abilities, "life": life}


@pytest.mark.database
def test_each_file_is_read_back_with_the_same_sheets_and_none_has_a_secret(db):
    life, newcomer = make_life(), UserFactory()
    amend(life.bo, life.fellow, {"notes": "Hushed"})
    CharacterFactory(game=life.played, owner=life.master, name="Hushed", npc=True)
    CharacterFactory(game=life.played, owner=life.fellow, plan=[Goal(trait="Gills")], shown=True)
    amend(life.rider, life.fellow, {"rides": None})
    starter = Game.objects.get(starter=True)
    CharacterFactory(game=starter, owner=life.fellow, name="Hushed")
    found = files(life.leaver)
    read_me = found.pop("Read me.txt").decode()
    assert all(each in read_me for each in (NAME, life.leaver.email, *found))
    games = [life.played, life.run, life.lone, starter]
    assert found.keys() == {
        *(f"{folder}/{game}.json" for folder in ("Games", "Trash") for game in games),
        "Editions/Run, edition 1.json",
        "Editions/Run, edition 2.json",
        f"Editions/{MARK} game, edition 1.json",
    }
    assert not [path for path, data in found.items() if b"Hushed" in data]

    made = {}
    for path, data in found.items():
        assert read_game(data)[1] == []
        client_for(newcomer).post(UPLOAD, {"carried": carried(data), "do": "new"})
        made[path] = Game.objects.latest("pk")
    assert len(set(made.values())) == len(found)
    for own in life.leaver.characters.all():
        game = made[f"{'Trash' if own.trashed else 'Games'}/{own.game}.json"]
        copy = game.characters.get(name=own.name)
        assert figures(copy) == figures(own)
        assert (copy.notes, bool(copy.portrait_id)) == (own.notes, bool(own.portrait_id))
    played = [found[f"{folder}/Played.json"].decode() for folder in ("Games", "Trash")]
    assert all(f"{MARK} {each}" in played[0] for each in ("diary", "theory", "offer", "lore"))
    assert [each.name for each in read_game(played[0].encode())[0].characters if each.plan] == [
        life.hero.name
    ]
    assert f"{MARK} regret" in played[1]
    assert all(each in found["Games/Run.json"] for each in (b"The twist", b"The barrow"))


def test_names_are_safe_and_distinct(db):
    user = UserFactory()
    for name in ("../Dust", "dust", "DUST.", "Con", "🎲" * 100):
        GameFactory(name=name, master=user)
    assert files(user).keys() == {
        "Read me.txt",
        *(f"Games/{each}.json" for each in ("Dust", "dust (2)", "DUST (3)", "_Con", "🎲" * 37)),
    }


def test_a_large_account_comes_in_parts(table, monkeypatch):
    monkeypatch.setattr(volumes, "MOST_BYTES", 1)
    GameFactory(name="Dust", master=table.owner)
    client = client_for(table.owner)
    assert "Download part 2 of 2" in client.get(reverse("accounts:account")).text
    assert [next(iter(files(table.owner, part=n))) for n in (1, 2)] == [
        "Games/The Salt Road.json",
        "Games/Dust.json",
    ]
    assert [client.get(EVERYTHING, {"part": n}).status_code for n in (3, "x")] == [404, 404]


def test_a_game_too_large_to_upload_is_split_with_riders_on_their_mounts(table, monkeypatch):
    for number in range(8):
        last = CharacterFactory(game=table.game, name=f"Bard {number}", notes="la " * 3000)
    amend(table.character, table.owner, {"rides": last.pk})
    whole = gathering.game_file(table.game, table.master)
    monkeypatch.setattr(text, "MOST_BYTES", len(write_game(whole)) - 60_000)
    written = splitting.readable_files(whole)
    parts = [read_game(each.data)[0] for each in written]
    names = [[each.name for each in part.characters] for part in parts]
    assert len(parts) > 2
    assert sorted(chain(*names)) == sorted(Character.objects.values_list("name", flat=True))
    assert any({"Wren", "Bard 7"} <= set(each) for each in names)
    assert parts[0].weapons == whole.weapons

    monkeypatch.setattr(text, "MOST_BYTES", 100)
    assert all(each.beyond_limits for each in splitting.readable_files(whole))


def test_uploading_the_archive_itself_says_what_to_do(table):
    client = client_for(table.owner)
    archive = SimpleUploadedFile("all.zip", client.get(EVERYTHING).getvalue())
    assert "Unzip it, and upload the .json files" in client.post(UPLOAD, {"file": archive}).text
