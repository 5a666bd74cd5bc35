"""Containers, coins, ammunition and riding. The masses are those of the worked example."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import containers
from rules.abilities import Ability
from rules.belongings import Pack, paid, share_of
from rules.character import Character, InventoryEntry
from rules.equipment import Armor, Gear
from rules.fight import hazards, loadout
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile
from rules.gamefile.writer import write_game
from rules.load import by_use, shots_left
from rules.remedies import remedies
from rules.report import sheet_report
from rules.riding import body_mass
from rules.sheet import make_sheet
from rules.spelling import Refused
from tests.rules.builders import EXAMPLES, codes, sheet_of

TEXT = (EXAMPLES / "belongings.json").read_bytes()
GAME, _ = read_game(TEXT)
KNIGHT, ARCHER, HORSE, MULE, *_ = GAME.characters
BOW = GAME.item["Short Bow"]


def entry(item, quantity=1, **more):
    return InventoryEntry(item=item, quantity=quantity, **more)


def carrying(*rows, **choices):
    return make_sheet(GAME, Character(name="Ada", template="Human", inventory=rows, **choices))


def nested(depth):
    return [entry("Backpack", id=str(n), inside=str(n - 1) if n else None) for n in range(depth)]


def test_what_is_in_a_stored_container_is_stored_at_any_depth_and_still_fills_it():
    sheet = make_sheet(GAME, ARCHER)
    assert [held.state for held in sheet.holdings[3:]] == ["stored"] * 4
    assert sheet.load.number == BOW.mass + F(3, 10) + 1
    assert "Sword" not in [attack.weapon.name for attack in sheet.attacks]
    assert sheet.contents[3].number == GAME.item["Sword"].mass + F(3, 10) + F(21, 20)


@pytest.mark.parametrize(("quivers", "most"), [(1, 20), (2, 40)])
def test_a_container_holds_its_mass_times_its_quantity(quivers, most):
    def problems(arrows):
        return codes(carrying(entry("Quiver", quivers, id="q"), entry("Arrow", arrows, inside="q")))

    assert (problems(most), problems(most + 1)) == (set(), {"container_full"})


def test_the_remedy_for_a_full_container_takes_out_no_more_than_it_must():
    sheet = carrying(entry("Quiver", id="q"), entry("Arrow", 23, inside="q"))
    (remedy,) = remedies(sheet, sheet.problems[0], ())
    assert remedy.label == "Take 3 × Arrow out of the Quiver"
    assert [(row.quantity, row.inside) for row in remedy.character.inventory[1:]] == [
        (20, "q"),
        (3, None),
    ]


def test_the_allowance_ignores_what_was_found_and_the_total_does_not():
    found = make_sheet(GAME, KNIGHT)
    rows = tuple(replace(row, found=False) for row in KNIGHT.inventory)
    bought = make_sheet(GAME, replace(KNIGHT, inventory=rows))
    assert (codes(found), codes(bought)) == (set(), {"equipment_allowance"})
    assert found.cp.equipment.number == bought.cp.equipment.number
    assert found.allowance_spent.number == found.cp.equipment.number - 20


def test_coins_and_what_is_written_in_add_to_the_load_and_cost_nothing():
    sheet = carrying(InventoryEntry(write_in="Idol", mass=F(3, 2), quantity=2), coins=250)
    assert [(term.label, term.amount) for term in sheet.load.terms] == [
        ("Idol ×2", 3),
        ("250 crowns", F(5, 2)),
    ]
    assert sheet.cp.equipment.number == 0


def test_a_split_is_whole_and_nobody_pays_what_they_lack():
    assert [share_of(coins, "abc") for coins in (100, F(7, 2), 2)] == [33, 1, 0]
    assert paid(5, F(1, 2), GAME) == F(9, 2)
    with pytest.raises(Refused, match="only 5 crowns"):
        paid(5, 6, GAME)


def test_a_shot_uses_one_of_what_is_not_stored():
    rows = ARCHER.inventory
    for left in range(20, 0, -1):
        assert shots_left(BOW, carrying(*rows).holdings) == left
        rows = loadout.without(GAME, rows, [("Arrow", 1)])
    assert shots_left(BOW, carrying(*rows).holdings) == 0
    assert [row.quantity for row in rows if row.item == "Arrow"] == [21]
    empty, full = (sheet_report(carrying(*each)) for each in (rows, ARCHER.inventory))
    assert empty["weapons"] == full["weapons"]


def test_a_rider_weighs_on_the_mount_alone():
    knight = make_sheet(GAME, KNIGHT)
    afoot = make_sheet(GAME, replace(KNIGHT, rides=None))
    assert sheet_report(knight) == sheet_report(afoot)
    assert knight.mount.load.number == 3 + 3 + 72 + knight.load.number
    assert [body_mass(72, (40, 100)), body_mass(None, (40, 101)), body_mass(None, None)] == [
        72,
        F(141, 2),
        100,
    ]


def test_mounted_checks_go_by_role_and_else_by_the_usual_name():
    def riding(*abilities):
        levels = {each.name: n for n, each in enumerate(abilities, 1)}
        return hazards.skill(sheet_of(entries=abilities, abilities=levels), hazards.RIDING).amount

    assert riding(Ability(name="riding")) == 1
    assert riding(Ability(name="Riding"), Ability(name="Reiten", role="riding")) == 2
    assert riding(Ability(name="Reiten")) == 0


def test_containers_go_five_deep_and_never_inside_themselves():
    pack = Pack(
        GAME, (*nested(5), entry("Rope"), entry("Quiver", id="q"), entry("Arrow", inside="q"))
    )
    pack.put_in(5, 4)
    for place, container, why in [
        (6, 4, "5 deep"),
        (0, 3, "inside itself"),
        (7, 5, "not a container"),
    ]:
        with pytest.raises(Refused, match=why):
            pack.put_in(place, container)


def test_a_removed_container_leaves_its_contents_where_it_was():
    pack = Pack(GAME, ARCHER.inventory)
    pack.remove(3, 1)
    assert [(row.item, row.state, row.inside) for row in pack.rows[3:]] == [
        ("Sword", "stored", None),
        ("Quiver", "stored", None),
        ("Arrow", "carried", "spare"),
    ]


def _count(*inventories):
    return sum(
        (Counter({row.name: row.quantity}) for rows in inventories for row in rows), Counter()
    )


MOVES = st.tuples(
    st.sampled_from(["in", "out", "split", "join", "give"]), *[st.integers(0, 99)] * 2
)


@settings(max_examples=200)
@given(st.lists(MOVES, max_size=15))
def test_no_rearranging_makes_or_loses_a_thing_or_tangles_the_containers(moves):
    start = ARCHER.inventory, (*nested(4), entry("Arrow", 3))
    own, other = start
    for move, one, two in filter(lambda _: own, moves):
        pack, place = Pack(GAME, own), one % len(own)
        with suppress(Refused):
            if move == "give":
                taker = Pack(GAME, other)
                taken = pack.take(pack.parcel(place, 1 + two % own[place].quantity))
                taker.receive(tuple(replace(row, state="carried") for row in taken))
                own, other = taker.rows, pack.rows
                continue
            {
                "in": lambda: pack.put_in(place, two % len(own)),  # noqa: B023
                "out": lambda: pack.put(place, "stored"),  # noqa: B023
                "split": lambda: pack.split(place, two % 5),  # noqa: B023
                "join": lambda: pack.join(place),  # noqa: B023
            }[move]()
            own = pack.rows
    assert _count(own, other) == _count(*start)
    for rows in (own, other):
        assert list(containers.faults(rows, [GAME.item_of(row) for row in rows])) == []


def test_the_example_comes_back_from_a_file():
    assert read_game(write_game(GAME)) == (GAME, [])


DEEP = [{"item": "Backpack", "id": str(n)} | ({"in": str(n - 1)} if n else {}) for n in range(7)]


@pytest.mark.parametrize(
    ("path", "value", "error"),
    [
        ("characters.1.inventory.2.in", "x", "characters[1].inventory[2].in: no entry"),
        ("characters.1.inventory.2.state", "stored", "characters[1].inventory[2].in: what is in"),
        ("characters.1.inventory.1.item", "Rope", 'inventory[2].in: "Rope" is not a container'),
        ("characters.1.inventory.1.in", "q", "inventory[1].in: this goes in a circle"),
        ("characters.1.inventory.5.id", "q", "inventory[5].id: inventory[1] has the id"),
        ("characters.1.inventory", DEEP, "characters[1].inventory[6].in: containers go at most 5"),
        ("stashes.0.inventory", DEEP, "stashes[0].inventory[6].in: containers go at most 5"),
        ("characters.0.rides", "ox", "characters[0].rides: no character has the id"),
        ("characters.2.rides", "horse", "characters[2].rides: this goes in a circle"),
        ("characters.2.rides", "mule", 'characters[0].rides: "Horse with one rider" rides too'),
        ("characters.3.id", "horse", "characters[3].id: characters[2] has the id"),
        ("characters.0.coins", -1, "characters[0].coins:"),
        ("gear.3.holds", "much", "gear[3].holds:"),
        ("weapons.0.ammunition", "Mail Shirt", 'weapons[0].ammunition: no gear "Mail Shirt"'),
        ("stashes.0.inventory.0.item", "Crown", "stashes[0].inventory[0].item:"),
        ("stashes", [{"name": str(n)} for n in range(201)], "stashes:"),
    ],
)
def test_a_file_that_does_not_hang_together_is_refused_with_the_place(path, value, error):
    place = document = json.loads(TEXT)
    *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in way:
        place = place[key]
    place[last] = value
    with pytest.raises(BadFile) as bad:
        read_game(json.dumps(document).encode())
    assert error in str(bad.value)


def test_belongings_are_grouped_by_use_and_a_containers_contents_follow_it():
    pack, chest = Gear(name="Bag", holds=10), Gear(name="Chest", holds=50)
    buckler = Armor(name="Buckler", cover=1, absorption=1, hands=1)
    sheet = sheet_of(
        items=[
            (chest, "stored"),
            (Gear(name="Apple"), "in Chest"),
            (pack, "carried"),
            (Gear(name="Twine"), "in Bag"),
            ("Maul", "in Bag"),
            (Gear(name="Torch 10"), "carried"),
            (Gear(name="Torch 9"), "carried"),
            (buckler, "worn"),
            ("Mail Shirt", "worn"),
            ("Knife", "secondary"),
            ("Sword", "primary"),
        ]
    )
    names = [held.item.name for held in sheet.holdings]
    assert [
        (use, [names[n] for n in places]) for use, places in by_use(sheet.holdings).items()
    ] == [
        ("hand", ["Sword", "Knife", "Buckler"]),
        ("worn", ["Mail Shirt"]),
        ("carried", ["Torch 9", "Torch 10", "Bag", "Maul", "Twine"]),
        ("stored", ["Chest", "Apple"]),
    ]
