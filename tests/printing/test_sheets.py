from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from fractions import Fraction
from io import BytesIO

import pytest
from django.conf import settings
from pypdf import PdfReader

from characters.display.presentation import Presentation
from characters.printing.blanks import blank_pdf
from characters.printing.mats import wound_boxes
from characters.printing.sheets import PrintOptions, _shots, character_pdf, front_page, party_pdf
from characters.printing.typesetter import PAPERS
from characters.workers.portraits import to_data_address
from rules.character import InventoryEntry, Waiver
from rules.gamefile.reader import read_game
from rules.ruleset import PRESET_NAMES
from rules.sheet import make_sheet
from rules.spelling import Refused
from tests.printing.samples import (
    EXAMPLES,
    example,
    hoarder,
    lines,
    pages,
    sheet_of,
    starts,
    teal,
    with_health,
)

UNASSIGNED = "\u0378"  # No font can have it.
NOTHING = ("None", "No", "0", "0 kg", "0 CP")


def printed(sheet, **choices):
    return character_pdf(sheet, PrintOptions(**choices))


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_every_number_on_the_sheet_reads_back_beside_its_label(preset):
    game = example(preset=preset)
    for character in game.characters:
        shown = Presentation(make_sheet(game, character))
        [page] = pages(printed(shown.sheet, paper="letter"))
        groups = ("attributes", "fighting", "movement", "burden", "costs", "abilities")
        for figure in (each for group in groups for each in getattr(shown, group)):
            if figure.text not in NOTHING and figure.key not in ("effective-speed", "stride"):
                assert f"{figure.label} {figure.text} ".lower() in page
        for line in shown.attacks:
            usability, *figures = (figure.text for figure in line.figures)
            note = line.note if usability == "easy" else f"{usability}, {line.note}"
            assert " ".join((line.title, note, *figures)).lower() in page
        for line in shown.equipment:
            words = (line.title, line.note, *(figure.text for figure in line.figures))
            assert " ".join(filter(None, words)).lower() in page


def test_a_figure_that_tells_nothing_takes_no_line_but_the_blank_form_has_one():
    game = example()
    [knight] = pages(printed(sheet_of(game)))
    [blank] = pages(blank_pdf(game, "character", "a4"))
    for label in (" air ", "secondary attack", "disabilities", "effective speed"):
        assert label not in knight
        assert label in blank
    assert "remaining 0 cp" in pages(printed(sheet_of(game, "Plain human", earned=-22)))[0]
    assert "effective speed" in pages(printed(hoarder(30)))[0]


def test_the_weapon_in_hand_comes_first_and_bare_hands_are_one_row():
    page = front_page(sheet_of(example()))
    rows = [(row["title"], row["in_hand"], row["emblem"]) for row in page["attacks"]["rows"]]
    assert rows == [("Sword", True, "sword"), ("Unarmed Strikes, Weapon Hands", False, "fist")]


@pytest.mark.parametrize(
    ("preset", "health", "speed", "stretches"),
    [
        ("basic", 6, 2, {"Well": "12", "Hurt": "3456"}),
        ("blow-by-blow", 7, 3, {"3 actions": "12", "2 actions": "345", "1 action": "67"}),
        ("hack-and-slash", 3, 2, {"Well": "1", "Slowed": "23", "Reduced": "456"}),
    ],
)
def test_the_sheet_has_a_box_for_each_point_of_damage(preset, health, speed, stretches):
    boxes = wound_boxes(with_health(health, speed, preset=preset))
    assert {each["name"]: "".join(each["boxes"]) for each in boxes} == stretches | {"Out": ""}


@pytest.mark.parametrize("preset", PRESET_NAMES)
@pytest.mark.parametrize("health", [21, 10**9])
def test_with_very_much_health_damage_is_kept_in_figures(preset, health):
    sheet = with_health(health, 2, preset=preset)
    assert wound_boxes(sheet) == []
    assert "lasting stun melee defense" in pages(printed(sheet))[0]


def test_how_to_roll_never_gets_a_page_to_itself():
    texts = [pages(printed(sheet_of(example(), notes="line\n" * n))) for n in range(10, 34, 3)]
    assert all("line" in each[-1] for each in texts)
    assert {len(each) for each in texts} == {1, 2}


def test_a_waiver_in_use_prints_with_what_it_is_about_and_how_far_it_goes():
    waivers = (
        Waiver(problem="level_limit", about="Law", note="A prodigy", up_to=8),
        Waiver(problem="level_limit", about="Stealth", note="Outgrown"),
    )
    sheet = sheet_of(example(), "Plain human", npc=True, abilities={"Law": 9}, waivers=waivers)
    [page] = pages(printed(sheet))
    assert "(law), by up to 8 (a prodigy)" in page
    assert "outgrown" not in page


@pytest.mark.parametrize(
    ("preset", "wanted", "unwanted"),
    [
        ("basic", "hurt from 3 ", "toughness"),
        ("blow-by-blow", "toughness 3 ", "hurt from"),
        ("hack-and-slash", "combo action 1 s", "toughness"),
    ],
)
def test_the_sheet_shows_what_the_turn_system_needs(preset, wanted, unwanted):
    [page] = pages(printed(sheet_of(example(preset=preset))))
    assert wanted in page
    assert unwanted not in page


@pytest.mark.parametrize("paper", PAPERS)
def test_each_starter_character_fits_one_page_with_how_to_roll(paper):
    game, _ = read_game((settings.BASE_DIR / "fixtures" / "starter.json").read_bytes())
    for character in game.characters:
        [page] = pages(printed(make_sheet(game, character), paper=paper))
        assert "how to roll a check. die + ability" in page


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_paper_is_the_one_chosen(paper, size):
    box = PdfReader(BytesIO(printed(sheet_of(example()), paper=paper).data)).pages[0].mediabox
    assert (round(box.width), round(box.height)) == size


def test_a_large_character_flows_on_with_headers_name_and_page_number():
    texts = pages(printed(hoarder()))
    assert len(texts) > 2
    for number, page in enumerate(texts, 1):
        assert page.endswith(f"hoarder · worked examples page {number}")
        assert "curio" not in page or "equipment mass price" in page
    for n in range(300):
        assert sum(f"curio {n:03} carried 1 kg {n} cp" in page for page in texts) == 1


@pytest.mark.parametrize(
    "name", ["Łucja Ærø Дракон", '#panic("no")*a*_b_$c$<d>@e`f`', "\\ // [x] -- 'y' ~ <b>&amp;"]
)
def test_a_name_prints_as_typed(name):
    pdf = printed(sheet_of(example(), name=name, notes=name))
    assert pages(pdf)[0].replace(" ", "").count(name.lower().replace(" ", "")) == 3
    assert pdf.warnings == ()


def test_letters_that_no_font_has_are_named_and_the_pdf_still_comes():
    pdf = printed(sheet_of(example(), name=f"Zoë {UNASSIGNED}", notes="\U000e1234"))
    [warning] = pdf.warnings
    assert "U+0378" in warning
    assert "U+E1234" in warning
    assert "ë" not in warning
    assert "health 6" in pages(pdf)[0]


def test_a_portrait_is_printed():
    pdf = printed(sheet_of(example(), portrait=teal()))
    assert b"/DCTDecode" in pdf.data


@pytest.mark.parametrize("size", [(40, 120), (120, 40)])
def test_a_portrait_is_printed_whole_in_a_frame_of_its_own_shape(size):
    sheet = sheet_of(example(), name="Ann", portrait=teal(size))
    # The name starts beside the picture, whose longer side is a silhouette's, less the frame.
    beside, drawn = (
        starts(printed(each), "Ann")[0] for each in (sheet, sheet_of(example(), name="Ann"))
    )
    side = 38 * 72 / 25.4 - 4
    assert drawn - beside == pytest.approx(side - side * size[0] / max(size), abs=1)


def test_equipment_reads_down_its_columns_and_a_quiver_keeps_its_arrows():
    game, _ = read_game((settings.BASE_DIR / "fixtures" / "starter.json").read_bytes())
    inventory = (
        *(InventoryEntry(item=name) for name in ("Rope", "Ration")),
        InventoryEntry(item="Quiver", id="q"),
        InventoryEntry(item="Arrow", inside="q"),
        *(InventoryEntry(item=name) for name in ("Sack", "Sack")),
    )
    sheet = make_sheet(game, replace(game.characters[0], inventory=inventory))
    columns = [[row["title"] for row in half["rows"]] for half in front_page(sheet)["equipment"]]
    assert columns == [["Ration", "Rope", "Quiver", "Arrow"], ["Sack", "Sack"]]
    pdf = printed(sheet)
    assert starts(pdf, "Rope")[0] == starts(pdf, "Arrow")[0] < starts(pdf, "Sack")[0]


@pytest.mark.parametrize("preset", PRESET_NAMES)
def test_the_blank_form_has_coins_and_ammunition_on_its_one_page(preset):
    [page] = pages(blank_pdf(example(preset=preset, currency="shells"), "character", "letter"))
    assert "shells" in page
    assert "ammunition" in page


def test_a_damaged_portrait_is_left_out_with_a_warning():
    pdf = printed(sheet_of(example(), name="Ann", portrait=to_data_address(b"junk")))
    assert "portrait of Ann is left out" in pdf.warnings[0]


def test_each_piece_of_armor_has_one_row_even_where_a_special_bonus_reorders_them():
    worn = tuple(InventoryEntry(item=name, state="worn") for name in ("Mail Shirt", "Buckler"))
    [page] = pages(printed(sheet_of(example(), inventory=worn)))
    assert "against blunt and impaling against cutting buckler 4 mail shirt cut +1 3" in page


@pytest.mark.parametrize("preset", PRESET_NAMES)
@pytest.mark.parametrize("paper", PAPERS)
def test_the_back_page_is_how_to_play_over_positions_and_actions(paper, preset):
    _, back = pages(printed(sheet_of(example(preset=preset)), paper=paper, back_page=True))
    assert back.startswith("how to play")
    assert ("everyone acts at once" in back) == (preset == "hack-and-slash")
    assert "dominant, on the ground" in back
    assert "draw a light bow" in back


@pytest.mark.parametrize(
    ("options", "first_words"),
    [
        ({"back_page": True}, "the how hoarder equipment how - plain how"),
        (
            {"back_page": True, "tracker": "pools"},
            "the how hoarder equipment how - hoarder - plain how plain",
        ),
        ({"tracker": "pools"}, "the hoarder equipment hoarder plain plain"),
    ],
)
def test_on_two_sides_nobodys_sheet_or_tracker_is_on_the_back_of_another(options, first_words):
    party = [hoarder(30), sheet_of(example(), "Plain human")]
    texts = pages(party_pdf(example(), party, PrintOptions(**options)))
    assert [(page or "-").split()[0] for page in texts] == first_words.split()
    assert next(page for page in texts if page.startswith("plain")).endswith("page 1")


def test_the_party_starts_with_a_roster_and_gives_each_character_a_page():
    game = example()
    roster, *rest = pages(
        party_pdf(game, [make_sheet(game, c) for c in game.characters], PrintOptions())
    )
    assert "plain human human 2 3 6 4 4 6 m 3 cp" in roster
    for character, page in zip(game.characters, rest, strict=True):
        assert page.startswith(character.name.lower())


def test_the_roster_gives_a_rider_the_mounts_movement():
    game, _ = read_game((EXAMPLES / "belongings.json").read_bytes())
    knight = make_sheet(game, game.characters[0])
    assert "14 m, mounted" in pages(party_pdf(game, [knight], PrintOptions()))[0]


def test_a_party_with_too_much_equipment_is_refused():
    sheet = hoarder()
    with pytest.raises(Refused, match="at most 2,000 items"):
        party_pdf(sheet.game, [sheet] * 6, PrintOptions())


def test_sheets_printed_at_once_do_not_mix():
    game = example()
    sheets = [make_sheet(game, replace(game.characters[0], name=f"Twin {n}")) for n in range(6)]
    with ThreadPoolExecutor(3) as pool:
        for number, pdf in enumerate(pool.map(printed, sheets)):
            assert pages(pdf)[0].startswith(f"twin {number}")


@pytest.mark.parametrize(
    ("rules", "words"),
    [({}, "ground speed 3 m/s"), ({"turn_seconds": 1}, "ground speed 6 m/s")],
)
def test_in_real_time_movement_is_in_metres_a_second_too(rules, words):
    real_time = sheet_of(example(preset="hack-and-slash", **rules), "Plain human")
    assert words in pages(printed(real_time))[0]
    assert "m/s" not in pages(printed(sheet_of(example(), "Plain human")))[0]


@pytest.mark.parametrize(
    ("height", "mass", "words"),
    [
        ("1.8288", "81.6466266", ["6 ft (1.83 m)", "180 lb (81.6 kg)"]),
        ("1.524", "70", ["5 ft (1.52 m)", "70 kg"]),
        ("1.8161", "0.025", ["5 ft 11½ in (1.82 m)", "25 g"]),
        ("1.27", "0", ["1.27 m", "0 kg"]),
    ],
)
def test_height_and_mass_print_in_the_units_that_they_were_given_in(height, mass, words):
    sheet = sheet_of(example(), height=Fraction(height), mass=Fraction(mass))
    assert list(dict(Presentation(sheet).details).values()) == words


def test_a_reach_in_feet_prints_to_the_centimetre():
    sheet = sheet_of(example(), "Plain human", reach_change=Fraction("0.8288"))
    assert "reach 1.83 m" in pages(printed(sheet))[0]


@pytest.mark.parametrize("word", ["שלום", "مرحبا"])
def test_each_paragraph_starts_from_its_own_side(word):
    pdf = printed(sheet_of(example(), description=f"12. {word} Pip\nBorrum {word}"))
    [right], [left] = starts(pdf, "Pip"), starts(pdf, "Borrum")
    assert left < 50 < 450 < right < starts(pdf, "12")[0]


@pytest.mark.parametrize(
    "word", ["Featherstonehaugh-Cholmondeley", "Donaudampfschifffahrtskapitän"]
)
def test_a_long_word_that_fits_a_line_breaks_only_at_its_hyphen(word):
    notes = "\n".join(f"{'nn ' * count}{word}" for count in range(33, 42))
    words = " ".join(lines(printed(sheet_of(example(), notes=notes)))).replace("-", " ").split()
    assert [words.count(part) for part in word.split("-")] == [9] * len(word.split("-"))


def test_a_word_longer_than_a_line_stays_on_the_page():
    texts = lines(printed(sheet_of(example(), notes="m" * 300)))
    assert sum("mmmm" in line for line in texts) > 3


def test_belongings_print_with_their_places_notes_coins_and_a_box_for_each_shot():
    game, _ = read_game((EXAMPLES / "belongings.json").read_bytes())
    bow, quiver, arrows, *_ = game.characters[1].inventory
    rows = bow, replace(quiver, note="A gift"), replace(arrows, quantity=12)
    archer = sheet_of(game, "Archer with a stored pack", inventory=rows, coins=7)
    [page] = pages(printed(archer))
    assert all(each in page for each in ("purse 7 crowns", "arrow ×12 in quiver", "a gift"))
    more = sheet_of(game, archer.character.name, inventory=(bow, replace(arrows, inside=None)))
    assert [_boxes(each) for each in (archer, more)] == [[5, 5, 2], [5, 5, 5, 5]]
    [page] = pages(printed(sheet_of(game, "Knight with loot")))
    assert "riding horse with one rider: ground" in page
    assert "allowance" not in page


def _boxes(sheet):
    (kind,) = _shots(sheet)
    return [len(five) for five in kind["fives"]]
