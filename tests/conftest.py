import gc
import os

import hypothesis
import pytest
from django.db import connections
from playwright.sync_api import sync_playwright

from scripts import chromium

pytest_plugins = ["tests.fixtures", "tests.holders", "tests.hosting.fixtures"]

hypothesis.settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    suppress_health_check=[hypothesis.HealthCheck.too_slow],
)
hypothesis.settings.load_profile("quick")


def pytest_xdist_auto_num_workers():
    # One more than there are cores, since a browser test spends much of its time waiting.
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that commits with no browser is one of locks or threads, so PostgreSQL repeats it."""
    for item in items:
        mark = item.get_closest_marker("django_db")
        asks_by_mark = mark and mark.kwargs.get("transaction")
        commits = asks_by_mark or "transactional_db" in item.fixturenames
        if commits and "browser" not in item.fixturenames:
            item.add_marker("database")


def pytest_collection_finish():
    # What is loaded by now lives to the end, so the garbage collector need not keep visiting it.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def _keep_subprocesses_off_the_real_database():
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("DATABASE_URL", raising=False)
        yield


@pytest.fixture(autouse=True)
def _whole_allowances(monkeypatch):
    """They are kept in the process, and every test's users have the same ids and address."""
    monkeypatch.setattr("characters.web.allowances._paid_off", {})


@pytest.fixture(scope="session")
def browser(django_db_setup):
    """One Chromium for the whole run. Without one a test is skipped, or in CI fails."""
    # Playwright keeps an event loop in this thread. Django takes that for async code, and gives
    # it connections of its own, which must be closed before the test database is dropped.
    connections.close_all()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        if launched := chromium.launch(playwright):
            yield launched
            launched.close()
            connections.close_all()
            return
    (pytest.fail if os.environ.get("CI") else pytest.skip)(chromium.REMEDY)
