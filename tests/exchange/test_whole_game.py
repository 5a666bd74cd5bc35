"""A game file is the whole game."""

import io
import random
from functools import cache

from django.urls import reverse
from lxml import html
from PIL import Image

from characters.models import Game, Portrait, Template, Weapon
from characters.operations.encounters import prepare
from characters.operations.entries import make_entry
from characters.storage.copier import add_characters, add_notes
from characters.storage.record import amend
from characters.workers import portraits
from rules import campaign, equipment
from rules.character import Character
from rules.gamefile import text
from rules.gamefile.reader import read_game
from tests.exchange.pages import confirm, upload, words
from tests.factories import CharacterFactory, StashFactory
from tests.fixtures import client_for
from tests.games.helpers import post, private_template
from tests.holders import PACK, tab_of
from tests.play.encounters.seats import Seat
from tests.tabs import Tab

UPLOAD = reverse("exchange:upload")


def download(user, game, **headers):
    return client_for(user).get(reverse("exchange:game", args=[game.pk]), headers=headers)


def _campaign(table, tab):
    game, master = table.game, table.master
    private_template(game, table.owner)
    CharacterFactory(game=game, owner=table.owner, name="Moth", template="Mothfolk", coins=3)
    horse = CharacterFactory(game=game, owner=master, name="Dapple", npc=True, inventory=PACK)
    amend(horse, master, {"shown": True})
    amend(game, master, {"open_sheets": True})
    Seat(prepare(game, "The ford", master), master).act("add", f"c{horse.pk}", number="2")
    tab.act("mount", horse.pk)
    tab.post(act="write_in", write_in="Idol", mass="2")
    tab.client.post(tab.url + "journal/", {"text": "We crossed the ford."})
    StashFactory(game=game, name="The barrow", shown=False, inventory=PACK, coins=90)
    StashFactory(game=game, name="The cart", party=True)
    notes = [campaign.Note(name="The miller"), campaign.Note(name="The map", shared=True)]
    add_notes(game, notes, master)


def test_a_campaign_moves_to_another_site_whole(table, tab):
    _campaign(table, tab)
    first = download(table.master, table.game).content
    file, warnings = read_game(first)
    wren, _, horse = file.characters
    assert (warnings, file.open_sheets, horse.shown, len(horse.copies)) == ([], True, True, 2)
    assert (wren.rides, wren.inventory[-1].write_in) == (horse.id, "Idol")
    assert [entry.text for entry in wren.journal][-1] == "We crossed the ford."
    assert (len(file.stashes), len(file.notes), file.private.templates) == (2, 2, ("Mothfolk",))

    client = client_for(table.stranger)
    preview = upload(client, UPLOAD, first)
    assert all(each in words(preview) for each in ("2 stashes", "2 notes", "private", "layers"))
    confirm(client, preview, do="new")
    moved = Game.objects.run_by(table.stranger).get()
    assert read_game(download(table.stranger, moved).content)[0] == file
    assert Template.objects.get(game=moved, name="Mothfolk").owner == table.stranger


def _moved(table):
    """The game on another site, where the stranger runs it and the players have joined again."""
    client = client_for(table.stranger)
    confirm(client, upload(client, UPLOAD, download(table.master, table.game).content), do="new")
    moved = Game.objects.run_by(table.stranger).get()
    for player in (table.owner, table.fellow):
        moved.memberships.create(user=player)
    return moved


def _hand(game, name, to, table):
    character = game.characters.get(name=name)
    post(table.stranger, "hand", character, player=to.pk)
    return game.characters.get(name=name, owner=to)


def test_awards_are_still_the_game_masters_after_a_move(table):
    tab_of(table.character, table.master).act("earn", amount="5", reason="The mill")
    moved = _moved(table)

    def rulings():
        party = Tab(client_for(table.stranger), moved.get_absolute_url())
        return party.text(f"c{moved.characters.get().pk}.rulings")

    assert rulings() == ""
    wren = _hand(moved, "Wren", table.owner, table)
    assert rulings() == ""
    tab_of(wren).act("earn", amount="3", reason="I deserve it")
    tab_of(wren, table.stranger).act("earn", amount="1", reason="The ford")
    assert rulings() == "3 CP self-awarded of 9 CP earned"


def test_a_private_entry_that_two_players_have_is_one_and_goes_back_to_both(table):
    for name, player in (("Ash", table.owner), ("Birch", table.fellow)):
        make_entry(table.game, equipment.Weapon(name="Kris", reach=1), player)
        CharacterFactory(game=table.game, owner=player, name=name, inventory=["Kris"])
    moved = _moved(table)
    offered = Weapon.objects.filter(game=moved, name__startswith="Kris", retired=False)
    _hand(moved, "Ash", table.owner, table)
    assert offered.filter(owner=table.stranger).exists()  # Birch still has it.
    _hand(moved, "Birch", table.fellow, table)
    assert set(offered.values_list("name", "owner")) == {
        ("Kris", table.owner.pk),
        ("Kris", table.fellow.pk),
    }
    file, _ = read_game(download(table.stranger, moved).content)
    assert (file.private.items, file.item["Kris"].retired) == (("Kris",), False)


def test_private_namesakes_that_differ_stay_apart(table):
    for reach, player in enumerate((table.owner, table.fellow)):
        make_entry(table.game, equipment.Weapon(name="Kris", reach=reach), player)
        CharacterFactory(game=table.game, owner=player, inventory=["Kris"])
    file, _ = read_game(download(table.master, table.game).content)
    assert [file.item[each.inventory[0].item].reach for each in file.characters[1:]] == [0, 1]


def test_a_game_master_keeps_what_they_have_edited_and_what_that_needs(table):
    template, ability = private_template(table.game, table.master)
    amend(template, table.master, {"power": 7})
    moth = CharacterFactory(game=table.game, owner=table.master, template="Mothfolk")
    post(table.master, "hand", moth, player=table.owner.pk)
    for each in (template, ability, moth):
        each.refresh_from_db()
    assert (moth.owner, template.retired, ability.retired) == (table.owner, False, False)


def test_a_players_download_holds_nothing_that_is_hidden_from_them(table, tab):
    _campaign(table, tab)
    data = download(table.fellow, table.game).content
    assert [each.name for each in read_game(data)[0].characters] == ["Wren", "Moth", "Dapple"]
    assert all(each in data for each in (b"The cart", b"The map"))
    assert not any(
        each in data for each in (b"barrow", b"copies", b"The ford", b"miller", b"crossed the ford")
    )


@cache
def _noise():
    """The picture that compresses worst, as it is kept."""
    side, picture = portraits.SIDE, io.BytesIO()
    dots = bytes(random.Random(0).choices((0, 255), k=side * side * 3))
    Image.frombytes("RGB", (side, side), dots).save(picture, "PNG")
    return portraits.to_data_address(portraits.clean_portrait(picture.getvalue()))


def test_500_of_the_largest_portraits_fit_in_a_file():
    assert 500 * len(_noise()) + text.MOST_BYTES < text.MOST_WITH_PICTURES


def test_a_game_whose_pictures_pass_10_mb_is_read_again(table):
    many = 1 + text.MOST_BYTES // len(_noise())
    pictured = [Character(name="Ada", template="Human", portrait=_noise())] * many
    add_characters(table.game, pictured, table.master)
    data, client = download(table.master, table.game).content, client_for(table.stranger)
    preview = upload(client, UPLOAD, data)
    assert len(preview.content) < 100_000 < text.MOST_BYTES < len(data)
    confirm(client, preview, do="new")
    assert Portrait.objects.count() == 2 * many


def test_a_download_that_could_not_be_uploaded_warns_a_person_first(table, monkeypatch):
    monkeypatch.setattr(text, "MOST_BYTES", 1000)
    warned = download(table.master, table.game, accept="text/html")
    assert "over the limit" in words(warned)
    (anyway,) = html.fromstring(warned.text).xpath("//a[contains(@href, 'anyway')]/@href")
    taken = client_for(table.master).get(warned.request["PATH_INFO"] + anyway[anyway.index("?") :])
    assert taken.content == download(table.master, table.game).content


def test_a_bow_takes_its_kind_of_ammunition_along_even_when_none_is_carried(table):
    archer = CharacterFactory(game=table.game, owner=table.fellow, inventory=["Short Bow"])
    client = client_for(table.fellow)
    file, _ = read_game(client.get(reverse("exchange:character", args=[archer.pk])).content)
    assert list(file.item) == ["Short Bow", "Arrow"]
    client.post(reverse("games:leave", args=[table.game.pk]))
    kept = Weapon.objects.get(game=table.fellow.characters.get().game)
    assert (kept.ammunition.name, kept.ammunition.game) == ("Arrow", kept.game)
