import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

JSON = "application/json"
_UNSAFE_IN_FILENAME = re.compile(r'[\\/:*?"<>|%\x00-\x1f\u202a-\u202e\u2066-\u2069]')


def attachment(data: bytes | str, name: str, extension: str, content_type: str) -> HttpResponse:
    """A download, under as much of a user's `name` as every file system takes."""
    filename = " ".join(_UNSAFE_IN_FILENAME.sub(" ", name).split()).strip(" .") or "download"
    disposition = content_disposition_header(True, f"{filename}.{extension}")
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})
