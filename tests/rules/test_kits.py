"""An occupation's kit and coins come once to each character (rules, section 14)."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.character import Character, InventoryEntry, Waiver
from rules.kits import issue_kits, kits_owed, settle_kits
from rules.occupation import KitItem, Occupation
from rules.sheet import make_sheet
from rules.spelling import Refused
from rules.suggest.aims import MELEE, MISSILE, TRADE
from rules.suggest.bands import make_band
from rules.suggest.builds import equip, suggest
from tests.factories import starter_file


def job(name, coins=0, allowance=45, **kit):
    rows = tuple(KitItem(item=item.replace("_", " "), quantity=n) for item, n in kit.items())
    return Occupation(name=name, kit=rows, coins=coins, allowance=allowance)


GAME = replace(
    starter_file(),
    occupations=(
        job("Guide", 10, Rope=1, Torch=2),
        job("Diver", 3, Rope=1),
        job("Idler"),
        job("Groom", Saddle=1, Chalk=1),
        job("Guard", Sword=1, Leather_Jerkin=1),
        job("Page", Knife=1, Leather_Cap=1),
        job("Archer", Short_Bow=1, Arrow=20, Dagger=1),
    ),
)
ADA = Character(name="Ada", template="Human")


def holding(character, *occupations):
    return settle_kits(GAME, character, replace(character, occupations=occupations))


def goods(character):
    return Counter(row.item for row in character.inventory for _ in range(row.quantity))


def states(character):
    return {row.item: row.state for row in character.inventory}


def built(occupation, aim, seed, **choices):
    return suggest(GAME, replace(ADA, occupations=(occupation,), **choices), aim, seed).character


def test_a_kit_comes_as_found_and_so_is_outside_the_allowance():
    guide, words = holding(ADA, "Guide")
    assert (goods(guide), guide.coins, guide.kits) == ({"Rope": 1, "Torch": 2}, 10, ("Guide",))
    assert words == "Guide’s kit: Rope, Torch ×2 and 10 coins."
    assert make_sheet(GAME, guide).allowance_spent.number == 0


def test_an_occupation_with_no_kit_leaves_no_mark_so_that_a_later_kit_is_still_owed():
    assert holding(ADA, "Idler") == (replace(ADA, occupations=("Idler",)), "")


def test_what_would_slow_its_owner_is_stored():
    groom, words = holding(ADA, "Groom")  # A human carries 10 kg freely, and a saddle is 12.
    assert states(groom) == {"Saddle": "stored", "Chalk": "carried"}
    assert words.endswith("Stored Saddle, to keep the load light.")


def test_before_play_a_whole_kit_goes_back_and_what_was_bought_stays():
    roped = replace(ADA, inventory=(InventoryEntry(item="Rope"),), coins=1)
    assert holding(holding(roped, "Guide").character) == (roped, "Handed back Guide’s kit.")


@pytest.mark.parametrize(
    "since",
    [
        lambda guide: replace(guide, coins=9),
        lambda guide: replace(guide, inventory=guide.inventory[1:]),
        lambda guide: replace(
            guide, inventory=tuple(replace(r, note="Ma’s") for r in guide.inventory)
        ),
        lambda guide: replace(guide, in_play=True),
    ],
    ids=["spent", "lost", "noted", "in play"],
)
def test_otherwise_all_of_it_stays_and_it_never_comes_again(since):
    guide = since(holding(ADA, "Guide").character)
    former = holding(guide).character
    assert former == replace(guide, occupations=())
    assert holding(former, "Guide") == (guide, "Guide’s kit was issued before.")


def test_in_play_an_occupation_that_was_never_qualified_for_takes_its_kit_back():
    game, ada = starter_file(), replace(ADA, in_play=True)
    captain, _ = settle_kits(game, ada, replace(ada, occupations=("Captain",)))
    assert captain.coins == 60
    assert settle_kits(game, captain, replace(captain, occupations=())).character == ada
    waiver = Waiver(problem="occupation_requirement", about="Captain", note="Born to it")
    waived = replace(captain, waivers=(waiver,))
    assert settle_kits(game, waived, replace(waived, occupations=())).character.coins == 60


def test_one_that_was_never_issued_is_owed_once():
    veteran = replace(ADA, occupations=("Guide", "Idler"))
    assert kits_owed(GAME, veteran) == ["Guide"]
    assert holding(veteran, "Guide").character.inventory == ()
    kitted = issue_kits(GAME, veteran, ["Guide"]).character
    assert (kitted.coins, issue_kits(GAME, kitted, ["Guide"])) == (10, (kitted, ""))


@given(st.lists(st.sets(st.sampled_from(sorted(GAME.occupation))), max_size=6))
def test_trying_occupations_on_piles_nothing_up(tries):
    character = ADA
    for names in tries:
        character = holding(character, *sorted(names)).character
        held = [GAME.occupation[name] for name in names]
        kits = (row.item for each in held for row in each.kit for _ in range(row.quantity))
        assert (goods(character), character.coins) == (Counter(kits), sum(j.coins for j in held))
    assert holding(character).character == ADA


@pytest.mark.parametrize("seed", range(4))
class TestSuggestedBuilds:
    def test_a_good_kit_is_put_to_use_and_not_bought_again(self, seed):
        guard = built("Guard", MELEE, seed)
        assert states(guard).items() >= {"Sword": "primary", "Leather Jerkin": "worn"}.items()
        bought = [GAME.item[row.item] for row in guard.inventory if not row.found]
        assert all(each in GAME.armor and (each.hands or each.cover == 1) for each in bought)
        assert guard.abilities["One-handed Weapons"] >= 1

    def test_a_poor_kit_does_not_keep_a_fighter_from_proper_arms(self, seed):
        page = built("Page", MELEE, seed)
        assert states(page)["Knife"] != "primary"
        assert "primary" in states(page).values()
        worn = [GAME.item[row.item] for row in page.inventory if row.state == "worn"]
        assert [each.name for each in worn if each.cover == 1 and not each.hands] == ["Leather Cap"]
        assert any(each.cover > 1 and not each.hands for each in worn)

    def test_an_archer_buys_no_more_arrows_and_no_sidearm(self, seed):
        archer = built("Archer", MISSILE, seed)
        assert states(archer)["Short Bow"] == "primary"
        assert all(row.found or GAME.item[row.item] in GAME.armor for row in archer.inventory)

    @pytest.mark.parametrize("template", ["Human", "Sprite"])
    def test_no_kit_slows_or_troubles_anyone(self, seed, template):
        for name in GAME.occupation:
            sheet = make_sheet(GAME, built(name, TRADE, seed, template=template))
            assert (list(sheet.problems), sheet.encumbrance.number) == ([], 0)


def test_each_of_a_band_has_one_kit():
    band = make_band(GAME, replace(ADA, occupations=("Guide",), npc=True), MELEE, 3, 1)
    assert [(goods(each)["Torch"], each.coins) for each in band.members] == [(2, 10)] * 3


def test_finishing_issues_no_kit_twice():
    guide = suggest(GAME, holding(ADA, "Guide").character).character
    assert (goods(guide)["Torch"], guide.coins) == (2, 10)


def test_a_player_in_play_is_given_nothing_but_a_kit():
    guide = built("Guide", MELEE, 1, in_play=True)
    assert (goods(guide), bool(guide.abilities)) == ({"Rope": 1, "Torch": 2}, True)
    with pytest.raises(Refused, match="buys equipment with coins"):
        equip(GAME, guide, MELEE)
    assert "primary" in states(built("Guide", MELEE, 1, in_play=True, npc=True)).values()
