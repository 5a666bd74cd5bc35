import io
import ipaddress
import socket
import threading
import webbrowser
from typing import Any

import segno
from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection
from django.urls import reverse

from characters.hosting import addresses, first_admin, network
from characters.hosting.database import prepare
from characters.hosting.serving import server_on
from characters.management.base import ManoCommand

UNENCRYPTED = (
    "traffic is not encrypted. Anyone on this network can read it, passwords included, "
    "so use only a network that you trust."
)


class Command(ManoCommand):
    help = "Prepares the database, serves the app and opens it in a browser."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", default="8000", help="default: 8000; 0 takes any free one")
        parser.add_argument(
            "--host",
            nargs="?",
            default=network.LOOPBACK,
            const=network.EVERYWHERE,
            metavar="ADDRESS",
            help="let others on the network in, at one address or name of this machine, or at all",
        )
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *args: Any, host: str, port: str, no_browser: bool, **options: Any) -> None:
        if not (port.isdecimal() and len(port) <= 5 and int(port) <= 65535):
            raise CommandError(f"--port takes a number from 0 to 65535, not {port!r}.")
        host = host.strip("[]").lower()
        # First, so that a second start leaves the running one's database and admin link alone.
        with network.listen(host, int(port)) as listener:
            prepare()
            address = self.announce(host, listener)
            if token := first_admin.invite():
                link = address + reverse("hosting:first_admin", args=[token])
                self.stdout.write(f"\nThere is no admin yet. This link makes one:\n  {link}")
            connection.close()
            server = server_on(listener)
            self.stdout.write("\nPress Ctrl+C to stop.")
            self.stdout.flush()
            if not no_browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            server.run()

    def announce(self, host: str, listener: socket.socket) -> str:
        """Allow and print the addresses served, and return the one for whoever started it."""
        number, port = listener.getsockname()[:2]
        bound = ipaddress.ip_address(number)
        if bound.is_unspecified:
            own = "[::1]" if bound.version == 6 else network.LOOPBACK
            shared = network.home_addresses() if bound.version == 4 else []
            settings.ALLOWED_HOSTS += [*shared, *network.own_names()]
        else:
            own = network.in_url(host)
            shared = [] if bound.is_loopback else [own]
            settings.ALLOWED_HOSTS += [own, network.in_url(number)]

        address = settings.SITE_URL or f"http://{own}:{port}"
        self.stdout.write(f"Mano a Mano is at {address}/")
        if settings.SITE_URL:
            self.stdout.write(f"It listens on {network.in_url(number)}:{port}.")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}")
        settings.ONE_LOOPBACK_NAME = not settings.SITE_URL and own == network.LOOPBACK
        found = [f"http://{each}:{port}" for each in shared]
        players = [settings.SITE_URL] if settings.SITE_URL else addresses.familiar_first(found)
        if not bound.is_loopback and not address.startswith("https:"):
            self.invite_players(players)
        self.stdout.flush()
        self.warn(addresses.note(address, players))
        return address

    def invite_players(self, found: list[str]) -> None:
        if found:
            # So that an invitation made on this machine works on a player's phone.
            settings.SITE_URL = found[0]
            links = " or ".join(f"{address}/" for address in found)
            self.stdout.write(f"\nPlayers on your network open {links}")
            code = io.StringIO()
            segno.make_qr(f"{found[0]}/").terminal(code, compact=True)
            self.stdout.write(code.getvalue())
        else:
            self.stdout.write("\nNo network address was found. Connect, and start again.")
        self.stdout.flush()
        self.warn([UNENCRYPTED])
