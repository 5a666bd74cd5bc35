"""The oldest browsers that the README names can use every page.

The versions here are from MDN's browser-compat-data.
"""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

TOO_NEW = {
    "light-dark() needs Chrome 123": r"light-dark\(",
    "before Safari 17.4, content with a slash needs a plain one first": (
        r'(?<!"; )content: "[^"]*" /'
    ),
    "before Chrome 131, ::details-content voids its whole rule, so it goes under @supports": (
        r"(?m)^[^@ ].*::details-content"
    ),
    "before Chrome 120, mask needs -webkit-mask first": r"(?m)^(?!.*-webkit-mask).* mask:",
    "Safari needs -webkit-user-select": r"(?m)^(?!.*-webkit-user-select).* user-select:",
    "before Safari 26.2, text-decoration takes no style or colour": (
        r"text-decoration: [\w-]+ [^;]+;"
    ),
}


@pytest.mark.parametrize("reason", TOO_NEW)
def test_no_style_hangs_on_a_newer_browser(reason):
    sheets = list((settings.BASE_DIR / "static").rglob("*.css"))
    assert sheets
    assert [each.name for each in sheets if re.search(TOO_NEW[reason], each.read_text())] == []


def test_a_figure_is_explained_where_hiding_a_hidden_popover_throws(table, visit):
    page = visit(table.character.get_absolute_url(), table.owner)
    page.evaluate("""() => {
        const hide = HTMLElement.prototype.hidePopover;
        HTMLElement.prototype.hidePopover = function () {
            if (!this.matches(":popover-open")) throw new DOMException("", "InvalidStateError");
            hide.call(this);
        };
    }""")
    page.locator("#o-power").click()
    expect(page.get_by_role("dialog", name="What it means")).to_contain_text("Power")
