import os
import shutil
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.hosting.sites import Site

DATABASE_URL = os.environ.get("DATABASE_URL", "")
ON_POSTGRESQL = DATABASE_URL.startswith("postgres")


@contextmanager
def scratch_database(template="template0", url=DATABASE_URL):
    name = f"mano_test_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def site_in(folder, stack, like=None):
    """A site on the kind of database that the tests run on: empty, or a copy of another."""
    site = Site(folder)
    if like:
        shutil.copytree(like.data, site.data)
    if ON_POSTGRESQL:
        template = urlsplit(like.variables["DATABASE_URL"]).path[1:] if like else "template0"
        site.variables["DATABASE_URL"] = stack.enter_context(scratch_database(template))
    return site


@pytest.fixture(scope="session")
def _started_once(tmp_path_factory):
    with ExitStack() as stack:
        site = site_in(tmp_path_factory.mktemp("site"), stack)
        site.python("from characters.hosting.database import prepare; prepare()")
        yield site


@pytest.fixture(scope="session")
def _backed_up_once(_started_once, tmp_path_factory):
    return _started_once.output("backup", tmp_path_factory.mktemp("backup"))


@pytest.fixture
def backup(tmp_path, _backed_up_once):
    """The path of a backup of `site` as it begins."""
    return Path(shutil.copy(_backed_up_once, tmp_path))


@pytest.fixture
def new_site(tmp_path):
    """A site that has never run."""
    with ExitStack() as stack:
        yield site_in(tmp_path / "new", stack)


@pytest.fixture
def site(tmp_path, _started_once):
    """A site with its tables and the starter game."""
    with ExitStack() as stack:
        yield site_in(tmp_path / "site", stack, like=_started_once)


@pytest.fixture
def sqlite_site(tmp_path):
    """A site that has never run, on SQLite whatever the tests run on."""
    return Site(tmp_path / "sqlite")
