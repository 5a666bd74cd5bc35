"""An encounter's page, pressed by the words on its buttons.

Wren and Thug are plain humans with swords: health 3, 2 actions, attack +4, defense 5, damage 10.
"""

from characters.models import Character, Combatant, Encounter, Game, Step
from characters.operations.encounters import prepare
from characters.storage.fights import StoredFight
from tests.factories import CharacterFactory
from tests.fixtures import client_for
from tests.holders import now
from tests.tabs import Tab

FISTS = "Unarmed Strikes, Weapon Hands"
HIT, MISS = {"die": "6", "their_die": "1"}, {"die": "1", "their_die": "6"}


class Seat(Tab):
    def __init__(self, encounter, user, url=None):
        super().__init__(client_for(user), url or encounter.get_absolute_url())
        self.encounter = encounter

    def key(self, name):
        fight = StoredFight(Encounter.objects.get(pk=self.encounter.pk)).fight
        return next(one.key for one in fight.order if one.name == name)

    def button(self, words):
        self.catch_up()
        for each in self.page.xpath("//button[@value or @data-act]"):
            names = each.get("aria-label"), each.xpath("string(span[1])"), *each.xpath("text()")
            if words in (name.strip() for name in names if name):
                return each
        raise AssertionError(f"There is no button for {words}.")

    def press(self, words, target=None, **more):
        button = self.button(words)
        more |= {"target": self.key(target)} if target else {}
        return self.act(button.get("data-act", "do"), button.get("value", ""), **more)

    def on(self, who, act, rest="", **more):
        return self.act(act, f"{self.key(who)} {rest}".strip(), **more)

    def open(self, name):
        self.view, self.seen = {"view-who": self.key(name)}, ""
        return self

    def undo(self):
        self.catch_up()
        return self.act("back", self.page.get_element_by_id("back").get("value"))

    def row(self, name):
        self.catch_up()
        rows = (" ".join(row.text_content().split()) for row in self.page.find_class("entrant"))
        return next(row for row in rows if row.startswith(name))

    def names(self):
        self.catch_up()
        return self.page.xpath("//*[@class='who']/*[1]/text()")


class Ambush:
    def __init__(self, table, kit=(("Sword", "primary"),)):
        self.table, self.wren = table, table.character
        self.thug = CharacterFactory(
            game=table.game, owner=table.master, name="Thug", npc=True, inventory=kit, coins=3
        )
        self.encounter = prepare(table.game, "The ford", table.master)
        self.master = self.seat(table.master)
        self.master.act("add", f"c{self.thug.pk}", number="2")
        for name in ("Thug 2", "Thug 1", "Wren"):
            self.master.on(name, "move")

    def seat(self, user):
        return Seat(self.encounter, user)

    def start(self):
        self.master.press("Start the fight")
        self.player = self.seat(self.table.owner)

    def wounds(self, name):
        stored = StoredFight(Encounter.objects.get(pk=self.encounter.pk))
        play = stored.fight[self.master.key(name)].who.play
        return play.lasting, play.stun

    def state(self):
        """All that a step may change."""
        encounter = Encounter.objects.get(pk=self.encounter.pk)
        rows = Combatant.objects.filter(key__in=encounter.order).order_by("pk").values()
        characters = Character.objects.filter(game=Game.objects.get(pk=encounter.game_id))
        docs = [now(each).doc for each in characters.order_by("pk")]
        return encounter.phase, encounter.state, list(rows), docs

    @property
    def steps(self):
        return Step.objects.filter(encounter=self.encounter, undone=False).count()
