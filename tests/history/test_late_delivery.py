"""Two people press on two devices each, and any press may arrive after any others."""

from collections import deque
from copy import copy
from itertools import count
from urllib.parse import urlencode

from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from characters.models import Step, Transfer
from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.holders import goods, now
from tests.play.encounters.seats import MISS, Ambush

TEXTS = ("age", "notes")
PRESSES = ["write", "write", "give", "pay", "back", "undo", "undo", "redo", "restore", "shoot"]
MOVES = [*PRESSES, *["arrive"] * 8, "again", "look", "unshoot"]
moves = st.lists(
    st.tuples(st.integers(0, 3), st.sampled_from(MOVES), st.integers(0, 59)),
    min_size=40,
    max_size=40,
)


class Device:
    """It has Wren's builder open. What it shows changes only when it hears from the server."""

    def __init__(self, name, user, wren):
        self.name, self.client, self.wren = name, client_for(user), wren
        self.numbers = count(1)
        self.waiting = deque()
        self.arrived = []
        self.own = {name: set() for name in TEXTS}  # what its own presses left in each field
        self.look()

    def look(self):
        self.shown = now(self.wren)

    def press(self, url, **values):
        edit = {"id": f"{self.name}-{next(self.numbers)}", "base": self.shown.subject.revision}
        self.waiting.append((url, edit | values, self.shown.frozen))

    def send(self, url, edit):
        return self.client.post(url, {"edit": urlencode(edit)}).json()


class Table:
    def __init__(self, table):
        amend(table.character, None, {"trashed": True})
        kit = [("Short Bow", "primary"), ("Arrow", "carried", 6), ("Ration", "carried", 3)]
        self.wren = table.character = CharacterFactory(
            game=table.game, owner=table.owner, inventory=kit, coins=9
        )
        self.ambush = Ambush(table)
        self.ambush.start()
        self.bo = CharacterFactory(game=table.game, owner=table.fellow, name="Bo")
        people = [table.owner, table.master] * 2
        self.devices = [Device(f"device{n}", each, self.wren) for n, each in enumerate(people)]
        self.words = (f"Word {n}" for n in count())
        self.shot = self.ambush.master.open("Wren").button("Short Bow, draw and shoot").get("value")
        self.total = self.counted()

    def shots(self):
        return Step.objects.filter(undone=False, label__contains="Short Bow")

    def counted(self):
        held = goods(self.wren, self.bo)
        return held | {"Arrow": held.get("Arrow", 0) + self.shots().count()}

    def press(self, device, move, n):
        rows = [row.number for row in device.shown.frozen.inventory] or [0]
        transfers = [*Transfer.objects.order_by("pk").values_list("pk", flat=True)] or [0]
        gift = {"act": "give", "to": self.bo.handle}
        if move == "shoot":  # A player cannot overrule, and so may be refused.
            target = self.ambush.master.key("Thug 1")
            values = {"act": "do", "value": self.shot, "target": target, "overrule": "yes"}
            return device.press(self.ambush.master.url, **values, **MISS)
        values = {
            "write": {"field": TEXTS[n % 2], "value": next(self.words)},
            "give": gift | {"what": rows[n % len(rows)], "amount": n % 4 or ""},
            "pay": gift | {"what": "coins", "amount": 1 + n % 5},
            "back": {"act": "hand_back", "value": transfers[n % len(transfers)]},
            "restore": {"act": "restore", "value": n % (device.shown.subject.revision + 1)},
        }.get(move, {"act": move})
        return device.press(self.wren.get_absolute_url(), **values)

    def arrive(self, device):
        """A press that is held is left, as its author may choose."""
        url, edit, seen = device.waiting.popleft()
        before = now(self.wren)
        if "question" in device.send(url, edit):
            assert now(self.wren).doc == before.doc
            return
        device.arrived.append((url, edit))
        device.look()
        for name in TEXTS:
            was, after = getattr(before.frozen, name), getattr(device.shown.frozen, name)
            if after != was:
                assert was in {getattr(seen, name), *device.own[name]}
                device.own[name].add(after)

    def move(self, device, move, n):
        if move in PRESSES:
            self.press(device, move, n)
            return
        if move == "arrive" and device.waiting:
            self.arrive(device)
        elif move == "again" and device.arrived:
            revision = now(self.wren).subject.revision
            device.send(*device.arrived[n % len(device.arrived)])
            assert now(self.wren).subject.revision == revision
        elif move == "look":
            device.look()
        elif move == "unshoot" and self.shots():
            told = self.ambush.master.undo()["message"]
            self.total["Arrow"] -= "stays as it is" in told  # as when the quiver was given away
        assert self.counted() == {"Arrow": 0} | self.total


def _in_turn(*presses):
    return [step for who, move, n in presses for step in ((who, move, n), (who, "arrive", 0))]


@settings(max_examples=5, suppress_health_check=list(HealthCheck))
@given(moves=moves)
@example(moves=_in_turn((0, "write", 1), (2, "write", 1)))
@example(moves=_in_turn((0, "write", 0), (2, "write", 1), (0, "undo", 0)))
@example(moves=_in_turn((1, "shoot", 0), (1, "restore", 0), (1, "unshoot", 0), (1, "undo", 0)))
def test_no_press_changes_what_its_author_had_not_seen_and_goods_are_conserved(table, moves):
    with transaction.atomic():
        played = Table(copy(table))
        for who, move, n in moves:
            played.move(played.devices[who], move, n)
        for device in played.devices:
            while device.waiting:
                played.move(device, "arrive", 0)
        transaction.set_rollback(True)
