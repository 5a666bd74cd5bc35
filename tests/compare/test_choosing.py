import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from characters.models import Character, Game, Template, Weapon
from characters.operations.entries import make_entry
from rules import abilities, equipment, template
from rules.plans.goals import Goal
from tests.compare.pages import Compared
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of


@pytest.fixture
def wren(table):
    return f"c{table.character.pk}"


@pytest.fixture
def sword(table):
    return f"w{id_of(table.game, 'items', 'Sword')}"


def test_the_second_is_found_by_search_among_its_own_kind(table, wren, sword):
    assert Compared(table.owner, sword, q="lnogbow").offered == ["Longbow"]
    assert Compared(table.owner, wren, q="drake").offered == ["Drake"]
    assert "Wren" not in Compared(table.owner, wren).offered
    assert "Nothing matches among the weapons" in Compared(table.owner, sword, q="drake").text


def test_changing_the_first_keeps_the_second_in_its_place(table, wren):
    link = Compared(table.owner, two=wren, q="drake").soup.select_one(".candidates a")["href"]
    assert link == f"/compare/?one=t{id_of(table.game, 'templates', 'Drake')}&two={wren}"


def test_with_neither_side_any_kind_can_be_chosen(table):
    assert "Leather Jerkin" in Compared(table.owner, kind="a").offered
    assert "Human" in Compared(None, kind="junk", game="junk", page="junk", q="human").offered


@pytest.mark.parametrize("junk", ["x1", "c", "c-1", "c1.5", "c" + "9" * 30, "c\0", "c٣", "<b>"])
def test_junk_is_named_and_the_other_side_kept(table, wren, junk):
    page = Compared(table.owner, wren, junk)
    assert page.status == 400
    assert "The second in this address is nothing that can be compared." in page.text
    assert "Human" in page.offered


def test_a_pair_that_is_none_says_why(table, wren, sword):
    assert "Both sides are Wren." in Compared(table.owner, wren, wren).text
    assert "Sword cannot be compared with Wren." in Compared(table.owner, wren, sword).text


def test_the_trashed_and_retired_are_marked_and_not_offered(table, wren, sword):
    Character.objects.filter(pk=table.character.pk).update(trashed=True)
    Weapon.objects.filter(pk=sword[1:]).update(retired=True)
    human, knife = id_of(table.game, "templates", "Human"), id_of(table.game, "items", "Knife")
    assert "in the trash" in Compared(table.owner, wren, f"t{human}").text
    assert "retired" in Compared(table.owner, sword, f"w{knife}").text
    assert "Wren" not in Compared(table.owner, f"t{human}", q="wren").offered
    assert "Sword" not in Compared(table.owner, f"w{knife}", q="sword").offered


def test_what_is_hidden_is_answered_as_what_is_deleted(table, wren):
    villain = CharacterFactory(game=table.game, owner=table.master, name="Mordaunt", npc=True)
    secret = make_entry(table.game, equipment.Weapon(name="Mordant blade"), table.fellow)
    gone = Compared(table.owner, wren, "c999999")
    assert "The second has been deleted, or is not yours to see." in gone.text
    for key in (f"c{villain.pk}", f"p{villain.pk}", f"w{secret.pk}"):
        page = Compared(table.owner, wren, key)
        assert (page.status, page.text) == (404, gone.text)
        assert page.explain("two:0:Attributes:power").status_code == 404
    for kind in ("ct", "w"):
        assert Compared(table.owner, kind=kind, q="morda").offered == []
        assert Compared(table.stranger, kind=kind, game=table.game.pk, q="wren").offered == []
    assert Compared(table.fellow, kind="w", q="morda").offered == ["Mordant blade"]


def test_an_open_sheet_shows_no_plan_notes_or_tags(table):
    Game.objects.filter(pk=table.game.pk).update(open_sheets=True)
    private = {"notes": "Zanzibar", "tags": ("zanzibar",), "plan": (Goal(ability="Law", levels=1),)}
    pk = CharacterFactory(game=table.game, owner=table.fellow, name="Finch", **private).pk
    page = Compared(table.owner, f"c{table.character.pk}", f"c{pk}")
    assert page.status == 200
    assert "zanzibar" not in page.html.lower()
    assert Compared(table.owner, q="zanzibar").offered == []
    assert "Finch, as planned" not in Compared(table.owner, f"c{pk}").offered
    assert Compared(table.owner, f"c{pk}", f"p{pk}").status == 404
    assert Compared(table.master, f"c{pk}", f"p{pk}").status == 200


def test_a_mount_does_not_name_its_secret_rider(table, wren):
    theirs = {"game": table.game, "owner": table.master, "npc": True}
    mount = CharacterFactory(name="Dobbin", template="Horse", **theirs)
    rider = CharacterFactory(name="Mordaunt", **theirs)
    Character.objects.filter(pk=mount.pk).update(shown=True, ridden=True)
    Character.objects.filter(pk=rider.pk).update(rides=mount)
    page = Compared(table.owner, wren, f"c{mount.pk}")
    working = page.explain("two:0:Load:load").text
    assert "riding" in working
    assert "Mordaunt" not in page.html + working


def test_an_offered_template_tells_nothing_of_its_owners_other_entries(table):
    make_entry(table.game, abilities.Ability(name="Zymurgy"), table.owner)
    table.owner.refresh_from_db()
    newt = template.Template(name="Newt", speed=2, agility=5, absorption=5, power=8)
    offered = make_entry(table.game, newt, table.owner)
    Template.objects.filter(pk=offered.pk).update(offered=True)
    page = Compared(table.master, f"t{offered.pk}", f"t{id_of(table.game, 'templates', 'Human')}")
    assert page.status == 200
    assert "Zymurgy" not in page.html
    assert page.explain("one:0:Abilities:zymurgy").status_code == 404


@pytest.mark.parametrize("key", ["", "one", "three:0:Attributes:power", "one:9:Attributes:power"])
def test_no_such_figure_is_explained(table, wren, key):
    assert Compared(table.owner, wren, f"p{wren[1:]}").explain(key).status_code == 404


def test_the_picker_sets_a_weapon_beside_the_one_in_hand(table, sword):
    def links(name):
        url = reverse("builder:items", args=[table.character.pk])
        html = client_for(table.owner).get(url, {"shown": id_of(table.game, "items", name)}).text
        return [each["href"] for each in BeautifulSoup(html, "html.parser").select(".rival")]

    assert links("Knife") == [f"/compare/?one={sword}&two=w{id_of(table.game, 'items', 'Knife')}"]
    assert links("Sword") == links("Leather Jerkin") == links("Rope") == []
