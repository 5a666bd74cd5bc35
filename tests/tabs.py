"""A live page without a browser: it applies replies as the script does."""

import json
import re
from collections import defaultdict
from copy import deepcopy
from html import unescape
from itertools import count
from uuid import uuid4

from lxml import html


class Tab:
    def __init__(self, client, url, **view):
        self.client, self.url, self.name, self.edits = client, url, uuid4().hex[:12], count(1)
        self.view = {f"view-{key}": value for key, value in view.items()}
        response = client.get(url)
        assert response.status_code == 200
        self.page = html.fromstring(response.text)
        (root,) = self.page.xpath("//*[@data-live]")
        self.seen, self.revision = root.get("data-seen"), int(root.get("data-revision"))
        if view:
            self.seen = ""
            self.catch_up()

    def text(self, key):
        """The text of an output."""
        return " ".join(
            self.page.get_element_by_id("o-" + key.replace(".", "-")).text_content().split()
        )

    def value(self, path):
        return self.controls()[path]

    def controls(self):
        return {
            c.get("data-field"): c.get("data-saved") for c in self.page.xpath("//*[@data-field]")
        }

    def outputs(self):
        found = self.page.xpath("//*[starts-with(@id, 'o-')]")
        # An input's text is its value, which `controls` has.
        words = "descendant::text()[not(ancestor::textarea)]"
        return [(each.get("id"), "".join("".join(each.xpath(words)).split())) for each in found]

    def set(self, path, value, **more):
        return self.post(field=path, value=value, **more)

    def step(self, path, direction="up"):
        return self.post(field=path, step=direction)

    def act(self, act, value="", **more):
        return self.post(act=act, value=value, **more)

    def agree(self, told):
        """Says yes to the question that the last press was held with."""
        return self.post(**self.sent | {"sure": told["question"]["key"]})

    def post(self, **values):
        """Returns what the server told: "error", "message", "question" and so on."""
        edit = {"id": f"{self.name}-{next(self.edits)}", "seen": self.seen, "base": self.revision}
        self.sent = edit | values
        self.response = self.client.post(self.url, edit | self.view | values)
        assert self.response.status_code == 200
        return self._apply(self.response.text)

    def catch_up(self):
        response = self.client.get(self.url, {"seen": self.seen} | self.view)
        return self._apply(response.text) if response.status_code == 200 else None

    def _apply(self, reply):
        *swaps, _ = html.fragments_fromstring(reply)
        state = json.loads(unescape(reply.rpartition("<data>")[2].removesuffix("</data>")))
        by_id = _index(self.page, "id")
        for swap in swaps:
            targets = by_id[swap.get("id")]
            assert targets, f"{swap.get('id')} is not on the page"
            for target in targets:
                _swap(target, swap, by_id)
        for key, order in state["rows"].items():
            (rows,) = by_id[key]
            first = {row.get("data-row"): row for row in reversed(rows)}
            rows[:] = [first[row] for row in order.split()]
        controls = _index(self.page, "data-field")
        unopened = re.findall(r"fragment=([\w.]+)&", " ".join(self.page.xpath("//@hx-get")))
        for path, text in state["values"].items():
            if controls[path]:
                (control,) = controls[path]
                control.set("data-saved", text)
            elif not self.page.xpath("//select[@data-view='equipment']"):  # or on another part
                assert path.rpartition(".")[0] in unopened, f"{path} is not on the page"
        self.seen, self.revision = state["seen"], state["revision"]
        return state

    def assert_fresh(self):
        """The page, after whatever edits, is what a new load would show."""
        fresh = Tab(self.client, self.url, **{key[5:]: value for key, value in self.view.items()})
        assert self.outputs() == fresh.outputs()
        assert self.controls() == fresh.controls()


def _index(page, attribute):
    found = defaultdict(list)
    for element in page.xpath(f"//*[@{attribute}]"):
        found[element.get(attribute)].append(element)
    return found


def _swap(target, swap, by_id):
    """Keeps `by_id` true, since indexing the whole page after each swap is slow."""
    for element in target.xpath(".//*[@id]"):
        by_id[element.get("id")].remove(element)
    if swap.get("hx-swap-oob") == "innerHTML":
        target[:], target.text = [], swap.text
    target.extend(map(deepcopy, swap))
    for element in target.xpath(".//*[@id]"):
        by_id[element.get("id")].append(element)
