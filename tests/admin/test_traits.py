from lxml import html

from characters.models import Trait, Weapon
from characters.storage.catalogue import catalogue_for
from characters.storage.copier import add_entries
from rules import traits
from tests.admin.pages import Form, change_url, errors, named, url


def test_a_trait_is_made_with_its_effects(staff, starter):
    stealth = named(starter, "abilities", "Stealth")
    form = Form(staff, url(Trait, "add")).add_row("effects", to="speed", amount="1")
    form.add_row("effects", ability=stealth.pk, amount="-2").send(name="Jittery", points="3")
    stored = named(starter, "traits", "Jittery")
    made = catalogue_for(stored).entry("traits", stored.pk)
    assert (made.points, [*map(str, made.effects)]) == (3, ["Speed +1", "Stealth −2"])


def test_an_effect_is_on_just_one_thing(staff, starter):
    stealth = named(starter, "abilities", "Stealth")
    for cells in ({}, {"to": "speed", "ability": stealth.pk}):
        form = Form(staff, url(Trait, "add")).add_row("effects", amount="1", **cells)
        assert "Give either “Attribute” or “Ability”." in errors(form.send(name="Jittery"))
    assert not Trait.objects.filter(name="Jittery")


def test_the_price_beside_the_form_follows_traits_and_a_set_price(staff, starter):
    (venom,) = add_entries(starter, [traits.Trait(name="Venomous", points=4)], None)
    dagger = named(starter, "weapons", "Dagger")  # 11 CP
    form = Form(staff, change_url(dagger))

    def price(response):
        return html.fromstring(response.text).get_element_by_id("price").text_content()

    asked = form.values | {"of": dagger.pk, "traits": venom.pk}
    assert price(staff.get(url(Weapon, "appraisal"), asked)) == "Costs 15 CP"
    assert price(staff.get(url(Weapon, "appraisal"), asked | {"fixed_points": 2})) == "Costs 2 CP"
    form.send(traits=venom.pk)
    assert price(staff.get(change_url(dagger))) == "Costs 15 CP"
    Form(staff, change_url(dagger)).send(fixed_points=2)
    assert "2 CP (set)" in staff.get(url(Weapon), {"q": "dagger"}).text
