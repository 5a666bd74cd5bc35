import io
import json
from dataclasses import replace

import pytest
from django.urls import reverse
from PIL import Image

from characters.models import Character, Game, Portrait, Template
from characters.operations.merging import merge_for, store_merge
from characters.operations.own_game import own_game_for
from characters.storage.catalogue import catalogue_for
from characters.storage.copier import add_game, overwrite_entries
from characters.workers.portraits import to_data_address
from rules.gamefile.reader import read_game
from rules.spelling import Refused
from tests.fixtures import client_for, id_of
from tests.games.helpers import post_offer
from tests.tabs import Tab


def png(colour):
    file = io.BytesIO()
    Image.new("RGB", (900, 600), colour).save(file, "PNG")
    file.seek(0)
    return file


def upload(user, template, file):
    url = reverse("designer:upload_portrait", args=[template.pk])
    response = client_for(user).post(url, {"portrait": file})
    template.refresh_from_db()
    return response


def image_of(template):
    held = Template.objects.get(pk=template.pk).portrait
    assert held is None or held.template_id == template.pk
    return held and bytes(held.image)


def download(user, name, pk):
    return read_game(client_for(user).get(reverse(name, args=[pk])).content)[0]


@pytest.fixture
def human(table):
    """The game's Human, with a picture."""
    found = Template.objects.get(pk=id_of(table.game, "templates", "Human"))
    upload(table.master, found, png("teal"))
    return found


def test_a_picture_is_reencoded_removed_and_brought_back_by_undo(table, human):
    tab = Tab(client_for(table.master), human.get_absolute_url())
    (address,) = tab.page.xpath("//*[@id='o-portrait']/img/@src")
    served = Image.open(io.BytesIO(client_for(table.fellow).get(address).content))
    assert (served.format, served.size) == ("JPEG", (480, 320))
    assert client_for(table.stranger).get(address).status_code == 404
    tab.act("remove_portrait")
    assert tab.client.get(address).status_code == 404
    assert "Removed a picture" in tab.act("undo")["message"]
    assert tab.client.get(address).status_code == 200


def test_a_bad_picture_a_repeat_and_a_players_try_change_nothing(table, human):
    held = human.portrait_id
    assert "This is not a PNG" in upload(table.master, human, io.BytesIO(b"<svg/>")).text
    upload(table.master, human, png("teal"))
    assert upload(table.owner, human, png("red")).status_code == 404
    tab = Tab(client_for(table.master), human.get_absolute_url())
    assert "error" in tab.set("portrait", "1")
    assert (human.portrait_id, human.revision, Portrait.objects.count()) == (held, 1, 1)


def test_a_picture_is_in_no_snapshot_and_tells_no_player(table, tab):
    before = Character.objects.get(pk=table.character.pk).snapshot
    upload(table.master, table.character.template, png("teal"))
    tab.set("age", "30")
    after = Character.objects.get(pk=table.character.pk)
    assert (after.snapshot, tab.text("notices")) == (before, "")
    assert len(catalogue_for(after).game.template["Human"].portrait) < 20


def test_the_picture_shows_on_its_page_its_card_its_link_and_its_paper(table, human):
    player, address = client_for(table.owner), f"/portrait.jpg?id={human.portrait_id}"
    assert address in player.get(reverse("designer:sheet", args=[human.pk])).text
    assert address in player.get(reverse("designer:list"), {"game": table.game.pk}).text
    paper = player.get(reverse("printing:template", args=[human.pk])).text
    assert to_data_address(image_of(human)) in paper
    assert b"/Image" in player.get(reverse("printing:template_pdf", args=[human.pk])).content
    Template.objects.filter(pk=human.pk).update(share="token")
    assert f"/t/token{address}" in client_for(None).get("/t/token/").text
    assert client_for(None).get(f"/t/token{address}").content == image_of(human)


def test_every_copy_has_a_picture_of_its_own(table, human):
    Template.objects.filter(pk=human.pk).update(share="token")
    client_for(table.owner).post(reverse("designer:duplicate", args=[human.pk]))
    client_for(table.stranger).post(reverse("sharing:copy_template", args=["token"]))
    form = {"name": "Sequel", "preset": "basic", "source": table.game.pk}
    client_for(table.master).post(reverse("games:new"), form)
    own_game_for([table.character], table.owner, "Mine", with_notes=True)
    copies = Template.objects.filter(name__startswith="Human", game__starter=False)
    # The last brings the player’s own copy along too.
    assert [image_of(each) for each in copies] == [image_of(human)] * 6


def test_each_download_has_the_picture_and_an_upload_keeps_it(table, human):
    subjects = {"game": table.game, "character": table.character, "template": human}
    for name, subject in subjects.items():
        file = download(table.master, f"exchange:{name}", subject.pk)
        made = add_game(file, table.stranger)
        assert image_of(Template.objects.get(game=made, name="Human")) == image_of(human)


def test_a_damaged_picture_in_a_file_is_named_and_nothing_is_stored(table, human):
    document = client_for(table.master).get(reverse("exchange:template", args=[human.pk])).json()
    document["templates"][0]["portrait"] = "data:image/png;base64,AAAA"
    games = Game.objects.count()
    with pytest.raises(Refused, match="portrait of Human"):
        add_game(read_game(json.dumps(document))[0], table.master)
    assert Game.objects.count() == games


def test_a_file_cannot_name_a_stored_picture(table, human):
    document = client_for(table.master).get(reverse("exchange:template", args=[human.pk])).json()
    document["templates"][0]["portrait"] = catalogue_for(human).game.template["Human"].portrait
    with pytest.raises(ValueError, match="data: address"):
        read_game(json.dumps(document))


def test_a_merge_asks_only_about_another_picture_and_never_takes_one_away(table, human):
    def merge(answer="", **changes):
        table.game.refresh_from_db()
        root = replace(file.templates[0], **changes)
        answers = {"templates:human": answer}
        return merge_for(table.game, table.master, replace(file, templates=(root,)), root, answers)

    file, teal = download(table.master, "exchange:template", human.pk), image_of(human)
    assert merge().questions == merge(portrait=None).questions == []
    store_merge(table.game, merge("theirs", portrait=None, speed=3), table.master)
    assert image_of(human) == teal
    red = to_data_address(png("red").getvalue()).replace("jpeg", "png", 1)
    (line,) = merge(portrait=red, speed=3).questions
    assert list(map(str, line.question.differences)) == ["Picture this one → another"]
    store_merge(table.game, merge("theirs", portrait=red), table.master)
    assert image_of(human) not in (teal, None)
    assert merge(portrait=red).questions == []


def test_overwriting_a_template_with_its_own_values_keeps_its_picture(table, human):
    retired = replace(catalogue_for(human).entry("templates", human.pk), retired=True)
    overwrite_entries(table.game, [retired], table.master)
    assert Template.objects.get(pk=human.pk).portrait_id == human.portrait_id


def test_a_private_picture_is_seen_only_once_offered_and_comes_along_when_accepted(table, human):
    player = client_for(table.owner)
    player.post(reverse("designer:duplicate", args=[human.pk]))
    own = Template.objects.get(owner=table.owner)

    def seen_by():
        address = reverse("designer:portrait", args=[own.pk])
        return [client_for(u).get(address).status_code for u in (table.master, table.fellow)]

    assert seen_by() == [404, 404]
    post_offer(table.owner, "offer", own)
    assert seen_by() == [200, 404]
    post_offer(table.master, "accept", own)
    assert seen_by() == [200, 200]
