from random import Random
from types import SimpleNamespace

import pytest

from characters.builder import suggestions


@pytest.fixture(autouse=True)
def seeded_suggestions(monkeypatch):
    monkeypatch.setattr(suggestions, "secrets", SimpleNamespace(randbits=Random(0).getrandbits))
