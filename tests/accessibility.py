"""What axe finds wrong with a page, and whether it is wider than its window."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
EVERY_RULE = {}  # axe's best practices too
AXE = Axe().axe_script
AUDIT = Path(__file__).with_suffix(".js").read_text("utf-8")


def faults(page, rules=WCAG, within=":root"):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    return [(page.url, *each) for each in page.evaluate(AUDIT, [within, rules])] + overflow(page)


def overflow(page):
    wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(page.url, "wider than the window")] if wide else []
