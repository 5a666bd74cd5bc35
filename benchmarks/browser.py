"""In Chromium: from a key press to the repainted sheet, and the weight of a first load."""

from collections.abc import Callable, Iterator
from itertools import cycle

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.measuring import Measurement, in_turns, ratio
from benchmarks.samples import sample_game
from benchmarks.server import serving
from scripts import chromium

ROUNDS = 50
MOST_KB = 120
REST_MS = 150  # between key presses, as in brisk typing

# A task posted from a frame's callback runs once that frame has been painted.
WATCH = """(output) => {
  window.repainted = new Promise((resolve) => {
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), { once: true });
    new MutationObserver((_, observer) => {
      observer.disconnect();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve((performance.now() - pressed) / 1000);
      requestAnimationFrame(() => port2.postMessage(null));
    }).observe(document.querySelector(output), { childList: true, subtree: true });
  });
}"""


def key_presses(page: Page, field: str, output: str) -> Callable[[], float]:
    digits = cycle("234")

    def press() -> float:
        page.locator(field).select_text()
        page.wait_for_timeout(REST_MS)
        page.evaluate(WATCH, output)
        page.keyboard.press(next(digits))
        return float(page.evaluate("repainted"))

    return press


def first_load(browser: Browser, url: str, cookies: dict[str, str]) -> tuple[Page, int]:
    """A page in a browser with an empty cache, and the bytes received for it, with headers."""
    context = browser.new_context(viewport={"width": 1280, "height": 900})
    for name, value in cookies.items():
        context.add_cookies([{"name": name, "value": value, "domain": "127.0.0.1", "path": "/"}])
    page = context.new_page()
    sizes: list[int] = []
    network = context.new_cdp_session(page)
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.send("Network.enable")
    page.goto(url, wait_until="networkidle")
    network.detach()
    return page, sum(sizes)


def measure() -> Iterator[Measurement]:
    usual = sample_game()
    cookies = usual.player.cookies
    with serving() as server, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        if not browser:
            yield Measurement("In Chromium", chromium.REMEDY, met=False)
            return
        builder, size = first_load(
            browser, server.url + usual.character.get_absolute_url(), cookies
        )
        bare, _ = first_load(browser, f"{server.url}/bare/", cookies)
        seconds, base = in_turns(
            key_presses(builder, f"[data-field='{usual.level}']", "#o-bar-points"),
            key_presses(bare, "#typed", "#echo"),
            rounds=ROUNDS,
        )
        browser.close()
    yield ratio("Key press to repainted sheet", seconds, "bare htmx", base, most=3)
    yield Measurement(
        "The builder’s first load, on the wire",
        f"{size / 1000:.1f} kB",
        target=f"at most {MOST_KB} kB",
        met=size <= MOST_KB * 1000,
    )
