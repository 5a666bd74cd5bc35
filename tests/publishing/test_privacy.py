"""Nothing private is in an edition: not in its file, its pages or its book."""

import base64
import io
import re
from dataclasses import replace
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from django.apps import apps
from django.contrib.admin.models import ADDITION, LogEntry
from django.contrib.auth.models import Group
from django.db import models
from django.test import Client
from django.utils import timezone
from PIL import Image

from characters import models as stored
from characters.models.fields import FractionField
from characters.operations.starter import starter_file
from characters.storage.copier import add_characters, add_entries, add_notes
from characters.workers.portraits import to_data_address
from rules.campaign import Note
from rules.character import Adjustment, Character, InventoryEntry, Waiver
from rules.equipment import Gear
from rules.gamefile import packing
from rules.occupation import KitItem, Occupation
from rules.parts import defaults_of
from rules.references import SHELVES
from tests.fixtures import client_for
from tests.printing.samples import pages
from tests.publishing.authors import Desk, published
from tests.publishing.fields import FIELDS
from tests.site.world import make_world

MODELS = [each for each in apps.get_models() if not each._meta.proxy]
PROSE = ("name", "description", "training", "perquisites", "age", "sex", "money")
SECRET = "zqx"  # Each marker starts with one of these, and no other text does.
OPEN = "zqo"
# Words that the app chooses from and steers by, in which nobody can write.
STEERING = {"ContentType.app_label", "ContentType.model", "Publication.sample"}
# What the edition itself reads of these has to keep its shape.
SHAPED = {
    "Character.tags": lambda marker: (marker,),
    "Character.lost": lambda marker: {marker: 1},
    "Character.play": lambda marker: {marker: marker},
    "User.former_ids": lambda marker: [marker],
}
UNFILLED = {"Character.uses_spent", "Following.links", "Following.file"}  # See `_fill_the_game`.


@pytest.mark.parametrize("model", MODELS, ids=lambda model: model.__name__)
def test_every_field_is_either_published_or_private(model):
    names = [each.name for each in (*model._meta.fields, *model._meta.many_to_many)]
    decided = " ".join(FIELDS.get(model.__name__, ())).split()
    assert sorted(decided) == sorted(names), "Decide in tests/publishing/fields.py."


def is_published(row, game, ticked):
    match row:
        case stored.Game():
            return row == game
        case stored.Entry():
            return row.game == game and not row.owner and not row.retired
        case stored.Note():
            return row.game == game and row.chapter and row.shared and not row.trashed
        case stored.Character():
            return row == ticked
        case stored.Following():
            return row.game == game
    parents = ("character", "template", "occupation", "trait", "game")
    parent = next(filter(None, (getattr(row, name, None) for name in parents)), None)
    return bool(parent) and is_published(parent, game, ticked)


def _fill_the_game(world):
    """Adds what the site's world lacks, so that every table has rows. Returns who is ticked."""
    game, master = stored.Game.objects.get(pk=world.game), world.users["master"]
    starter, hero = starter_file(), stored.Character.objects.get(pk=world.character)
    for owner in (master, world.users["owner"]):
        own = [replace(getattr(starter, name)[-1], name=f"Own {name}") for name in SHELVES]
        add_entries(game, own, owner, owner=owner)
    add_entries(game, [Gear(name="Dropped", retired=True)], master)
    add_entries(game, [Occupation(name="Porter", kit=(KitItem(item="Sack"),))], master)
    master.refresh_from_db()
    game.refresh_from_db()
    ferryman = Character(
        name="Ferryman",
        template="Human",
        npc=True,
        traits=("Second Wind",),
        uses_spent={"Second Wind": 1},
        lasting=1,
        stun=1,
        shown=True,
        speed_bonus=9,
        portrait=to_data_address(_picture(0)),
        inventory=(InventoryEntry(item="Sack"), InventoryEntry(write_in="Pole")),
        adjustments=(Adjustment(to="health", amount=1, note=f"{SECRET}adjustment"),),
        waivers=(
            Waiver(problem="speed_bonus", note=f"{SECRET}waiver"),
            Waiver(problem="weapon_unusable", about="Own weapons", note=f"{SECRET}unused"),
        ),
    )
    ticked, mount, binned = add_characters(game, [ferryman] * 3, master)
    stored.Character.objects.filter(pk=ticked.pk).update(rides=mount)
    stored.Character.objects.filter(pk=mount.pk).update(ridden=True)
    stored.Character.objects.filter(pk=binned.pk).update(trashed=True)
    notes = [
        Note(name="For the table", shared=True),
        Note(name="The truth", chapter=True),
        Note(name="Cut", chapter=True, shared=True),
    ]
    stored.Note.objects.filter(pk=add_notes(game, notes, master)[-1].pk).update(trashed=True)
    for each in (hero, ticked):
        client_for(master).post(f"/characters/{each.pk}/journal/", {"text": "We crossed."})
        assert stored.Note.objects.filter(character=each)
    stored.TakenUpdate.objects.create(following=game.followings.earliest("pk"))
    stored.Transfer.objects.create(from_character=ticked, to_character=hero)
    stored.WayBack.objects.create(token="back", visitor=world.users["visitor"], game=game)
    stored.Setting.objects.create(key="any")
    stored.Receipt.objects.create(key="any")
    stored.Counter.objects.create(key="any", expires=timezone.now())
    master.notices.create()
    Group.objects.create(name="Any")
    LogEntry.objects.log_actions(master.pk, [game], ADDITION)
    return game, ticked


def _picture(number):
    picture = io.BytesIO()
    Image.new("RGB", (40 + number, 40), "teal").save(picture, "JPEG")
    return picture.getvalue()


def _marked(label, field, marker):
    """A value with the marker in it, or None if the field can hold no words."""
    if label in STEERING | UNFILLED or field.choices or isinstance(field, FractionField):
        return None
    if isinstance(field, models.CharField | models.TextField):
        return marker
    if isinstance(field, models.BinaryField):
        return marker.encode()
    if isinstance(field, models.JSONField):
        return SHAPED.get(label, lambda marker: {marker: marker})(marker)
    return None


def _mark_everything(game, ticked):
    """By marker, the field that has it."""
    markers = {}
    for model in MODELS:
        rows = list(model._base_manager.all())
        assert rows, f"Give {model.__name__} a row in _fill_the_game."
        private = FIELDS[model.__name__].private.split()
        for row in rows:
            goes, values = is_published(row, game, ticked), {}
            for field in model._meta.local_fields:
                label = f"{model.__name__}.{field.name}"
                hidden = field.name in private or not goes
                marker = f"{SECRET if hidden else OPEN}{len(markers)}z"
                written = field.name in PROSE or (field.name == "write_in" and row.write_in)
                value = _marked(label, field, marker) if written or field.name in private else None
                if value is not None:
                    markers[marker], values[field.name] = label, value
            model._base_manager.filter(pk=row.pk).update(**values)
    return markers


def _everything_behind(link):
    """The text of each page, file and book that can be reached under an edition's link."""
    found, waiting = {}, [link]
    while waiting:
        if (url := waiting.pop()) in found:
            continue
        response = Client().get(url, follow=True)
        assert response.status_code == 200, url
        data, kind = response.getvalue(), response["Content-Type"]
        text = " ".join(pages(data)) if "pdf" in kind else data.decode(errors="replace")
        found[url] = kind, f"{response.headers} {text}"
        if "html" in kind:
            tags = BeautifulSoup(text, "html.parser").select(
                "a[href], img, form:not([method=post])"
            )
            targets = (tag.get("href") or tag.get("src") or tag.get("action") for tag in tags)
            urls = (urljoin(url, each).partition("#")[0] for each in targets if each)
            waiting += [each for each in urls if each.startswith(link)]
    return found


@pytest.mark.django_db
def test_nothing_private_is_in_an_editions_file_pages_or_book():
    world = make_world()
    game, ticked = _fill_the_game(world)
    pictures = {}
    for number, each in enumerate(stored.Portrait.objects.all()):
        each.image = _picture(number)
        each.save()
        pictures[base64.b64encode(each.image).decode()] = is_published(each, game, ticked)
    links = list(game.followings.values_list("identity", flat=True))
    markers = _mark_everything(game, ticked)

    ticked.refresh_from_db()
    Desk(game, stored.User.objects.get(pk=world.users["master"].pk)).publish(
        [ticked.name], author="A. Quill"
    )
    publication = stored.Publication.objects.get(game=game)
    file = packing.unpack(bytes(publication.editions.get().file)).decode()
    behind = _everything_behind(publication.get_absolute_url())
    for where, (_, text) in (behind | {"the stored file": ("", file)}).items():
        leaked = {markers.get(each, each) for each in re.findall(rf"{SECRET}\w+", text.lower())}
        assert not leaked, where
        assert not [each for each in links if each in text], where
    assert {kind.partition(";")[0] for kind, _ in behind.values()} >= {
        "text/html",
        "application/json",
        "application/pdf",
    }

    # The markers do travel: all that is published has arrived.
    wanted = {each for each in markers if OPEN in each and "Following" not in markers[each]}
    assert {markers[each] for each in wanted - set(re.findall(rf"{OPEN}\w+", file))} == set()
    assert {picture: picture in file for picture in pictures} == pictures

    # What has no words to mark is as in a new character, and a new game.
    edition = published(game)
    (ready,) = edition.characters
    for part, model in ((ready, "Character"), (edition, "Game")):
        usual = defaults_of(type(part))
        names = (usual.keys() & FIELDS[model].private.split()) - {"author"}
        assert {name: getattr(part, name) for name in names} == {n: usual[n] for n in names}
    assert [each.problem for each in ready.waivers] == ["speed_bonus"]
    assert (edition.stashes, edition.encounters, edition.follows) == ((), (), ())
