from fractions import Fraction as F

import pytest

from characters.models import LISTS, Ability, Change, Gear, Occupation, Template, Weapon
from characters.storage.catalogue import catalogue_of
from characters.storage.record import amend
from characters.storage.sheets import sheet_of
from tests.admin.pages import Form, change_url, errors, history, named, shown, url
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import id_of

SAMPLES = [
    ("abilities", "Flight"),
    ("templates", "Eagle"),
    ("occupations", "Soldier"),
    ("weapons", "Musket"),
    ("armor", "Chainmail Shirt"),
    ("gear", "Rope"),
]


def frozen(entry):
    entry.game.refresh_from_db()
    return catalogue_of(entry.game).entry(entry.shelf, entry.pk)


@pytest.fixture
def sword(starter):
    return named(starter, "weapons", "Sword")


def test_saving_a_form_or_list_untouched_changes_nothing(staff, starter):
    changes = Change.objects.count()
    for listed_in, name in SAMPLES:
        for path in (change_url(named(starter, listed_in, name)), url(LISTS[listed_in])):
            assert Form(staff, path).send().status_code == 302
    assert Change.objects.count() == changes


def test_every_field_of_an_entry_is_on_its_form(staff, starter):
    for model in LISTS.values():
        form = staff.get(url(model, "add")).context["adminform"].form
        assert {*form.fields, *form.row_sets} == {*model.kinds(), "seen", "questioned"} - {
            "portrait"
        }


def test_an_edit_is_exact_is_in_the_history_and_reaches_characters(staff, starter, sword):
    wren = CharacterFactory(game=starter, inventory=[("Sword", "primary")])
    Form(staff, change_url(sword)).send(mass="1 1/3", reach="150 cm", sharpness="")
    assert history(sword) == [
        ("clerk", "Reach", "1 m", "1.5 m"),
        ("clerk", "Sharpness", "1", "None"),
        ("clerk", "Mass", "1 kg", "1⅓ kg"),
    ]
    assert sheet_of(type(wren).objects.get(pk=wren.pk)).load.number == F(4, 3)
    assert "14 CP" in staff.get(change_url(sword)).text


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("power", "11", "Enter a number from −10 to 10, not 11."),
        ("power", "1½", "This game allows only whole numbers here, not 1½."),
        ("sharpness", "5", "This game allows 0 to 4 or None, not 5."),
        ("name", " ROPE", "There is already a “Rope” among the items."),
    ],
)
def test_a_bad_value_is_named_and_kept_and_nothing_is_saved(staff, sword, field, typed, message):
    response = Form(staff, change_url(sword)).send({field: typed}, mass="2")
    assert errors(response) == [message]
    assert (shown(response, field), shown(response, "mass")) == (typed, "2")
    assert history(sword) == []


def test_a_value_that_the_game_has_since_ruled_out_does_not_block_other_edits(staff, sword):
    amend(sword, None, {"power": F(1, 2)})
    Form(staff, change_url(sword)).send(mass="2")
    assert (frozen(sword).power, frozen(sword).mass) == (F(1, 2), 2)


def test_a_page_left_open_does_not_undo_another_edit(staff, sword):
    form, listed = Form(staff, change_url(sword)), Form(staff, url(Weapon))
    amend(sword, None, {"power": 3})
    form.send(mass="2")
    listed.send({listed.field("Sword: Parry bonus"): "2"})
    assert (frozen(sword).power, frozen(sword).mass, frozen(sword).parry) == (3, 2, 2)


def test_prices_are_typed_and_shown_in_the_games_cp(staff, clerk):
    game = GameFactory(master=clerk, rules={"preset": "hack-and-slash"})
    rope = named(game, "gear", "Rope")
    form = Form(staff, change_url(rope))
    assert form.values["points"] == ["100"]
    form.send(points="250")
    assert frozen(rope).points == F(5, 2)


def test_a_new_entry_goes_to_the_starter_game_or_to_the_one_listed(staff, clerk, starter):
    own = GameFactory(master=clerk)
    for query in ("", f"?_changelist_filters=game__id__exact%3D{own.pk}"):
        assert (
            Form(staff, url(Gear, "add") + query).send(name="Soap", mass="80 g").status_code == 302
        )
    soaps = Gear.objects.filter(name="Soap").order_by("pk")
    assert [(each.game, each.mass) for each in soaps] == [(starter, F(2, 25)), (own, F(2, 25))]
    assert soaps[0].changes.get().author == clerk


def test_add_another_stays_in_the_same_game(staff, clerk):
    own = GameFactory(master=clerk)
    response = Form(staff, f"{url(Gear, 'add')}?game={own.pk}").send(
        name="Soap", button="_addanother"
    )
    assert Form(staff, response.url).values["game"] == [str(own.pk)]


def test_save_as_new_copies_every_field_and_row_under_a_new_name(staff, starter):
    for listed_in, name in SAMPLES[1:]:
        original = named(starter, listed_in, name)
        form = Form(staff, change_url(original))
        assert "already" in errors(form.send(button="_saveasnew"))[0]
        response = form.send(name=f"Other {name}", button="_saveasnew")
        copy = named(starter, listed_in, f"Other {name}")
        assert response.url == change_url(copy)
        assert vars(frozen(copy)) | {"name": name} == vars(frozen(original))


def test_a_role_is_held_once(staff, starter):
    form = Form(staff, change_url(named(starter, "abilities", "Running")))
    response = form.send(name="Trotting", button="_saveasnew")
    assert errors(response) == ["Running already has this role. Clear it there first."]


def test_a_templates_rows_are_changed_added_and_removed_in_one_save(staff, starter, wolf):
    form = Form(staff, change_url(wolf))
    form.add_row("abilities", ability=id_of(starter, "abilities", "Stealth"), modifier="2")
    form.send({"natural_weapons-0-power": "2", "natural_armor-0-DELETE": "on"})
    after = frozen(wolf)
    assert (after.abilities[-1].ability, after.natural_weapons[0].power) == ("Stealth", 2)
    assert after.natural_armor == ()
    assert [label for _, label, *_ in history(wolf)] == ["Stealth", "Bite power bonus", "Fur"]


def test_rows_added_from_two_open_pages_are_all_kept(staff, wolf):
    first, second = Form(staff, change_url(wolf)), Form(staff, change_url(wolf))
    for form, names in ((first, ("Ruff", "Pads")), (second, ("Tail",))):
        for name in names:
            form.add_row("natural_armor", name=name, cover="1", absorption="1")
        form.send()
    assert [piece.name for piece in frozen(wolf).natural_armor] == ["Fur", "Ruff", "Pads", "Tail"]


@pytest.mark.parametrize(
    ("ability", "modifier", "message"),
    [
        ("Stealth", "9", "Enter a number from −4 to 8, not 9."),
        ("Deaf", "5", "A disability's modifier is from 0 to 4, not 5."),
        ("Running", "1", "That ability is already among the abilities."),
    ],
)
def test_a_bad_row_is_named_and_kept(staff, starter, wolf, ability, modifier, message):
    form = Form(staff, change_url(wolf))
    form.add_row("abilities", ability=id_of(starter, "abilities", ability), modifier=modifier)
    response = form.send(speed="4")
    assert message in errors(response)
    assert shown(response, "abilities-5-modifier") == modifier
    assert history(wolf) == []


def test_a_new_occupation_has_its_requirements_and_templates(staff, starter, wolf):
    skills = [id_of(starter, "abilities", name) for name in ("Law", "Art")]
    form = Form(staff, url(Occupation, "add")).add_row("requires", any_of=skills, level="2")
    form.send(name="Herald", templates=[wolf.pk])
    herald = frozen(named(starter, "occupations", "Herald"))
    assert ([str(need) for need in herald.requires], herald.templates) == (
        ["Law or Art 2"],
        ("Wolf",),
    )


def test_the_list_edits_several_rows_at_once(staff, starter, wolf):
    form = Form(staff, url(Template))
    form.send({form.field("Wolf: Speed"): "4", form.field("Human: Power"): "9"})
    assert history(wolf) == [("clerk", "Speed", "3", "4")]
    assert frozen(named(starter, "templates", "Human")).power == 9


def test_rows_that_clash_in_the_list_save_nothing(staff, starter):
    amend(named(starter, "abilities", "Lame"), None, {"role": None})
    form = Form(staff, url(Ability))
    response = form.send({form.field(f"{name}: Role"): "lame" for name in ("Art", "Deaf")})
    assert errors(response) == ["Art already has this role. Clear it there first."]
    assert not Ability.objects.filter(role="lame")
