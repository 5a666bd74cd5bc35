"""One of everything that a route can name."""

import io
from dataclasses import replace
from types import SimpleNamespace

from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode
from PIL import Image

from characters.models import Character, Game, Item, Membership, Publication, Template, User, Weapon
from characters.operations import encounters, updates
from characters.operations.starter import load_starter
from characters.storage.copier import add_characters, add_entries, add_game
from characters.storage.editions import packed, unpacked
from characters.storage.fights import StoredFight
from characters.storage.portraits import cleaned_game
from characters.storage.record import amend
from characters.storage.uses import uses_of
from characters.workers.portraits import to_data_address
from rules.campaign import Encounter, Entrant, Note, Stash
from rules.character import Adjustment, InventoryEntry, Waiver
from rules.equipment import Gear
from rules.fight.encounter import steps
from rules.fight.encounter.table import Terms
from rules.game import Imprint
from rules.traits import Effect, Trait
from tests.editions import add_edition
from tests.factories import UserFactory, starter_file

ROLES = ("owner", "fellow", "master", "stranger", "visitor", "staff", "nobody")
NOTES = "Secretly a heron"
CHAPTER = "## Tolls\n> *Pay*\n\n1. A [coin](https://example.org)\n\nWho | Pays\n--|--:\nCart | 2"


def _portrait():
    picture = io.BytesIO()
    Image.new("RGB", (40, 40), "teal").save(picture, "JPEG")
    return to_data_address(picture.getvalue())


def _brawl(game, hero, master):
    """A fight that is over, in which the villain was hidden, and struck a blow."""
    stored = StoredFight(encounters.prepare(game, f"A brawl with {hero}"[:100], master))
    (row,) = encounters.bring_in(stored, [Character.objects.get(game=game, npc=True)], 1, True)
    encounters.start(stored)
    fight, villain = stored.fight, stored.fight[row.key]
    target = next(one for one in fight.order if one is not villain)
    action = steps.open_actions(fight, villain)[0]
    steps.act(fight, villain, action, target, Terms((1, 6), overruled=True))
    encounters.end(stored)
    stored.save(master, "A blow")
    return stored.encounter


def _with_traits(game):
    """The hero buys one, and has the other from a template, an occupation and a weapon."""
    effects = (Effect(to="health", amount=1), Effect(ability=game.abilities[0].name, amount=-1))
    traits = (
        Trait(name="Second Wind", description="Shrugs off a stun.", points=1, uses=2),
        Trait(name="Salt Cured", description="Keeps well.", restricted=True, effects=effects),
    )
    hero, *others = game.characters
    had = {hero.template, *hero.occupations, *(row.item for row in hero.inventory)}
    lists = {
        name: tuple(
            replace(each, traits=(*each.traits, "Salt Cured")) if each.name in had else each
            for each in getattr(game, name)
        )
        for name in ("templates", "occupations", "weapons")
    }
    characters = (replace(hero, traits=("Second Wind",)), *others)
    return replace(game, traits=(*traits, *game.traits), characters=characters, **lists)


def _publish(game):
    """A setting that no game follows yet."""
    cast = tuple(replace(each, notes="") for each in game.characters)
    public = replace(game, notes=game.chapters, characters=cast, stashes=(), encounters=())
    content = cleaned_game(replace(public, portrait=_portrait()))
    publication = Publication.objects.create(identity="setting-token")
    add_edition(publication, content, 1, author=game.author, changes=game.description[:100])


def _follow(stored, game):
    """A pack whose second edition waits, with an entry that is new and one that has a namesake."""
    pack = type(game)(name=game.name)
    publication = Publication.objects.create(identity="pack-token")
    first = add_edition(publication, pack, 1, author=game.author)
    gear = (Gear(name="Eel Trap"), Gear(name=game.gear[0].name, mass=99))
    add_edition(publication, replace(pack, gear=gear), 2, changes=game.description[:100])
    return stored.followings.create(identity=publication.identity, **packed(unpacked(first)))


def _update(stored, game, master):
    """One that can be undone, of a setting from another site."""
    first, second = (
        type(game)(name=game.name, setting=Imprint(id="elsewhere", edition=n)) for n in (1, 2)
    )
    stored.followings.create(identity="elsewhere", **packed(first))
    return updates.take(updates.plan(stored, second), master)


def make_world(dress=lambda game: game):
    """`dress` may change the game before it is stored."""
    load_starter()
    users = {role: UserFactory(username=role) for role in ("owner", "fellow", "master", "stranger")}
    users["staff"] = UserFactory(username="staff", is_staff=True)
    users["visitor"] = User.objects.create_user("visitor:1", is_visitor=True)
    owner, master, starter = users["owner"], users["master"], starter_file()
    hero = replace(
        starter.characters[0],
        name="Wrenna",
        notes=NOTES,
        portrait=_portrait(),
        speed_bonus=2,
        adjustments=(Adjustment(to="health", amount=1, note="Blessed"),),
        waivers=(Waiver(problem="speed_bonus", note="Raised by hares"),),
    )
    villain = replace(starter.characters[1], name="The Tollkeeper", npc=True, id="v")
    loot = (
        InventoryEntry(item="Sack", id="s"),
        InventoryEntry(write_in="Toll key", inside="s", note="Bent"),
    )
    campaign = {
        "stashes": (Stash(name="The toll box", inventory=loot, coins=90),),
        "encounters": (
            Encounter(
                name="The toll gate",
                combatants=(
                    Entrant(character="v", name="Deputy"),
                    Entrant(template="Cat", side="party"),
                ),
            ),
        ),
        "notes": (
            Note(name="The bridge", description="It will not bear a horse."),
            Note(name="The road", description=CHAPTER, shared=True, chapter=True),
            Note(name="The sea", shared=True, chapter=True),
        ),
    }
    plain = replace(starter, name="The Salt Road", characters=(hero, villain), **campaign)
    frozen = dress(_with_traits(plain))
    game = add_game(replace(frozen, characters=frozen.characters[1:], portrait=_portrait()), master)
    for player in ("owner", "fellow"):
        Membership.objects.create(game=game, user=users[player])
    (character,) = add_characters(game, frozen.characters[:1], owner)
    folk = replace(frozen.templates[1], portrait=_portrait())
    own = [replace(folk, name=name) for name in ("Marsh Folk", "Reed Folk")]
    template, offered, item = add_entries(game, [*own, Gear(name="Eel Pie")], owner, owner=owner)
    Character.objects.filter(pk=character.pk).update(share="sheet-token")
    Template.objects.filter(pk=template.pk).update(share="template-token")
    Template.objects.filter(pk=offered.pk).update(offered=True)
    (pasty,) = add_entries(game, [Gear(name="Eel Pasty")], owner, owner=owner)
    Item.objects.filter(pk=pasty.pk).update(offered=True)
    Game.objects.filter(pk=game.pk).update(invite="invite-token")
    pictured = (replace(frozen.templates[0], portrait=_portrait()), *frozen.templates[1:])
    weapon = Weapon.objects.filter(game=game, pk__in=character.inventory.values("item"))[0]
    amend(weapon, master, {"mass": 4}, note=frozen.description[:100])
    _publish(replace(frozen, characters=frozen.characters[:1], templates=pictured))
    ambush, brawl = game.encounters.get(), _brawl(game, character, master)
    return SimpleNamespace(
        ambush=ambush.pk,
        brawl=brawl.pk,
        users=users | {"nobody": None},
        game=game.pk,
        following=_follow(game, frozen).pk,
        update=_update(game, frozen, master).run,
        character=character.pk,
        villain=Character.objects.get(game=game, npc=True).pk,
        hoard=game.stashes.get().pk,
        note=game.notes.get(chapter=False).pk,
        chapter=game.notes.chapters()[0].pk,
        template=template.pk,
        offered=offered.pk,
        offered_item=pasty.pk,
        item=item.pk,
        weapon=weapon.pk,
        occupation=character.held_occupations.get().occupation_id,
        unused_weapon=next(
            w.pk for w in Weapon.objects.filter(game=game, owner=None) if not uses_of(w)
        ),
        member=owner.pk,
        uid=urlsafe_base64_encode(str(owner.pk).encode()),
        reset=default_token_generator.make_token(owner) + "x",
    )
