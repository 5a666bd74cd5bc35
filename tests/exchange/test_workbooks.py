import csv
import datetime
import io
import zipfile
from dataclasses import replace
from fractions import Fraction

import openpyxl
import pytest

from characters.exchange.export import FORMATS, list_text, write_list
from rules.equipment import ITEM_TYPES, Gear, Weapon
from rules.ruleset import Ruleset
from tests.exchange.samples import GAME, WEAPONS, added, error, plan, with_xml, workbook

HEAD = ("name", "mass")
TENT = workbook(HEAD, ("Tent", 2))
FORMULA = workbook(HEAD, ("Cup", 1), ("Tent", "=1+1"))


def mass_of(data):
    return added(data, "gear")[-1].mass


def test_a_workbook_gives_the_same_list_as_its_csv():
    assert added(workbook(["Title"], [], *csv.reader(io.StringIO(WEAPONS)))) == added(WEAPONS)


@pytest.mark.parametrize(
    ("value", "number_format", "mass"),
    [
        (0.1 + 0.2, "General", Fraction(3, 10)),
        (1 / 3, "# ?/?", Fraction(1, 3)),
        (0.333, "General", Fraction(333, 1000)),
        (1500, "#,##0", 1500),
        (250, '0 "g"', Fraction(1, 4)),
        (250, r"0\ \g", Fraction(1, 4)),
    ],
)
def test_a_number_is_the_one_that_the_sheet_shows(value, number_format, mass):
    def prepare(sheet):
        sheet["B2"].number_format = number_format

    assert mass_of(workbook(HEAD, ("Tent", value), prepare=prepare)) == mass


def test_a_percentage_and_a_unit_in_the_heading_apply_to_numbers():
    def prepare(sheet):
        sheet["D2"].number_format = "0%"

    rows = ("name", "cvr", "abs", "mass_percent", "Mass (g)"), ("Coat", 1, 1, 0.03, 500)
    (coat,) = added(workbook(*rows, prepare=prepare), "armor")
    assert (coat.mass_percent, coat.mass) == (3, Fraction(1, 2))


def test_a_fraction_that_became_a_date_is_named():
    message = error(workbook(HEAD, ("Tent", datetime.date(2026, 1, 2))), "gear")
    assert message.startswith("Row 2, mass (cell B2): This is a date")


def test_a_formula_counts_by_its_stored_result_and_is_named_without_one():
    assert "(cell B3): This is a formula with no stored result" in error(FORMULA, "gear")
    assert mass_of(with_xml(TENT, b"<v>2</v>", b"<f>1+2</f><v>3</v>")) == 3
    assert mass_of(with_xml(TENT, b't="n"><v>2</v>', b't="str"><f>""</f><v/>')) == 0


def test_a_formula_in_an_ignored_column_does_no_harm():
    assert mass_of(workbook((*HEAD, "CP"), ("Tent", 2, "=B2*2"))) == 2


def test_a_cell_merged_down_counts_in_each_of_its_rows():
    rows = HEAD, ("A", 2), ("B",), ("C",)
    data = workbook(*rows, prepare=lambda sheet: sheet.merge_cells("B2:B3"))
    assert [each.mass for each in added(data, "gear")] == [2, 2, 0]


def test_the_sheet_named_after_the_kind_is_read_and_the_others_are_named():
    def prepare(sheet):
        gear = sheet.parent.create_sheet("Gear")
        gear.append(["name"])
        gear.append(["Lamp"])

    made = plan(workbook(HEAD, ("Tent", 2), prepare=prepare), "gear")
    assert made.added == [Gear(name="Lamp")]
    assert made.warnings == ["Only the sheet “Gear” is read, not “Sheet”."]


@pytest.mark.parametrize("size", [b"A1:XFD1048576", b"A1"])
def test_the_size_that_a_sheet_declares_is_not_believed(size):
    assert mass_of(with_xml(TENT, b'ref="A1:B2"', b'ref="%s"' % size)) == 2


BROKEN = {
    "unpacked size": (b"</sheetData>", b" " * 41 * 2**20 + b"</sheetData>", "40 MB"),
    "far row": (b"</sheetData>", b'<row r="999999999"/></sheetData>', "too many empty cells"),
    "far cell": (b'r="B2"', b'r="XFD2"', "100 columns"),
    "entities": (b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet', "damaged"),
    "bad XML": (b"</sheetData>", b"", "damaged"),
    "huge number": (b"<v>2</v>", b"<v>1e999999999</v>", "cell B2"),
}


@pytest.mark.parametrize("name", BROKEN)
def test_a_workbook_past_a_limit_or_damaged_gets_one_message(name):
    old, new, cause = BROKEN[name]
    assert cause in error(with_xml(TENT, old, new), "gear")


@pytest.mark.parametrize("value", [b"#N/A", b"#CALC!", b"#GETTING_DATA", b"#NV"])
def test_an_error_in_a_column_of_text_is_refused_by_cell(value):
    data = with_xml(workbook(("name", "description"), ("Tent", "#N/A")), b"#N/A", value)
    assert f"(cell B2): The spreadsheet has the error {value.decode()}" in error(data, "gear")
    assert "cell B2" in error("name,description,mass\nTent,#N/A ,2", "gear")


def test_a_format_that_cannot_be_read_is_named():
    usual = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    strict = b"http://purl.oclc.org/ooxml/spreadsheetml/main"
    assert "Strict Open XML" in error(with_xml(TENT, usual, strict, ("sheet1.xml", "workbook.xml")))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    assert "OpenDocument" in error(file.getvalue())


def test_half_a_workbook_gets_one_message():
    assert "damaged" in error(TENT[:2000], "gear")


NAMES = [
    "=1+1",
    "+1 Sword",
    "-x",
    "@SUM(A1)",
    "'=2",
    "'Tis",
    "==",
    "007",
    "_x000A_",
    "None",
    "#N/A",
    "'#N/A",
    "Total",
]
RISKY = replace(
    GAME,
    weapons=tuple(
        Weapon(name=name, description="=cmd|' /C calc'!A0", attack=-1, mass=Fraction(100, 29))
        for name in NAMES
    ),
)


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(("game", "kind"), [(RISKY, "weapons"), *((GAME, k) for k in ITEM_TYPES)])
def test_export_then_import_changes_nothing(game, kind, format):
    made = plan(write_list(game, kind, format), kind, game)
    assert (made.added, made.changed, made.errors, made.warnings) == ([], [], [], [])
    assert set(made.left) == set(getattr(game, kind))


def test_exported_text_never_runs_and_negative_numbers_stay_numbers():
    for row in csv.DictReader(io.StringIO(list_text(RISKY, "weapons"))):
        assert row["name"][0] not in "=+-@"
        assert row["description"][0] == "'"
        assert row["attack"] == "-1"
    sheet = openpyxl.load_workbook(io.BytesIO(write_list(RISKY, "weapons", "xlsx"))).active
    assert {cell.data_type for row in sheet for cell in row} <= {"s", "n"}
    columns = {heading: cells for heading, *cells in sheet.iter_cols(values_only=True)}
    assert set(columns["attack"]) == {-1}
    assert "=1+1" in columns["name"]


def test_an_export_is_sorted_by_name_with_prices_in_cp():
    gear = Gear(name="Zither"), Gear(name="Écu", points=2), Gear(name="awl", mass=Fraction(1, 8))
    assert list_text(replace(GAME, rules=Ruleset.of(cp_unit=100), gear=gear), "gear") == (
        "name,mass,points,description,retired,CP,holds,emblem,traits,cost\n"
        "awl,0.125,0,,no,0,,,,\nÉcu,0,2,,no,200,,,,\nZither,0,0,,no,0,,,,\n"
    )
