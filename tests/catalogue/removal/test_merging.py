from dataclasses import replace

import pytest

from characters.models import Combatant, Transfer
from characters.operations import removal
from characters.operations.encounters import bring_in, prepare
from characters.storage.alterations import DELETED
from characters.storage.catalogue import catalogue_of
from characters.storage.copier import add_entries
from characters.storage.fights import StoredFight
from characters.storage.record import amend
from rules import equipment
from rules.abilities import Ability, TemplateAbility
from rules.character import Adjustment, Waiver
from rules.occupation import Occupation, Requirement
from tests.catalogue.removal.pages import entry, exists, merge, merge_url, seen_on, words
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of
from tests.holders import PACK, give, goods, layout, now, row_of, tab_of
from tests.play.encounters.seats import HIT, Ambush
from tests.tabs import Tab

pytestmark = pytest.mark.database


@pytest.fixture
def merged(table):
    def by_the_master(listed_in, name, into):
        return merge(table.master, *(entry(table.game, listed_in, each) for each in (name, into)))

    return by_the_master


def made(table, **choices):
    return CharacterFactory(game=table.game, owner=table.owner, name="Ada", **choices)


def frozen(game, shelf, name):
    pk = id_of(game, shelf, name)
    return catalogue_of(game).entry(shelf, pk)


def test_the_preview_and_the_player_are_told_what_differs_and_why(table):
    sword = entry(table.game, "weapons", "Sword")
    keener = replace(frozen(table.game, "items", "Sword"), name="Keen Sword", power=3)
    (keen,) = add_entries(table.game, [keener], None)
    preview = words(client_for(table.master).get(merge_url(sword, keen)))
    assert "Keen Sword damage 10 → 11" in preview
    assert "Keen Sword attack" not in preview
    assert layout(table.character) == ["Sword primary"]

    assert "Merged Sword into Keen Sword." in merge(table.master, sword, keen)
    assert not exists(sword)
    assert layout(table.character) == ["Keen Sword primary"]
    told = tab_of(table.character).text("notices")
    assert "Item Sword → Keen Sword by master: Merged Sword into Keen Sword" in told
    assert "Keen Sword damage 10 → 11" in told
    assert "Keen Sword attack" not in told
    assert "Merged Sword into Keen Sword" in table.game.changes.latest("pk").label
    assert not table.fellow.notices.exists()


def test_whoever_has_both_keeps_the_higher_level_one_tick_and_all_their_goods(table, merged):
    ada = made(
        table,
        abilities={"Art": 3, "Music": 1},
        occupations=("Hunter", "Farmer"),
        traits=("Hardy", "Lucky"),
        inventory=[("Dagger", "primary"), ("Knife", "secondary")],
    )
    merged("abilities", "Art", "Music")
    merged("occupations", "Hunter", "Farmer")
    merged("traits", "Lucky", "Hardy")
    merged("weapons", "Dagger", "Knife")
    after = now(ada).frozen
    assert (after.abilities, after.occupations) == ({"Music": 3}, ("Farmer",))
    assert (after.traits, layout(ada)) == (("Hardy",), ["Knife primary", "Knife secondary"])


def test_an_entry_that_names_both_names_the_target_once(table, merged):
    rows = TemplateAbility(ability="Art", modifier=3), TemplateAbility(ability="Music", modifier=1)
    needs = [("Art", "Music"), ("Art",), ("Law",), ("Music",)]
    bard = Occupation(name="Bard", requires=tuple(Requirement(any_of=n, level=1) for n in needs))
    muse = replace(frozen(table.game, "templates", "Human"), name="Muse", abilities=rows)
    add_entries(table.game, [muse, bard], None)
    merged("abilities", "Art", "Music")
    assert frozen(table.game, "templates", "Muse").abilities == (replace(rows[0], ability="Music"),)
    requires = frozen(table.game, "occupations", "Bard").requires
    assert [*map(str, requires)] == ["Law 1", "Music 1"]


def test_contents_come_out_of_what_is_no_container_and_ammunition_follows(table, merged):
    ada = made(table, inventory=PACK)
    merged("gear", "Backpack", "Cloak")
    merged("gear", "Arrow", "Bolt")
    assert layout(ada) == ["Cloak carried", "Rope carried", "Ration ×2 carried"]
    assert frozen(table.game, "items", "Longbow").ammunition == "Bolt"


def test_a_role_passes_on_unless_the_target_has_another(table, merged):
    assert "An ability can have only one" in merged("abilities", "Running", "Swimming")
    merged("abilities", "Running", "Dance")
    assert frozen(table.game, "abilities", "Dance").role == "running"


def test_a_lost_limb_passes_to_its_namesake_and_a_foe_changes_species(table, merged):
    ada = made(table, template="Goblin", lost={"Bite": 1, "Weapon Hands": 1})
    stored = StoredFight(prepare(table.game, "The ford", table.master))
    bring_in(stored, [entry(table.game, "templates", "Goblin")], 1, hidden=False)
    stored.save(table.master, "Add")
    merged("templates", "Goblin", "Elf")
    assert (now(ada).frozen.template, now(ada).frozen.lost) == ("Elf", {"Weapon Hands": 1})
    assert len(now(ada).doc["lost"]) == 1
    tab_of(ada).act("restore", 0)
    assert now(ada).frozen.lost == {"Weapon Hands": 1}
    assert Combatant.objects.get(name="Goblin").template.name == "Elf"


def test_a_refusal_for_one_user_leaves_all_as_they_were(table, merged):
    ada = made(table, abilities={"Art": 1})
    rows = (TemplateAbility(ability="Art", modifier=-1),)
    dull = replace(frozen(table.game, "templates", "Human"), name="Secret", abilities=rows)
    add_entries(table.game, [dull], table.fellow, owner=table.fellow)
    page = merged("abilities", "Art", "Deaf")
    assert "Nothing was merged, because of someone else’s template." in page
    assert "Secret" not in page
    assert now(ada).frozen.abilities == {"Art": 1}


def test_a_shared_entry_goes_only_into_a_shared_one_and_a_private_one_into_either(table):
    (spare,) = add_entries(table.game, [equipment.Gear(name="Spare")], None, owner=table.master)
    (cord,) = add_entries(table.game, [equipment.Gear(name="Cord")], None, owner=table.owner)
    ada, rope = made(table, inventory=["Cord"]), entry(table.game, "gear", "Rope")
    assert "cannot take its place" in merge(table.master, rope, spare)
    assert "cannot take its place" in merge(table.owner, cord, spare)
    merge(table.owner, cord, rope)
    assert layout(ada) == ["Rope carried"]
    assert not exists(cord)
    assert not rope.changes.filter(label__contains="Cord")


@pytest.mark.parametrize(
    "ruling",
    [
        {"adjustments": (Adjustment(ability="Whistling", amount=3, note="A gift"),)},
        {"waivers": (Waiver(problem="level_limit", about="Whistling", note="A gift"),)},
    ],
)
def test_a_player_cannot_move_a_game_masters_ruling_by_merging(table, ruling):
    own = [Ability(name="Whistling")]
    (whistling,) = add_entries(table.game, own, None, owner=table.owner)
    made(table, **ruling)
    told = merge(table.owner, whistling, entry(table.game, "abilities", "Marksmanship"))
    assert "a game master’s ruling on Ada names it" in told
    assert exists(whistling)


def test_the_owner_of_a_private_entry_and_one_affected_through_an_entry_are_told(table, merged):
    fencing = Ability(name="Fencing")
    add_entries(table.game, [fencing], None)
    foil = equipment.Weapon(name="Foil", ability="One-handed Weapons")
    add_entries(table.game, [foil], table.fellow, owner=table.fellow)
    merged("abilities", "One-handed Weapons", "Fencing")
    for player in (table.fellow, table.owner):
        assert "master merged One-handed Weapons into Fencing" in player.notices.get().words
    assert f"Sword ability {DELETED} → Fencing" in tab_of(table.character).text("notices")


def test_a_merge_is_held_if_its_preview_is_out_of_date(table):
    whip, club = (entry(table.game, "weapons", name) for name in ("Whip", "Club"))
    client, url = client_for(table.master), merge_url(whip, club)
    seen = seen_on(client.get(url))
    made(table, inventory=["Whip"])
    page = words(client.post(url, {"seen": seen}, follow=True))
    assert "Nothing is merged yet" in page
    assert "1 character: Ada" in page
    assert exists(whip)


def test_past_its_limit_a_merge_is_refused(table, merged, monkeypatch):
    monkeypatch.setattr(removal, "MOST_MOVED", 1)
    made(table, inventory=["Sword"])
    assert "Sword has 2 uses, and a merge moves at most 1." in merged("weapons", "Sword", "Club")
    monkeypatch.setattr(removal, "MOST_ROWS", 2)
    made(table, inventory=["Dagger", "Rope", "Sack"])
    assert "have 3 rows of equipment between them" in merged("weapons", "Dagger", "Club")


def test_a_late_press_to_drop_a_trait_that_was_merged_says_so(table, merged):
    hardy, sword = entry(table.game, "traits", "Hardy"), entry(table.game, "weapons", "Sword")
    amend(sword, table.master, {"traits": (hardy.pk,)})
    builder = tab_of(made(table, traits=("Hardy",)))
    editor = Tab(client_for(table.master), sword.get_absolute_url())
    merged("traits", "Hardy", "Lucky")
    for tab, act in ((builder, "give_up_trait"), (editor, "remove_trait")):
        assert "has since been deleted, or merged" in tab.act(act, hardy.pk)["error"]


@pytest.mark.parametrize("merger", ["master", "owner"])
def test_undo_does_not_take_a_merge_back_or_pass_it_in_silence(table, merger):
    owner = table.owner if merger == "owner" else None
    (whistling,) = add_entries(table.game, [Ability(name="Whistling")], None, owner=owner)
    tab = tab_of(table.character)
    tab.set("name", "Wrenna")
    tab.step(f"abilities.{whistling.pk}")
    merge(getattr(table, merger), whistling, entry(table.game, "abilities", "Music"))
    tab = tab_of(table.character)
    for _ in range(2 if owner else 1):
        assert tab.act("undo")["message"].startswith("Left")
    after = now(table.character).frozen
    assert (after.name, after.abilities) == ("Wrenna", {"Music": 1})


def test_a_restore_reaches_past_a_merge_and_keeps_gifts(table, merged):
    ada = made(table, inventory=["Whip"], abilities={"Art": 1})
    bo = CharacterFactory(game=table.game, owner=table.fellow, inventory=["Dagger"])
    amend(ada, table.owner, {f"abilities.{id_of(table.game, 'abilities', 'Art')}": 2})
    give(tab_of(bo), row_of(bo, "Dagger"), ada)
    merged("abilities", "Art", "Music")
    merged("weapons", "Whip", "Club")
    merged("weapons", "Dagger", "Knife")
    assert "Merged Art into Music" in tab_of(ada).act("restore", 0)["message"]
    assert (now(ada).frozen.abilities, goods(ada)) == ({"Music": 1}, {"Club": 1, "Knife": 1})


def test_a_gift_can_still_be_handed_back(table, merged):
    ada = made(table)
    give(tab_of(table.character), row_of(table.character, "Sword"), ada)
    merged("weapons", "Sword", "Rapier")
    tab_of(ada).act("hand_back", Transfer.objects.get().pk)
    assert (goods(table.character), goods(ada)) == ({"Rapier": 1}, {})


def test_a_fight_goes_on_and_back_across_a_merge(table, merged):
    fight = Ambush(table)
    fight.start()
    assert "error" not in fight.master.press("Sword", "Thug 1", **HIT)
    merged("weapons", "Sword", "Rapier")
    master = fight.seat(table.master)
    while fight.steps > 5:
        assert "error" not in master.undo()
    assert master.press("Start the fight")
    assert master.button("Rapier") is not None
