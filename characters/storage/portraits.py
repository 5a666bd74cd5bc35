"""The pictures of characters and templates, and games' covers.

A document holds a picture's id, and a frozen input an address that stands for it, so that no
catalogue or sheet carries an image. The copier takes that address as it takes a `data:` one.
Whatever leaves the site goes through `with_images` first.
"""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from characters.models import Character, Game, Portrait, Template
from characters.storage.batch import Batch, give_ids
from characters.workers import pool, progress
from characters.workers.portraits import (
    COVER_SIDE,
    SIDE,
    Clean,
    clean_portrait,
    from_data_address,
    to_data_address,
)
from rules import character, game, template
from rules.campaign import Cover
from rules.spelling import Refused

P = TypeVar("P", bound=character.Character | template.Template | Cover)
Pictured = Character | Template | Game
_STORED = "stored:"


def stored_address(pk: int) -> str:
    return f"{_STORED}{pk}"


def _stored_id(address: str | None) -> int | None:
    return int(address.removeprefix(_STORED)) if address and address.startswith(_STORED) else None


def _showing(part: P, image: bytes | None) -> P:
    changed: Any = part  # mypy cannot follow `replace` through a union
    return replace(changed, portrait=Clean(to_data_address(image)) if image else None)  # type: ignore[no-any-return]


def _stored_images(parts: list[P]) -> dict[int | None, bytes]:
    ids = {_stored_id(each.portrait) for each in parts} - {None}
    return {pk: bytes(each.image) for pk, each in Portrait.objects.in_bulk(ids).items()}


def with_images(parts: Iterable[P]) -> tuple[P, ...]:
    """With each stored picture as a `data:` address."""
    images = _stored_images(parts := list(parts))
    return tuple(
        _showing(each, images.get(pk)) if (pk := _stored_id(each.portrait)) else each
        for each in parts
    )


def illustrated(file: game.Game) -> game.Game:
    """A game whose cover and templates have their images."""
    [covered] = with_images([file])
    return replace(covered, templates=with_images(file.templates))


def side_for(subject: Pictured | P) -> int:
    """The most pixels that its picture keeps each way."""
    return COVER_SIDE if isinstance(subject, Game | Cover) else SIDE


def _clean(part: P) -> bytes:
    try:
        data = from_data_address(part.portrait or "")
        if isinstance(part.portrait, Clean):
            return data
        return pool.run(clean_portrait, data, side_for(part))
    except Refused as refusal:
        raise Refused(f"The portrait of {part.name}: {refusal}") from None


def _needs_cleaning(address: str | None) -> bool:
    return bool(address) and not (isinstance(address, Clean) or _stored_id(address))


def cleaned(parts: Iterable[P]) -> tuple[P, ...]:
    """With a file's pictures as they will be stored. It is slow, so do it before taking a lock."""
    return tuple(
        _showing(each, _clean(each)) if _needs_cleaning(each.portrait) else each
        for each in progress.counted("Shrinking the portraits", list(parts))
    )


def cleaned_game(file: game.Game, *, already: bool = False) -> game.Game:
    """With all its pictures `cleaned`. If they are `already`, it only marks them so."""

    def clean(parts: Iterable[P]) -> tuple[P, ...]:
        if not already:
            return cleaned(parts)
        return tuple(_showing(p, from_data_address(p.portrait)) if p.portrait else p for p in parts)

    [covered] = clean([file])
    return replace(covered, templates=clean(file.templates), characters=clean(file.characters))


def portrait_for(subject: Pictured, image: bytes) -> int:
    """The id to give the subject, so that it shows this image."""
    return _had(subject, image) or subject.portraits.create(image=image).pk


def _had(subject: Pictured, image: bytes) -> int | None:
    """A picture that it had before is used again, or each undo and retake would store another."""
    had = list(subject.portraits.filter(image=image).values_list("pk", flat=True))
    return subject.portrait_id if subject.portrait_id in had else next(iter(had), None)


def portrait_after(batch: Batch, subject: Pictured, new: P) -> int | None:
    """The id that a subject has once it shows the picture of `new`."""
    if not new.portrait or _stored_id(new.portrait) == (subject.portrait_id or 0):
        return _stored_id(new.portrait)
    image = _clean(with_images([new])[0])
    if had := _had(subject, image):
        return had
    made = Portrait(image=image, **{str(subject._meta.model_name): subject})
    give_ids([made])
    batch.insert(Portrait, [made])
    return made.pk


def copy_portraits(batch: Batch, made: Iterable[Pictured], parts: Iterable[P]) -> None:
    """Gives new subjects pictures of their own."""
    pairs = [(each, part) for each, part in zip(made, parts, strict=True) if part.portrait]
    images = _stored_images([part for _, part in pairs])
    portraits = [
        Portrait(
            image=images.get(_stored_id(part.portrait)) or _clean(part),
            **{str(each._meta.model_name): each},
        )
        for each, part in pairs
    ]
    give_ids(portraits)
    batch.insert(Portrait, portraits)
    for (each, _), portrait in zip(pairs, portraits, strict=True):
        each.portrait_id = portrait.pk
