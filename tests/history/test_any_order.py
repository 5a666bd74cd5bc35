"""Two people edit, undo, redo, restore, retry and rename in any order, beside a simple model."""

from dataclasses import dataclass, field
from itertools import count

from django.db import transaction
from django.urls import reverse
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from characters.models import Ability, Character, Template, Weapon
from characters.storage.drafts import draft_of
from characters.storage.record import amend
from characters.storage.snapshots import snapshot_of
from rules.character import Waiver
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.tabs import Tab

AMOUNTS = ("earned", "lasting")
MOVES = ["earn", "hurt", "write", "write", "undo", "undo", "redo", "restore", "retry", "rename"]
moves = st.lists(
    st.tuples(st.integers(0, 1), st.sampled_from(MOVES), st.integers(1, 60)),
    min_size=25,
    max_size=25,
)


@dataclass
class Author:
    """The model: each has a share of every amount, which only they can change."""

    tab: Tab
    play: Tab
    share: tuple = (0, 0)
    shares: dict = field(default_factory=lambda: {0: (0, 0)})  # by revision
    stacks: dict = field(default_factory=lambda: {"undo": [], "redo": []})
    sent: list = field(default_factory=list)

    def send(self, tab, **values):
        """From a page that is up to date. `test_late_delivery` has those that are not."""
        tab.catch_up()
        edit = {"id": f"{tab.name}-{next(tab.edits)}", "base": tab.revision} | values
        self.sent.append((tab, edit))
        return tab.post(**edit)


class Table:
    def __init__(self, table):
        self.master, self.words = table.master, (f"Word {n}" for n in count())
        self.character = CharacterFactory(
            game=table.game,
            owner=table.owner,
            abilities={"Running": 9},
            lost={"Weapon Hands": 1},
            inventory=[("Sword", "primary")],
            waivers=(Waiver(problem="level_limit", about="Running", note="Hare-born"),),
        )
        urls = self.character.get_absolute_url(), reverse("play:character", args=[self.pk])
        clients = map(client_for, (table.owner, table.master))
        self.authors = [Author(*(Tab(client, url) for url in urls)) for client in clients]
        human = Template.objects.get(game=table.game, name="Human")
        hands = human.natural_weapons.get(name="Weapon Hands").number
        self.names = [
            (human, f"natural_weapons.{hands}.name"),
            (human, "name"),
            (Ability.objects.get(game=table.game, name="Running"), "name"),
            (Weapon.objects.get(game=table.game, name="Sword"), "name"),
        ]
        self.writer = None  # whose word the age is

    @property
    def pk(self):
        return self.character.pk

    def stored(self):
        return Character.objects.get(pk=self.pk)

    def numbers(self):
        figures = snapshot_of(draft_of(self.stored()))["figures"]
        return {key: value for key, (_, value) in figures.items()}

    def move(self, me, move, n):
        before, share, writer = self.stored(), me.share, self.writer
        if move == "retry":
            for tab, edit in me.sent[-n % 4 - 1 :]:
                tab.post(**edit)
            assert self.stored().revision == before.revision
        elif move == "rename":
            numbers, (entry, path) = self.numbers(), self.names[n % len(self.names)]
            amend(entry, self.master, {path: next(self.words)})
            assert self.numbers() == numbers
        elif move in me.stacks:
            self.go_back(me, move, before)
        else:
            self.edit(me, move, n, before)
            if (me.share, self.stored().age) != (share, before.age):
                me.stacks["undo"].append((share, writer))
                me.stacks["redo"].clear()
        now = self.stored()
        shares = [each.share for each in self.authors]
        assert [getattr(now, name) for name in AMOUNTS] == list(map(sum, zip(*shares, strict=True)))
        for each in self.authors:
            each.shares[now.revision] = each.share

    def edit(self, me, move, n, before):
        earned, lasting = me.share
        if move == "earn":
            me.send(me.tab, act="earn", amount=n, reason="A deed")
            me.share = earned + n, lasting
        elif move == "hurt":
            me.send(me.play, act="wound", value="take lasting", amount=n)
            me.share = earned, lasting + n
        elif move == "write":
            me.send(me.tab, field="age", value=next(self.words))
        else:
            revision = n % (before.revision + 1)
            me.send(me.tab, act="restore", value=revision)
            me.share = me.shares[revision]
        if self.stored().age != before.age:
            self.writer = me

    def go_back(self, me, act, before):
        told, stack = me.send(me.tab, act=act), me.stacks[act]
        assert ("error" in told) == (not stack)
        if not stack:
            return
        (share, writer), now = stack.pop(), (me.share, self.writer)
        me.share, rewritten = share, self.stored().age != before.age
        if rewritten:
            # An undo only rewrites one's own word. A redo only rewrites what the undo left.
            assert self.writer is me or act == "redo"
            self.writer = writer
        if rewritten or share != now[0]:
            me.stacks["redo" if act == "undo" else "undo"].append(now)


@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(moves=moves)
def test_nobodys_change_is_lost_to_anothers_undo_and_a_rename_changes_no_number(table, moves):
    with transaction.atomic():
        played = Table(table)
        for who, move, n in moves:
            played.move(played.authors[who], move, n)
        for author in played.authors:
            author.tab.catch_up()
            author.tab.assert_fresh()
        transaction.set_rollback(True)
