"""A short text that stands for a long one: a file, or all that a page showed."""

from hashlib import blake2b


def digest_of(value: object) -> str:
    """Anything but bytes counts as it prints, so it must print alike in every process."""
    data = value if isinstance(value, bytes) else ascii(value).encode()
    return blake2b(data, digest_size=16).hexdigest()
