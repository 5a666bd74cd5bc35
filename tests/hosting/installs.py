"""Each way to install, from the last commit. These fetch packages, so only CI runs them."""

import json
import subprocess
import sys

import pytest
from lxml import html

from config import command
from tests.hosting.clients import Client, new_character
from tests.hosting.sites import ROOT, Site
from tests.tabs import Tab

EXAMPLE = ROOT / "tests" / "examples" / "game.json"


def run(*words):
    subprocess.run([str(word) for word in words], check=True)


def clone(folder):
    run("git", "clone", "--quiet", ROOT, folder / "clone")
    return folder / "clone"


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, clone(folder))
    (built,) = folder.glob("*.whl")
    return built


def repository(folder):
    return f"git+{ROOT.as_uri()}"


def build_a_character(site):
    with site.serving() as server, Client(server.port) as client:
        tab = Tab(client, new_character(client))
        assert tab.text("bar.points") == "22 CP"
        tab.set("name", "Wren")
        for asset in tab.page.xpath("//link/@href | //script/@src"):
            assert client.get(asset).status_code == 200
        (style, *_) = html.fromstring(client.get("/admin/login/").text).xpath("//link/@href")
        assert client.get(style).status_code == 200
    with site.serving() as server, Client(server.port, client.cookies) as returning:
        assert Tab(returning, tab.url).value("name") == "Wren"
    return server


@pytest.mark.parametrize("source", [wheel, repository])
def test_an_install_gives_a_mano_that_works_from_any_folder(tmp_path, source):
    programs = tmp_path / "environment" / "bin"
    run(sys.executable, "-m", "venv", programs.parent)
    run(programs / "pip", "install", "-q", source(tmp_path))
    home = tmp_path / "home"
    site = Site(home, [programs / "mano"], MANO_DATA_DIR="", HOME=str(home), XDG_DATA_HOME="")

    build_a_character(site)
    assert (home / ".local/share/mano-a-mano/mano.sqlite3").exists()
    for name in command.SELF_SUFFICIENT | command.ON_STORED_DATA:
        assert f"mano {name}" in site.output(name, "--help")
    site.output("import_game", EXAMPLE)
    character = json.loads(site.output("sheet", EXAMPLE))["characters"][0]["name"]
    site.output("sheet", EXAMPLE, "--character", character, "--pdf", "sheet.pdf")
    assert (home / "sheet.pdf").read_bytes().startswith(b"%PDF")
    assert "psycopg" in site.refusal(DATABASE_URL="postgres://mano@localhost/mano")


def test_scripts_start_sets_a_fresh_clone_up_once(tmp_path):
    site = Site(tmp_path / "elsewhere", [sys.executable, clone(tmp_path) / "scripts" / "start"])
    second_start = build_a_character(site)
    assert "Installing" not in second_start.console
