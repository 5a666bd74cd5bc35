"""Making traits, and giving them to templates, occupations and items."""

from dataclasses import replace

import pytest
from django.urls import reverse

from characters.models import LISTS, Ability, Character, Membership, Template, Trait
from characters.operations.entries import make_entry
from characters.panels.impact import users_of
from characters.storage.checks import Clash
from characters.storage.copier import add_entries, add_game
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from rules import traits
from rules.traits import MOST_EFFECTS, MOST_HELD
from tests.exchange.samples import TRAITS
from tests.factories import UserFactory
from tests.fixtures import client_for
from tests.tabs import Tab


class Table:
    """The example game with traits, run by two."""

    def __init__(self):
        self.master, self.second, self.player = UserFactory.create_batch(3)
        self.game = add_game(TRAITS, self.master)
        Membership.objects.create(game=self.game, user=self.second, role=Membership.Role.MASTER)
        Membership.objects.create(game=self.game, user=self.player)

    def entry(self, listed_in, name):
        return LISTS[listed_in].objects.get(game=self.game, name=name)

    def open(self, listed_in, name, user=None):
        return Tab(client_for(user or self.master), self.entry(listed_in, name).get_absolute_url())

    def trait(self, name):
        return self.entry("traits", name).pk

    def given_by(self, listed_in, name):
        return [Trait.objects.get(pk=pk).name for pk in self.entry(listed_in, name).traits]

    def sheet(self, name):
        return sheet_of(Character.objects.get(game=self.game, name=name))

    def own_template(self):
        return make_entry(self.game, replace(TRAITS.template["Human"], name="Owl"), self.player)


@pytest.fixture
def table(db):
    return Table()


def cp(text):
    return int(text.removesuffix(" CP").replace("−", "-"))


def test_a_traits_fields_are_edited_and_its_price_takes_either_sign(table):
    tab = table.open("traits", "Night Vision")
    for path, text in {"points": "-2", "uses": "3", "restricted": "yes"}.items():
        assert "error" not in tab.set(path, text)
    trait = table.entry("traits", "Night Vision")
    assert (trait.points, trait.uses, trait.restricted) == (-2, 3, True)
    assert "error" in tab.set("uses", "0")
    tab.assert_fresh()


def test_an_effect_changes_one_thing_which_one_menu_chooses(table):
    tab, law = table.open("traits", "Night Vision"), table.entry("abilities", "Law").pk
    tab.act("add_effect", target="speed", amount="+2")
    effects = table.entry("traits", "Night Vision").effects
    path = f"effects.{effects.get().number}"

    def stored():
        return effects.values_list("to", "ability", "amount").get()

    assert stored() == ("speed", None, 2)
    tab.set(f"{path}.target", law)
    assert stored() == (None, law, 2)
    assert table.sheet("Buys what she was born with").ratings["Law"].modifier.number == 2
    tab.assert_fresh()
    tab.act("undo")
    assert stored() == ("speed", None, 2)
    assert "no longer here" in tab.set(f"{path}.ability", law)["error"]
    assert "error" in tab.set(f"{path}.target", "height")
    assert "Amount" in tab.act("add_effect", target="speed", amount="21")["error"]


@pytest.mark.parametrize("both", [True, False])
def test_no_write_leaves_an_effect_with_two_targets_or_none(table, both):
    hardy, law = table.entry("traits", "Hardy"), table.entry("abilities", "Law").pk
    with pytest.raises(Clash, match="one attribute or one ability"):
        amend(hardy, table.master, {"effects.0.ability": law} if both else {"effects.0.to": None})


def test_effects_and_traits_stop_at_their_limits(table):
    effects = (traits.Effect(to="speed", amount=1),) * MOST_EFFECTS
    many = [traits.Trait(name=f"Gift {n}", effects=effects) for n in range(MOST_HELD)]
    made = add_entries(table.game, many, table.master)
    told = table.open("traits", "Gift 0").act("add_effect", target="speed", amount="1")
    assert f"at most {MOST_EFFECTS}" in told["error"]
    amend(table.entry("weapons", "Sword"), table.master, {"traits": tuple(t.pk for t in made)})
    sword = table.open("weapons", "Sword")
    assert f"{MOST_HELD} traits" in sword.act("add_trait", table.trait("Venom"))["error"]
    assert f"{MOST_HELD} traits" in sword.act("make_trait", name="One more")["error"]
    assert not Trait.objects.filter(name="One more").exists()


def test_an_effect_that_the_rules_later_rule_out_is_kept_and_flagged(table):
    amend(table.game, table.master, {"rules.fractions": True})
    table.open("traits", "Hardy").set("effects.0.amount", "1/2")
    amend(table.game, table.master, {"rules.fractions": False})
    tab = table.open("traits", "Hardy")
    assert (tab.value("effects.0.amount"), bool(tab.text("objections"))) == ("½", True)
    problems = table.sheet("Buys what she was born with").problems
    assert ("invalid_value", "Hardy") in [(each.code, each.about) for each in problems]


@pytest.mark.parametrize(
    ("trait", "giver", "holders"),
    [
        ("Hardy", "Cave Dweller", ["Buys what she was born with"]),
        ("Rank", "Knight", ["Knight in play"]),
        ("Venom", "Venomed Sword", ["Clumsy and deaf", "Knight in play"]),
        ("Borrowed Wings", "Feather Cloak", ["Clumsy and deaf", "Knight in play"]),
        ("Clumsy", "Nothing yet", ["Buys what she was born with", "Clumsy and deaf"]),
    ],
)
def test_a_trait_says_what_gives_it_and_finds_who_has_it(table, trait, giver, holders):
    assert giver in table.open("traits", trait).text("givers")
    assert sorted(each.name for each in users_of(table.entry("traits", trait))) == holders


def test_an_ability_affects_those_whom_an_effect_gives_it(table):
    found = users_of(table.entry("abilities", "Flight"))
    assert sorted(each.name for each in found) == ["Clumsy and deaf", "Knight in play"]


def test_a_changed_effect_shows_whom_it_moves(table):
    tab = table.open("traits", "Rank")
    since = {"since": tab.revision}
    tab.step("effects.0.amount")
    url = reverse("catalogue:impact", args=["traits", table.trait("Rank")])
    ((character, changes),) = tab.client.get(url, since).context["impact"].affected
    assert character.name == "Knight in play"
    assert "Law" in str(changes)


@pytest.mark.parametrize(
    ("listed_in", "name"),
    [("templates", "Human"), ("weapons", "Sword"), ("armor", "Buckler"), ("gear", "Feather Cloak")],
)
def test_a_price_follows_the_traits(table, listed_in, name):
    tab = table.open(listed_in, name)
    plain = cp(tab.text("bar.total"))
    for trait in ("Hardy", "Clumsy", "Hardy"):
        tab.act("add_trait", table.trait(trait))
    assert cp(tab.text("bar.total")) == plain + 4 - 3
    assert "Hardy Health +1Hard to put down. +4 CP" in tab.text("group.traits")
    for _ in range(2):
        tab.act("remove_trait", table.trait("Hardy"))
    assert cp(tab.text("bar.total")) == plain - 3
    tab.assert_fresh()


def test_an_occupation_gives_its_traits_for_nothing(table):
    tab, before = table.open("occupations", "Knight"), table.sheet("Knight in play")
    tab.act("add_trait", table.trait("Hardy"))
    after = table.sheet("Knight in play")
    assert "CP" not in tab.text("group.traits")
    assert after.health.number == before.health.number + 1
    assert after.cp.total.number == before.cp.total.number


def test_two_who_add_different_traits_at_once_keep_both_and_each_undoes_their_own(table):
    one, two = table.open("weapons", "Sword"), table.open("weapons", "Sword", table.second)
    one.act("add_trait", table.trait("Venom"))
    assert "error" not in two.act("add_trait", table.trait("Hardy"))
    assert table.given_by("weapons", "Sword") == ["Venom", "Hardy"]
    one.act("undo")
    assert table.given_by("weapons", "Sword") == ["Hardy"]
    one.act("redo")
    assert table.given_by("weapons", "Sword") == ["Venom", "Hardy"]
    assert "the trait Venom" in table.entry("weapons", "Sword").changes.values_list(
        "label", flat=True
    )


def test_undo_puts_removed_traits_back_in_their_places(table):
    dweller = table.entry("templates", "Cave Dweller")
    amend(dweller, table.second, {"traits": (*dweller.traits, table.trait("Rank"))})
    amend(dweller, table.master, {"traits": (table.trait("Clumsy"), table.trait("Rank"))})
    table.open("templates", "Cave Dweller").act("undo")
    assert table.given_by("templates", "Cave Dweller") == ["Night Vision", "Hardy", "Rank"]


def test_a_retired_trait_is_kept_by_what_has_it_and_offered_to_nothing(table):
    amend(table.entry("traits", "Venom"), table.master, {"retired": True})
    sword = table.open("weapons", "Sword")
    assert "error" in sword.act("add_trait", table.trait("Venom"))
    assert "Venom" in table.open("weapons", "Venomed Sword").text("group.traits")
    url = reverse("catalogue:traits", args=["weapons", table.entry("weapons", "Sword").pk])
    assert sword.client.get(url, {"q": "venom"}).context["offers"] == []


def test_a_trait_made_on_the_spot_is_shared_restricted_and_made_once(table):
    tab = table.open("templates", "Human")
    plain = cp(tab.text("bar.total"))
    tab.act("make_trait", name="Keen Nose", description="Tracks by scent.", points="2")
    assert "error" not in tab.post(**tab.sent)
    made = Trait.objects.get(name__startswith="Keen Nose")
    assert (made.owner, made.restricted, made.description) == (None, True, "Tracks by scent.")
    assert cp(tab.text("bar.total")) == plain + 2
    tab.assert_fresh()
    tab.act("undo")
    assert table.given_by("templates", "Human") == []


def test_a_new_traits_name_is_needed_and_questioned(table):
    tab = table.open("templates", "Human")
    assert tab.act("make_trait", name=" ")["error"].startswith("New trait")
    assert "Add it from the list" in tab.act("make_trait", name="night vision")["error"]
    told = tab.act("make_trait", name="Nightvision", for_sale="on")
    assert "Night Vision" in told["question"]["words"]
    assert table.given_by("templates", "Human") == []
    tab.agree(told)
    assert not table.entry("traits", "Nightvision").restricted


def test_a_players_new_trait_is_theirs_alone(table):
    table.own_template()
    table.open("templates", "Owl", table.player).act("make_trait", name="Silent Wings")
    made, human = table.entry("traits", "Silent Wings"), table.open("templates", "Human")
    assert made.owner == table.player
    assert "Owl" in table.open("traits", "Silent Wings", table.player).text("givers")
    assert human.client.get(made.get_absolute_url()).status_code == 404
    assert "error" in human.act("add_trait", made.pk)
    url = reverse("catalogue:traits", args=["templates", table.entry("templates", "Human").pk])
    assert "Silent" not in human.client.get(url, {"q": "silent"}).text


def test_a_shared_trait_does_not_tell_of_a_private_template_that_has_it(table):
    table.own_template()
    tab = table.open("templates", "Owl", table.player)
    tab.act("add_trait", table.trait("Hardy"))
    assert not tab.page.xpath("//*[@id='o-group-traits']//a")  # Its page is not the player's.
    assert "Owl" not in table.open("traits", "Hardy").text("givers")


def test_a_shared_entry_cannot_need_a_private_one_and_is_told_which(table):
    own = [traits.Trait(name="Silent Wings"), Ability.part(name="Hooting")]
    ability, trait = add_entries(table.game, own, table.player, owner=table.player)
    with pytest.raises(Clash, match="the trait “Silent Wings”"):
        amend(Template.objects.get(name="Human"), table.master, {"traits": (trait.pk,)})
    aimed = {"effects.0.to": None, "effects.0.ability": ability.pk}
    with pytest.raises(Clash, match="the ability “Hooting”"):
        amend(table.entry("traits", "Hardy"), table.master, aimed)


def test_a_set_price_replaces_the_formula_and_its_traits_and_is_marked(table):
    tab = table.open("weapons", "Venomed Sword")
    assert (tab.text("bar.total"), tab.text("bar.set")) == ("26 CP", "")  # 2 + 8 + 9 + 2, and 5
    tab.set("fixed_points", "10")
    assert (tab.text("bar.total"), tab.text("bar.set")) == ("10 CP", "(set)")
    assert tab.text("fixed_points.note") == "The formula gives 26 CP."
    assert "CP" not in tab.text("group.traits")
    assert "error" in tab.set("fixed_points", "-1")
    tab.set("fixed_points", "")
    tab.set("cost", "45")
    assert (tab.text("bar.total"), table.entry("weapons", "Venomed Sword").cost) == ("26 CP", 45)
    assert "fixed_points" not in table.open("gear", "Feather Cloak").controls()
