"""Finding and launching a Chromium, for the browser tests and the benchmarks."""

import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

# The headless shell comes first, since it opens a page with far less work.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
REMEDY = (
    "No Chromium was found. Install it (on Debian: apt-get install chromium), "
    f"or run: {sys.executable} -m playwright install chromium"
)
# A name that is not localhost, and so no secure context, as on a home network.
HOME_NETWORK_NAME = "mano.test"


def find(playwright: Playwright) -> str | None:
    names = (*PROGRAMS, playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright) -> Browser | None:
    if not (path := find(playwright)):
        return None
    flags = [f"--host-resolver-rules=MAP {HOME_NETWORK_NAME} 127.0.0.1", "--no-proxy-server"]
    return playwright.chromium.launch(executable_path=Path(path), args=flags)


if __name__ == "__main__":
    with sync_playwright() as playwright:
        if not find(playwright):
            subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"])
        sys.exit(0 if find(playwright) else REMEDY)
