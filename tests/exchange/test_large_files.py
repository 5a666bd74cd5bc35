import base64
import json
from io import BytesIO

import pytest
from django.db import connection
from django.urls import reverse
from PIL import Image

from characters.models import Game
from characters.storage import copying
from characters.workers import pool
from characters.workers.files import read_upload
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile
from rules.names import did_you_mean
from tests.exchange.pages import confirm, upload, words
from tests.factories import UserFactory
from tests.fixtures import client_for
from tests.printing.samples import EXAMPLES


def file_with(**lists):
    return json.dumps(json.loads((EXAMPLES / "game.json").read_bytes()) | lists)


def portrayed(people, side):
    Image.new("1", (side, side)).save(picture := BytesIO(), "PNG")
    portrait = f"data:image/png;base64,{base64.b64encode(picture.getvalue()).decode()}"
    one = {"name": "Wren", "template": "Human", "portrait": portrait}
    return file_with(characters=[one] * people)


def test_portraits_count_by_their_pixels():
    assert len(read_upload(portrayed(20, 7000))[0].characters) == 20
    with pytest.raises(BadFile, match="1,029 megapixels together, and the limit is 1,000"):
        read_upload(portrayed(21, 7000))


def test_sheets_and_portraits_are_made_before_the_write_lock(transactional_db, monkeypatch):
    locked, client = [], client_for(UserFactory())

    def watched(work):
        return lambda *given: locked.append(connection.in_atomic_block) or work(*given)

    preview = upload(client, reverse("exchange:upload"), portrayed(2, 600))
    monkeypatch.setattr(copying, "snapshot_of", watched(copying.snapshot_of))
    monkeypatch.setattr(pool, "run", watched(pool.run))
    assert confirm(client, preview, do="new").status_code == 302
    assert Game.objects.get(starter=False).characters.exclude(portrait=None).count() == 2
    assert {*locked} == {False}


def test_a_file_that_overruns_its_worker_is_explained_on_its_form(db, monkeypatch):
    pool.dismiss()
    monkeypatch.setattr(pool, "MOST_SECONDS", 0)
    page = upload(client_for(UserFactory()), reverse("exchange:upload"), file_with())
    assert "it took over 0 seconds" in words(page)
    assert 'type="file"' in page.text


def test_a_list_that_is_too_long_is_the_only_error():
    with pytest.raises(BadFile) as bad:
        read_game(file_with(abilities=[{"name": f"Knack {n}"} for n in range(501)]))
    assert list(bad.value.errors) == ["abilities: has 501 entries; the limit is 500."]


def test_a_flood_of_limbs_that_do_not_exist_is_cut_and_the_real_one_kept():
    lost = {f"Tentacle {n}": 1 for n in range(5000)}
    limb = read_game(file_with())[0].template["Human"].natural_weapons[0].name
    one = {"name": "Wren", "template": "Human", "lost": lost | {limb: 1}}
    game, warnings = read_game(file_with(characters=[one]))
    assert [*game.characters[0].lost] == [*[*lost][:100], limb]
    assert "5,000 of these are not limbs of Human" in warnings[0]


def test_a_misspelling_is_found_among_thousands():
    names = [f"Lantern {n}" for n in range(5000)] + ["Lanyard"]
    assert did_you_mean("Lanyrd", names) == '; did you mean "Lanyard"?'
