"""Download everything: an archive of game files, which the upload page reads one at a time."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.exchange import gathering
from characters.exchange.splitting import Written, edition_file, readable_files
from characters.models import Game, User
from characters.operations.volumes import editions_of, volumes_of
from characters.web.downloads import attachment, safe_name
from characters.web.forms import whole_number
from characters.web.heavy import heavy
from characters.web.visitors import author
from characters.workers import pool, progress
from rules.names import name_key

FOLDER = "Mano a Mano"
NAME_BYTES = 150  # File systems take 255, and a name may yet get an ending.
IS_ARCHIVE = (
    "This is the archive from Download everything. Unzip it, and upload the .json files in it "
    "one at a time. Its “Read me” says what each holds."
)


def is_archive(data: bytes) -> bool:
    """By the name of its first member, since an upload that is too large is cut short."""
    return data.startswith(b"PK") and data.startswith(f"{FOLDER}/".encode(), 30)


@require_safe
@never_cache
@login_required
@heavy
def download(request: HttpRequest) -> HttpResponse:
    return archive_for(request, author(request))


def archive_for(request: HttpRequest, person: User) -> HttpResponse:
    """For a heavy view. `volumes_of` bounds its work."""
    volumes = volumes_of(person)
    part = whole_number(request.GET.get("part", "1"))
    if not 1 <= part <= len(volumes):
        raise Http404
    data = _zipped(person, volumes[part - 1], {"part": part, "parts": len(volumes)})
    of_parts = f", part {part} of {len(volumes)}" if len(volumes) > 1 else ""
    name = f"{FOLDER}, {person}, {timezone.localdate()}{of_parts}"
    return attachment(data, name, "zip", "application/zip")


def _zipped(person: User, games: list[Game], about: dict[str, Any]) -> bytes:
    file, taken, listed = BytesIO(), set[str](), []
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for game in progress.counted("Gathering your games", games):
            for folder, written in _files(game, person):
                path = _free_path(folder, written, taken)
                archive.writestr(f"{FOLDER}/{path}", written.data)
                listed.append((path, written.beyond_limits))
        context = about | {"person": person, "files": sorted(listed)}
        archive.writestr(f"{FOLDER}/Read me.txt", render_to_string("exchange/read_me.txt", context))
    return file.getvalue()


def _files(game: Game, person: User) -> Iterator[tuple[str, Written]]:
    if Game.objects.visible_to(person).contains(game):
        for each in pool.run(readable_files, gathering.game_file(game, person)):
            yield "Games", each
        if trash := gathering.trash_file(game, person):
            yield from (("Trash", each) for each in pool.run(readable_files, trash))
    for edition in editions_of(person).filter(publication__game=game):
        yield "Editions", pool.run(edition_file, bytes(edition.file))


def _free_path(folder: str, written: Written, taken: set[str]) -> str:
    """Some file systems take Wren and wren for one name."""
    stem = safe_name(written.name.encode()[:NAME_BYTES].decode(errors="ignore"))
    warning = " (too large to upload)" if written.beyond_limits else ""
    path, number = f"{folder}/{stem}{written.part}{warning}.json", 1
    while name_key(path) in taken:
        number += 1
        path = f"{folder}/{stem} ({number}){written.part}{warning}.json"
    taken.add(name_key(path))
    return path
