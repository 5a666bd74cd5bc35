"""What a browser holds."""

import time

SHELF = "async () => (await (await caches.match('/offline/shelf'))?.json())?.characters ?? []"
EVERYTHING = """async () => {
    let text = JSON.stringify(localStorage);
    for (const name of await caches.keys()) {
        for (const response of await (await caches.open(name)).matchAll()) {
            text += await response.text();
        }
    }
    return text;
}"""


def until(page, holds):
    """The worker does its work after the page has loaded."""
    deadline = time.monotonic() + 30
    while not holds():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def versions(page):
    """Of the characters that are kept, by name."""
    return {each["name"]: each["version"] for each in page.evaluate(SHELF) if "at" in each}


def keeps(page, *names):
    until(page, lambda: set(versions(page)) == set(names))


def forgets(page, *words):
    until(page, lambda: not any(word in page.evaluate(EVERYTHING) for word in words))
