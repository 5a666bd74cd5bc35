"""A command that stores shows no preview, so it never assumes an encoding."""

from django.core.management.base import CommandError, CommandParser

from rules.gamefile.text import USUAL_ENCODING

UNICODE = "UTF-8"  # A byte-order mark is believed whatever is named.


def add_encoding_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--encoding", metavar="NAME", help="of text that is not UTF-8 and has no byte-order mark"
    )


def not_unicode(data: bytes) -> CommandError:
    if b"\0" in data:
        return CommandError(
            "The file is not text, or is UTF-16 without its byte-order mark. Save it as UTF-8, "
            "or name its encoding, as in --encoding UTF-16LE."
        )
    return CommandError(
        f"{_first_unreadable(data)} Nothing was imported. Save the file as UTF-8, or name its "
        f"encoding, as in --encoding {USUAL_ENCODING} or --encoding Windows-1251."
    )


def _first_unreadable(data: bytes) -> str:
    for number, line in enumerate(data.splitlines(), 1):
        try:
            line.decode()
        except UnicodeDecodeError as error:
            around = line[max(0, error.start - 40) : error.start + 40]
            read = around.decode(USUAL_ENCODING, "replace").expandtabs(1)
            words = "".join(filter(str.isprintable, read))
            return f"Line {number} is not Unicode. As {USUAL_ENCODING}, it would read “{words}”."
    return "The file is not Unicode."
