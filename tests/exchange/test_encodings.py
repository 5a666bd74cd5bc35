import codecs
import json
from types import SimpleNamespace

import pytest

from characters.exchange.encodings import ENCODINGS, encodings_for
from rules.gamefile.reader import read_game
from rules.gamefile.text import BadFile, decode
from tests.exchange.samples import EXAMPLES, document, error, plan

CYRILLIC = (EXAMPLES / "cyrillic-1251.csv").read_bytes()
WIDE = ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Верёвка", "windows-1251"),
        ("Łuk żelazny", "cp1250"),
        ("Épée", "Mac Roman"),
        ("Épée", "macintosh"),
        ("Épée", "latin-1"),
        ("刀", "Shift_JIS"),
        ("Plain ASCII", "UTF-16LE"),
        ("Верёвка", "UTF-16LE"),
        ("Épée", "utf-16-be"),
        ("Верёвка", "utf-32-le"),
    ],
)
def test_a_list_is_read_in_the_encoding_that_was_named(name, encoding):
    made = plan(f"name\n{name}".encode(encoding), encoding=encoding)
    assert (made.added[0].name, made.assumed) == (name, encoding)


@pytest.mark.parametrize("named", ["cp1250", "UTF-16BE"])
@pytest.mark.parametrize("form", ["utf-8", *WIDE])
def test_a_mark_is_believed_whatever_was_named(form, named):
    made = plan("\ufeffname\nВерёвка".encode(form), encoding=named)
    assert (made.added[0].name, made.assumed) == ("Верёвка", "")


def test_utf_8_needs_no_mark_and_no_name():
    made = plan("name\nВерёвка".encode(), encoding="cp1250")
    assert (made.added[0].name, made.assumed) == ("Верёвка", "")


@pytest.fixture(params=[None, "koi8-r", "utf-16le"])
def _any_guesser(request, monkeypatch):
    """Beautiful Soup asks chardet, if that happens to be installed."""
    guesser = SimpleNamespace(detect=lambda data: {"encoding": request.param})
    monkeypatch.setattr("bs4.dammit.chardet_module", guesser if request.param else None)


@pytest.mark.usefixtures("_any_guesser")
@pytest.mark.parametrize("name", ["Rope", "Épée", "Верёвка", "Łuk ā Ё с"])
@pytest.mark.parametrize("form", WIDE)
def test_wide_text_without_its_mark_is_refused_with_the_cause(form, name):
    assert "UTF-16 without its byte-order mark" in error(f"name\n{name}".encode(form))
    with pytest.raises(BadFile, match=r"UTF-16 without its byte-order mark\. Save it as UTF-8"):
        read_game(json.dumps(document(name=name), ensure_ascii=False).encode(form))


@pytest.mark.usefixtures("_any_guesser")
def test_windows_1252_does_not_stand_in_for_the_named_encoding():
    made = plan(b"name\n\xd2", encoding="Windows-1253")  # Only the Greek page lacks this byte.
    assert made.errors == ["The file is neither Unicode nor Windows-1253. Save it as UTF-8."]


@pytest.mark.usefixtures("_any_guesser")
@pytest.mark.parametrize("encoding", ["Windows-1252", "Windows-1253", "ascii", "utf-8"])
def test_nothing_is_guessed_when_the_named_encoding_fails(caplog, encoding):
    made = plan(b"name\n\x81\xd2", encoding=encoding)
    assert made.errors == [f"The file is neither Unicode nor {encoding}. Save it as UTF-8."]
    assert (made.assumed, caplog.text) == (encoding, "")


@pytest.mark.usefixtures("_any_guesser")
@pytest.mark.parametrize(
    "data", [codecs.BOM_UTF8 + b"name\n\xc9p\xe9e", "name\nSword".encode("utf-16")[:-1]]
)
def test_a_file_that_belies_its_mark_is_called_damaged(data):
    assert "damaged" in error(data)


@pytest.mark.parametrize("name", ["klingon", "base64", "\0"])
def test_a_name_that_is_no_encoding_is_refused(name):
    with pytest.raises(BadFile, match="is not an encoding"):
        decode(b"name", name)


def test_each_encoding_on_offer_shows_how_it_would_read_the_file():
    labels = encodings_for(CYRILLIC)
    assert labels["Windows-1251"].startswith("Верёвка ")
    assert labels["Windows-1252"].startswith("Âåð¸âêà ")
    assert {decode("name".encode(name), name).text for name in ENCODINGS} == {"name"}
    assert encodings_for("name,mass".encode("utf-16-be"))["UTF-16BE"].startswith("name,mass ")


def test_a_game_file_that_is_not_unicode_is_read_with_a_warning():
    game, (warning,) = read_game(
        json.dumps(document(name="Zoë"), ensure_ascii=False).encode("cp1252")
    )
    assert game.name == "Zoë"
    assert "Windows-1252" in warning
