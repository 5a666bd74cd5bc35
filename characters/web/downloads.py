import re

from django.http import HttpResponse
from django.utils.http import content_disposition_header

JSON = "application/json"
_UNSAFE_IN_FILENAME = re.compile(r'[\\/:*?"<>|%\x00-\x1f\u202a-\u202e\u2066-\u2069]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)  # to Windows


def safe_name(name: str) -> str:
    """As much of a user's `name` as every file system takes."""
    name = " ".join(_UNSAFE_IN_FILENAME.sub(" ", name).split()).strip(" .") or "download"
    return f"_{name}" if _DEVICE.match(name) else name


def attachment(data: bytes | str, name: str, extension: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{safe_name(name)}.{extension}")
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})
