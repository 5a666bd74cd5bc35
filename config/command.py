"""The installed `mano` command, and what it shares with manage.py."""

import os
import sqlite3
import sys
from importlib.metadata import version

import django
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

# These need no database, or see to it themselves.
SELF_SUFFICIENT = {
    "start": "serve the app and open it in a browser (the default)",
    "sheet": "print a game file's sheets as JSON, or one character's as a PDF",
    "odds": "print the exact odds of one attack",
    "forecast": "print how a fight is likely to go",
    "check_game": "print the flaws of a game file's setting",
    "backup": "copy everything stored into one file",
    "restore": "replace everything stored with a backup",
}
ON_STORED_DATA = {
    "import_game": "store a game file as a new game",
    "export_game": "print a stored game as a game file",
    "import_equipment": "add or update equipment from a spreadsheet",
    "export_equipment": "print equipment as a spreadsheet",
    "let_in": "print a link that lets a locked-out visitor back in",
    "clear_visitors": "remove what long-gone visitors left behind",
    "createsuperuser": "make an admin",
    "changepassword": "set a user's password",
}


def manage(argv: list[str], *, prepared: bool = False) -> None:
    """Run a management command, after bringing the database up to date if `prepared`."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    try:
        if prepared:
            django.setup()
            from characters.hosting.database import prepare

            prepare()
        execute_from_command_line(argv)
    except CommandError as error:
        sys.exit(str(error))
    except (DatabaseError, sqlite3.Error) as error:
        if "--traceback" in argv:
            raise
        from characters.hosting.database import trouble

        sys.exit(trouble(error))


def usage() -> str:
    rows = [f"  {name:18}{job}" for name, job in (SELF_SUFFICIENT | ON_STORED_DATA).items()]
    return "\n".join(
        ["usage: mano [COMMAND] [OPTIONS]", "", *rows, "", "mano COMMAND --help tells more."]
    )


def mano() -> None:
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"], ["help"]):
        print(usage())
    elif arguments == ["--version"]:
        print(version("mano-a-mano"))
    else:
        if not arguments or arguments[0].startswith("-"):
            arguments.insert(0, "start")
        asks_help = {"-h", "--help"} & {*arguments}
        manage(["mano", *arguments], prepared=arguments[0] in ON_STORED_DATA and not asks_help)
