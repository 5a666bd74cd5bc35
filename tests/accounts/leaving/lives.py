"""Someone who has done a bit of everything, with a marker in all that is theirs alone."""

import base64
import gzip
import io
import re
import zlib
from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

from django.db import connection
from django.urls import reverse
from PIL import Image

from characters.models import Character, Game, Note, Template
from characters.operations.awards import award_all
from characters.operations.encounters import prepare
from characters.operations.giving import give_item
from characters.operations.handing import hand_over
from characters.operations.leaving import part_ways
from characters.operations.offers import accept_entry
from characters.operations.roles import change_role
from characters.operations.starter import load_starter, starter_file
from characters.storage.copier import add_entries, add_game, add_notes
from characters.storage.journal import write_entry
from characters.storage.record import Edit, amend
from characters.storage.sheets import sheet_of
from characters.workers.portraits import to_data_address
from rules import campaign
from rules.abilities import Ability
from rules.equipment import Gear
from rules.occupation import KitItem, Occupation
from rules.plans.goals import Goal
from rules.report import sheet_report
from tests.admin.pages import Form
from tests.factories import PASSWORD, CharacterFactory, GameFactory, StashFactory, UserFactory
from tests.fixtures import client_for
from tests.holders import row_of, tab_of
from tests.publishing.authors import Desk, published
from tests.publishing.worlds import take
from tests.site.test_twice import browser_of

NAME, MARK = "Zebedee", "qqmine"
LEAVE = reverse("accounts:leave")


def leave(user, client=None, url=LEAVE, **typed):
    form = Form(client or client_for(user), url)
    return form.send({"password": PASSWORD, "sure": "on"} | typed)


def post(user, name, *args, **data):
    """As a browser would, so that the form leaves a receipt."""
    client, token = browser_of(user)
    response = client.post(reverse(name, args=args), data | token)
    assert response.status_code == 302, name
    return response


def join(game, user, **data):
    Game.objects.filter(pk=game.pk).update(invite=f"invite-{game.pk}")
    post(user, "games:join", f"invite-{game.pk}", **data)


def set_role(game, user, role, author):
    change_role(game.memberships.get(user=user), role, (), author)


def sheets(characters):
    return {each.pk: sheet_report(sheet_of(each)) for each in characters}


def found_in_tables(*markers):
    """Every column of every table that holds one, packed or signed or not."""
    pattern, found = re.compile("|".join(markers).encode(), re.IGNORECASE), set()
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            columns = [each[0] for each in cursor.description]
            for row in cursor.fetchall():
                cells = zip(columns, row, strict=True)
                found |= {
                    f"{table}.{name}" for name, cell in cells if pattern.search(_opened(cell))
                }
    return found


def _opened(cell):
    data = bytes(cell) if isinstance(cell, bytes | memoryview) else str(cell).encode()
    if data.startswith(b"\x1f\x8b"):
        return gzip.decompress(data)
    for signed in re.findall(rb"([\w-]{16,}):\w{6}:", data):
        plain = base64.urlsafe_b64decode(signed + b"==") if len(signed) % 4 != 1 else b""
        with suppress(zlib.error):
            plain = zlib.decompress(plain)
        data += plain
    return data


def _portrait():
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "teal").save(picture, "JPEG")
    return to_data_address(picture.getvalue())


def _own_things(game, leaver):
    """A character of a private template, with a private item and plan, and one in the trash."""
    human = next(each for each in starter_file().templates if each.name == "Human")
    folk = replace(human, name=f"{MARK} folk", portrait=_portrait())
    calling = Occupation(name=f"{MARK} calling", kit=(KitItem(item=f"{MARK} badge"),), coins=3)
    gear = [Gear(name=f"{MARK} {each}", cost=2) for each in ("charm", "badge")]
    entries = [Ability(name=f"{MARK} lore"), folk, *gear, calling]
    add_entries(game, entries, leaver, owner=leaver)
    made = CharacterFactory(
        game=game,
        owner=leaver,
        name=f"{MARK} hero",
        template=folk.name,
        inventory=[f"{MARK} charm"],
        plan=(Goal(occupation=calling.name), Goal(ability=f"{MARK} lore", levels=2)),
        kits=(calling.name, "Hunter"),
        in_play=True,
        portrait=_portrait(),
    )
    amend(made, leaver, {"notes": f"{MARK} secret"})
    tab_of(made).act("undo")
    tab_of(made).act("redo")
    write_entry(made, f"{MARK} diary", leaver)
    write_entry(made, f"{MARK} regret", leaver)
    amend(made.journal.latest("pk"), leaver, {"trashed": True})
    Character.objects.filter(pk=made.pk).update(share=f"{MARK}-{made.pk}")
    Template.objects.filter(game=game, owner=leaver).update(share=f"{MARK}-{game.pk}")
    binned = CharacterFactory(game=game, owner=leaver, name=f"{MARK} binned")
    post(leaver, "builder:trash", binned.pk)
    return made


def _as_player(life):
    leaver, master, fellow = life.leaver, life.master, life.fellow
    game = life.played = GameFactory(name="Played", master=master)
    for each in (leaver, fellow):
        join(game, each)
    life.hero = _own_things(game, leaver)
    (note,) = add_notes(game, [campaign.Note(name=f"{MARK} theory", shared=True)], leaver)
    Note.objects.filter(pk=note.pk).update(owner=leaver)
    offered, _, _ = add_entries(
        game,
        [Gear(name=name) for name in ("Eel Pie", "Idol", f"{MARK} offer")],
        leaver,
        owner=leaver,
    )
    post(leaver, "games:offer", "gear", offered.pk + 2)
    post(leaver, "games:offer", "gear", offered.pk)
    accept_entry(offered, [], master)

    life.bo = CharacterFactory(game=game, owner=fellow, name="Bo", inventory=["Rope"])
    giver = CharacterFactory(game=game, owner=leaver, name="Giver", inventory=["Idol", "Sword"])
    life.cart = StashFactory(game=game, name="The cart")
    give_item(giver, life.bo, row_of(giver, "Idol"), None, Edit(leaver))
    give_item(giver, life.cart, row_of(giver, "Sword"), None, Edit(leaver))
    give_item(life.bo, giver, row_of(life.bo, "Rope"), None, Edit(fellow))
    award_all(game, [*Character.objects.filter(pk__in=[life.bo.pk, life.hero.pk])], 3, Edit(master))

    life.steed = CharacterFactory(
        game=game, owner=leaver, name="Steed", template="Horse", notes=MARK, portrait=_portrait()
    )
    write_entry(life.steed, f"{MARK} oats", leaver)
    life.rider = CharacterFactory(game=game, owner=fellow, name="Rider")
    amend(life.rider, fellow, {"rides": life.steed.pk})
    lent = CharacterFactory(game=game, owner=master, name="Lent", npc=True)
    hand_over(lent, leaver, master, companion=True, open_past=False)
    post(master, "games:role", game.pk, leaver.pk, role="master")
    set_role(game, leaver, "player", master)
    for each in (life.hero, giver, life.steed):
        amend(each, master, {"npc": False})


def _as_master(life):
    leaver, fellow = life.leaver, life.fellow
    game = life.run = GameFactory(name="Run", master=leaver)
    for each in (fellow, life.master):
        join(game, each)
    amend(game, leaver, {"author": NAME})
    _own_things(game, leaver)
    add_entries(game, [Gear(name="Black Key")], leaver, owner=leaver)
    life.villain = CharacterFactory(
        game=game, owner=leaver, name="Villain", npc=True, inventory=["Black Key"], notes="Lies."
    )
    add_notes(game, [campaign.Note(name="The twist")], leaver)
    StashFactory(game=game, name="The barrow", shown=False, inventory=["Black Key"])
    life.cy = CharacterFactory(game=game, owner=fellow, name="Cy")
    award_all(game, [Character.objects.get(pk=life.cy.pk)], 2, Edit(leaver, note="For luck"))
    write_entry(life.cy, "A raven follows you.", leaver)
    tab = tab_of(life.cy)
    tab.set("age", "20")
    amend(life.cy, leaver, {"age": "21"})
    tab.catch_up()
    assert NAME in tab.act("undo")["message"]
    CharacterFactory(game=game, owner=life.master, name="Di")
    write_entry(game.characters.get(name="Di"), "You are watched.", leaver)
    part_ways(game, life.master, leaver)  # They take a journal along that has the leaver's name.

    desk = Desk(game, leaver).publish(ready=[], author=NAME)
    life.follower = add_game(published(game), life.reader)
    add_entries(game, [Gear(name="Moon Glass")], leaver)
    desk.open().publish(ready=[], author=NAME)
    take(life.follower, published(game), life.reader)
    Desk(life.follower, life.reader).publish(ready=[], author="R. Eader")


def _alone(life):
    leaver = life.leaver
    game = life.lone = GameFactory(name=f"{MARK} game", master=leaver)
    _own_things(game, leaver)
    StashFactory(game=game, name=f"{MARK} hoard", inventory=["Sword"])
    add_notes(game, [campaign.Note(name=f"{MARK} plot")], leaver)
    prepare(game, f"{MARK} ambush", leaver)
    Desk(game, leaver).publish(ready=[], author=f"{MARK} pen name")
    starter = load_starter()
    _own_things(starter, leaver)
    prepare(starter, f"{MARK} duel", leaver)


def make_life():
    load_starter()
    life = SimpleNamespace(
        leaver=UserFactory(username=NAME, email=f"{MARK}@example.org"),
        **{name: UserFactory(username=name) for name in ("master", "fellow", "reader")},
    )
    for live in (_as_player, _as_master, _alone):
        live(life)
    return life
