"""Texts that a release stored lose no character to Markdown."""

import gzip
import sqlite3
from contextlib import closing

from tests.hosting.sites import ROOT

RELEASED = ROOT / "tests" / "released" / "1.0.0-encounters" / "mano.sqlite3.gz"

MARKED, PLAIN = "# of carts: *4*", "2*3*4 <b> [Bob]: hello\n5. five"


def test_only_a_text_that_would_lose_a_character_is_kept_as_typed(sqlite_site):
    sqlite_site.data.mkdir()
    path = sqlite_site.data / "mano.sqlite3"
    path.write_bytes(gzip.decompress(RELEASED.read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        for table, which in (("game", "starter"), ("note", "shared")):
            texts = f"CASE WHEN {which} THEN ? ELSE ? END"
            database.execute(
                f"UPDATE characters_{table} SET description = {texts}", (PLAIN, MARKED)
            )
    sqlite_site.output("migrate")
    with closing(sqlite3.connect(path)) as database:
        for table in ("game", "note WHERE character_id IS NULL"):
            found = database.execute(f"SELECT description, as_typed FROM characters_{table}")
            assert set(found) == {(MARKED, True), (PLAIN, False)}
        journals = "SELECT as_typed FROM characters_note WHERE character_id IS NOT NULL"
        assert set(database.execute(journals)) == {(False,)}
