from django.urls import reverse

from characters.models import Gear, Weapon
from characters.operations.removal import merge_into
from characters.storage.copier import add_entries
from rules import equipment
from tests.admin.pages import Form, change_url, errors, named, url
from tests.admin.test_lists import column
from tests.catalogue.removal.pages import exists, seen_on
from tests.factories import CharacterFactory


def tick(staff, action, *entries):
    form = Form(staff, url(type(entries[0])))
    return form.send(action=action, _selected_action=[e.pk for e in entries], button="index")


def test_the_list_says_what_uses_each_row(staff, starter):
    add_entries(starter, [equipment.Gear(name="Zed"), equipment.Gear(name="Zed spare")], None)
    add_entries(starter, [equipment.Weapon(name="Popgun", ammunition="Zed")], None)
    CharacterFactory(game=starter, inventory=["Zed", "Zed"])
    assert column(staff, Gear, "used_by", q="zed") == ["1 character and 1 weapon", "–"]


def test_deleting_asks_first_and_takes_only_what_is_still_unused(staff, starter):
    made = add_entries(starter, [equipment.Gear(name=name) for name in ("A", "B", "C")], None)
    CharacterFactory(game=starter, inventory=["A"])
    asked = tick(staff, "delete", *made)
    assert "Delete 2 for good" in asked.text
    assert all(map(exists, made))
    CharacterFactory(game=starter, inventory=["B"])
    done = Form(staff, url(Gear)).after(asked).send(button="sure")
    assert [*map(exists, made)] == [True, True, False]
    assert "Kept what is in use: B." in staff.get(done.url).text


def test_two_ticked_rows_are_merged_and_the_list_comes_back(staff, starter):
    (twin,) = add_entries(starter, [equipment.Weapon(name="Short-sword")], None)
    sword = named(starter, "weapons", "Short Sword")
    page = tick(staff, "merge", sword, twin).url
    assert page.startswith(reverse("catalogue:merge", args=["weapons", twin.pk]))
    done = staff.post(page, {"seen": seen_on(staff.get(page))})
    assert done.url == f"{url(Weapon)}?game__id__exact={starter.pk}"
    assert (exists(twin), exists(sword)) == (False, True)


def test_a_name_that_is_nearly_anothers_is_questioned_once(staff, starter):
    renaming = change_url(named(starter, "gear", "Chalk"))
    for path, name in ((url(Gear, "add"), "Short-sword"), (renaming, "Róp e")):
        form = Form(staff, path)
        asked = form.send(name=name)
        assert "Save again if this is something else." in errors(asked)[0]
        assert not Gear.objects.filter(name=name)
        form.after(asked).send()
        assert Form(staff, change_url(named(starter, "gear", name))).send(mass=2).status_code == 302


def test_a_row_deleted_meanwhile_does_not_cost_what_was_typed_in_the_others(staff, starter, clerk):
    form = Form(staff, f"{url(Weapon)}?q=sword")
    sword, gone = named(starter, "weapons", "Sword"), named(starter, "weapons", "Greatsword")
    mass = form.field("Sword: Mass (kg)")
    merge_into(gone, sword, clerk)
    refused = form.send({mass: "heavy"})
    assert len(errors(refused)) == 1
    assert "Left out 1 row: deleted meanwhile" in refused.text
    assert form.after(refused).send({mass: "4"}).status_code == 302
    assert named(starter, "weapons", "Sword").mass == 4
