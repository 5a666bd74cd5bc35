import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.templatetags.static import static

from characters.hosting import network
from config import command
from tests.hosting.clients import Client
from tests.hosting.sites import ROOT, Site

STARTER = "from characters.models import Game; game = Game.objects.get(); "


def test_a_first_start_makes_a_private_key_and_serves_on_loopback_only(new_site):
    with new_site.serving() as server, Client(server.port) as client:
        assert f"http://127.0.0.1:{server.port}/\n" in server.console
        assert client.get("/health").text == "ok\n"
        assert client.get("/health", headers={"Host": "elsewhere.test"}).status_code == 400
        assert "DEBUG" not in client.get("/no-such-page/").text
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", server.port)).close()
    assert server.process.returncode == 0
    assert "Traceback" not in server.console
    assert (new_site.data / "secret_key").stat().st_mode & 0o777 == 0o600


def test_a_later_start_keeps_the_key_and_edits_to_the_starter_game(site):
    key = (site.data / "secret_key").read_text()
    site.python(STARTER + "game.name = 'Ours'; game.save()")
    with site.serving():
        assert site.python(STARTER + "print(game.name)") == "Ours"
    assert (site.data / "secret_key").read_text() == key


@pytest.mark.database
def test_servers_that_first_start_together_share_one_key_and_one_starter_game(new_site):
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        servers = list(pool.map(stack.enter_context, [new_site.serving() for _ in range(3)]))
        cookies = set()
        for server in servers:
            with Client(server.port) as client:
                client.get("/admin/login/")
                cookies.update(client.cookies)
    assert len(cookies) == 1  # Its name comes from the key.
    assert new_site.python(STARTER + "print(game.starter)") == "True"


def test_a_busy_port_gets_a_plain_message_and_spares_the_running_servers_link(site):
    with site.serving() as server, Client(server.port) as client:
        assert f"Port {server.port} is in use" in site.refusal("--port", server.port)
        assert client.get(server.admin_link).status_code == 200


@pytest.mark.parametrize("port", ["eighty", "70000", "-1"])
def test_an_impossible_port_is_refused(new_site, port):
    assert "0 to 65535" in new_site.refusal(f"--port={port}")


def test_start_opens_the_browser_at_the_address(site):
    opened = site.folder / "opened"
    browser = site.folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}\n')
    browser.chmod(0o700)
    with site.spawn("--port=0", BROWSER=str(browser)) as process:
        announced = process.stdout.readline()
        for _ in range(600):
            if not opened.exists():
                time.sleep(0.05)
        process.terminate()
    assert opened.read_text().strip() in announced


def test_host_shows_players_an_address_a_qr_code_and_a_warning(site):
    # The machine's addresses are stood in for, and are only ever sent as a Host header.
    pretend = "from characters.hosting import network; "
    pretend += "network.interface_addresses = lambda: ['127.0.0.1', '192.168.1.20']; "
    site.command = [*site.command[:2], pretend + site.command[2]]
    with site.serving("--host") as server, Client(server.port) as client:
        assert f"open http://192.168.1.20:{server.port}/\n" in server.console
        assert "█" in server.console
        assert "not encrypted" in server.console
        assert client.get("/health", headers={"Host": "192.168.1.20"}).status_code == 200
        assert client.get("/health", headers={"Host": socket.gethostname()}).status_code == 200
        assert client.get("/health", headers={"Host": "elsewhere.test"}).status_code == 400


def test_the_system_lists_its_own_addresses():
    assert "127.0.0.1" in network.interface_addresses()


def test_a_home_routers_address_comes_before_a_containers(monkeypatch):
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "10.0.0.7", "192.168.1.20"]
    monkeypatch.setattr(network, "interface_addresses", lambda: found)
    assert network.home_addresses() == ["192.168.1.20", "10.0.0.7", "172.17.0.1"]


def test_static_files_are_compressed_and_revalidated(site):
    htmx = static("django_htmx/htmx-2.min.js")
    with site.serving() as server, Client(server.port) as client:
        reply = client.get(htmx)
        assert len(reply.wire) < len(reply.text) / 2
        assert client.get(htmx, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304
        assert client.get(htmx, headers={"Range": "bytes=0-499"}).wire == reply.text.encode()[:500]


def test_a_huge_request_is_refused_before_it_is_read(site):
    with site.serving() as server, Client(server.port) as client:
        assert client.post("/", {}, {"Content-Length": str(2**29)}).status_code == 413


def test_sheet_needs_no_database_or_data_folder(tmp_path):
    (tmp_path / "a file").touch()
    site = Site(tmp_path, MANO_DATA_DIR=str(tmp_path / "a file" / "data"))
    assert '"characters"' in site.output("sheet", ROOT / "tests" / "examples" / "game.json")
    assert "MANO_DATA_DIR" in site.refusal("--port=0")
    assert "MANO_DATA_DIR" in site.refusal("export_game", "Any")


@pytest.mark.database
def test_manage_py_says_when_the_database_is_not_set_up(new_site):
    new_site.command = [sys.executable, ROOT / "manage.py"]
    assert "migrate" in new_site.refusal("export_game", "Any")


def test_mano_lists_its_commands_and_each_exists(new_site):
    listed = new_site.output("--help")
    offered = new_site.output("help", "--commands").split()
    for name in command.SELF_SUFFICIENT | command.ON_STORED_DATA:
        assert name in listed
        assert name in offered
