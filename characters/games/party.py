"""The party page: the characters that someone may see in a game, followed live."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, NamedTuple

from django.core import paginator
from django.db.models import Case, Q, QuerySet, When

from characters.display.figures import Figure, figure
from characters.display.presentation import Presentation
from characters.live.editor import Editor
from characters.live.page import Page
from characters.models import Anyone, Character, Game
from characters.models.character import in_party
from characters.operations.awards import self_awarded
from characters.operations.offers import offer_address, on_offer
from characters.panels.pictures import picture_of
from characters.panels.rulings import rulings_of
from characters.panels.sheet import draw_traits_in_brief
from characters.panels.unaccepted import draw_unaccepted
from characters.panels.wounds import standing_of, wounds_of
from characters.storage.combatants import as_played, in_fights
from characters.storage.drafts import CharacterDraft, Draft
from characters.storage.recent import drafts_of
from characters.web.lists import FEW, PAGE_SIZE, query_in, searched
from rules.campaign import PARTY
from rules.explain import Explained
from rules.fight import state
from rules.fight.positions import MELEE, MISSILE, STANDING
from rules.numbers import Number
from rules.parts import Named

FIGHTING = {"melee-defense", "missile-defense", "actions", "toughness"}
WAYS_TO_MOVE = {"ground", "water", "air"}
MOST_NAMED = 100
MOST_UNACCEPTED = 5
LIMITS = {"encumbrance", "cp-remaining"}


class PartyCard(NamedTuple):
    """A card is redrawn whole when one of these changes. Its figures are swapped singly."""

    character_id: int
    editable: bool
    master: bool
    showable: bool
    opening_url: str


def seated(game: Game, user: Anyone) -> QuerySet[Character]:
    """What the user may see, with those `in_party` first: in the starter game, their own."""
    party = Q(owner__isnull=False) if game.starter else in_party(game)
    characters = Character.objects.visible_to(user).filter(game=game, trashed=False)
    marked = characters.annotate(in_party=Case(When(party, then=True), default=False))
    ordered: QuerySet[Character] = marked.order_by("-in_party", "sort_key", "pk")
    return ordered.select_related("game", "owner").defer("snapshot")


def _as_played(who: state.Combatant) -> dict[str, Explained]:
    """By key, the figures that wounds, position and weapons in hand can change."""
    return who.movement._asdict() | {
        "melee-defense": who.defense(MELEE),
        "missile-defense": who.defense(MISSILE),
        "actions": who.condition.actions,
        "encumbrance": who.sheet.encumbrance,
    }


def _ways_to_move(shown: Presentation) -> list[Figure]:
    """A rider goes as far as the mount does."""
    mounted = (each for each in shown.mounted if each.key.removeprefix("mount-") in WAYS_TO_MOVE)
    on_foot = [each for each in shown.movement if each.key in WAYS_TO_MOVE and each.value.number]
    return [each._replace(label=f"{each.label}, mounted") for each in mounted] or on_foot


class PartyReader(Editor[Game, Draft[Named]]):
    template = "games/party.html"
    read_only = True

    @cached_property
    def runs(self) -> bool:
        return self.game.is_run_by(self.user)

    @cached_property
    def results(self) -> paginator.Page[Any]:
        characters = seated(self.game, self.user)
        query = query_in(self.view.get("q", ""))
        return searched(characters, query, self.user, self.view.get("page"))

    @property
    def has_character(self) -> bool:
        return self.game.characters.filter(owner=self.user.pk or 0, trashed=False).exists()

    @cached_property
    def offers(self) -> list[tuple[str, str, str, str]]:
        waiting = on_offer(self.game, PAGE_SIZE) if self.runs else []
        return [(offer_address(each), each.name, each.noun, str(each.owner)) for each in waiting]

    @cached_property
    def unseen_party(self) -> list[tuple[str, str]]:
        """The rest of the party, whose sheets are closed: each one's name and player."""
        if self.runs or self.game.starter or self.game.open_sheets:
            return []
        closed = self.game.characters.filter(in_party(), trashed=False, shown=False).exclude(
            owner=self.user.pk
        )
        named = closed.select_related("owner").defer("snapshot").order_by("sort_key")[:MOST_NAMED]
        return [(each.name, str(each.owner)) for each in named]

    @cached_property
    def stashes(self) -> list[tuple[int, str]]:
        shown = self.game.stashes.filter(shown=True, trashed=False).order_by("-party", "-updated")
        return [] if self.game.starter else list(shown.values_list("pk", "name")[:FEW])

    @cached_property
    def fights(self) -> list[tuple[int, str]]:
        running = self.game.encounters.visible_to(self.user).filter(phase="running").order_by("pk")
        return list(running.values_list("pk", "name"))

    @property
    def stamp(self) -> str:
        return super().stamp + self.activity

    def context(self) -> dict[str, Any]:
        return {"runs": self.runs, "crowded": self.results.paginator.count > FEW}

    def draw(self, draft: Draft[Named], before: Page | None) -> Page:
        page, results = Page(self.catalogue.rules), self.results
        page.words("title", self.game.name)
        page.words("preset", page.rules.title)
        page.block("description", "games/about.html", draft.frozen)
        archived = {"runs": self.runs} if self.game.archived else None
        page.block("archived", "games/archived.html", archived)
        page.block("offers", "games/offers.html", self.offers)
        page.block("unseen_party", "games/unseen_party.html", self.unseen_party)
        page.block("stashes", "games/stashes.html", self.stashes)
        page.block("fights", "games/fights.html", self.fights)
        page.block("pages", "games/party_pages.html", (results.number, results.paginator.num_pages))
        members = {each.handle: self._member(each) for each in results}
        # The lists come before what is in their rows, since a reply fills them in that order.
        for group, wanted in (("party", True), ("others", False)):
            keys = (each.handle for each in results if each.in_party == wanted)
            page.rows(group, "games/member.html", {key: members[key] for key in keys})
        drafts = drafts_of(results)
        characters = [drafts[each.pk] for each in results]
        for each in results:
            subtitle = [drafts[each.pk].presentation.subtitle, *self._whose(each)]
            page.words(f"{each.handle}.subtitle", " · ".join(subtitle))
            draw_traits_in_brief(page, f"{each.handle}.traits", drafts[each.pk].presentation)
            page.block(f"{each.handle}.picture", "panels/picture.html", picture_of(each))
        awarded = self._self_awarded(members.values(), characters)
        fighting = in_fights(characters) if self.fights else {}
        for (key, member), character in zip(members.items(), characters, strict=True):
            row = fighting.get(member.character_id)
            open_to_view = row and (member.editable or (row.side == PARTY and not row.hidden))
            who = as_played(character, row if open_to_view else None)
            self._draw_member(page, key, member, character, who)
            self._draw_rulings(page, key, character, awarded.get(member.character_id, 0))
        page.block("empty", "games/party_empty.html", self._emptiness())
        return page

    def _emptiness(self) -> str:
        if self.view.get("q"):
            return "" if self.results else "unfound"
        if self.game.archived or self.results.number > 1 or any(c.in_party for c in self.results):
            return ""
        return "uninvited" if self.runs and not self.game.starter else "unbuilt"

    def _member(self, character: Any) -> PartyCard:
        own = character.owner_id is not None and character.owner_id == self.user.pk
        master = own if self.game.starter and character.owner_id else self.runs
        showable = master and not self.game.starter and (character.shown or not character.in_party)
        return PartyCard(character.pk, own or master, master, showable, character.opening_url)

    def _draw_member(
        self,
        page: Page,
        key: str,
        member: PartyCard,
        character: CharacterDraft,
        who: state.Combatant,
    ) -> None:
        sheet, shown = character.sheet, character.presentation
        numbers = [each for each in shown.fighting if each.key in FIGHTING]
        numbers += _ways_to_move(shown)
        numbers += [f for f in (*shown.burden, *shown.costs) if f.key in LIMITS]
        played = _as_played(who)
        numbers = [figure(f.key, f.label, played.get(f.key, f.value), page.rules) for f in numbers]
        numbers = [each for each in numbers if each.value.number or each.key not in LIMITS]
        for group, figures in (("attributes", shown.attributes), ("numbers", numbers)):
            own = [each._replace(key=f"{key}.{each.key}") for each in figures]
            page.show(*own)
            page.block(
                f"{key}.{group}", "panels/sheet/figures.html", [(f.key, f.label) for f in own]
            )
        page.figure(f"{key}.total", "Total", sheet.cp.total)
        page.words(f"{key}.name", shown.name)
        tags = sheet.character.tags if member.editable else ()
        page.block(f"{key}.tags", "games/tags.html", tags)
        page.block(f"{key}.warnings", "panels/sheet/warnings.html", shown.warnings)
        draw_unaccepted(page, f"{key}.unaccepted", character, self.user, MOST_UNACCEPTED)
        if member.showable:
            shape = member.character_id, character.shown
            page.block(f"{key}.shown", "games/shown.html", shape)
        if member.master and not self.game.starter:
            lootable = sheet.character.npc and bool(sheet.holdings or sheet.character.coins)
            page.block(f"{key}.loot", "games/loot.html", member.character_id if lootable else None)
        position = "" if who.play.position == STANDING else who.position.name
        wounds = standing_of(who), wounds_of(who), position
        page.block(f"{key}.play", "games/wounds.html", wounds)

    def _self_awarded(
        self, members: Iterable[PartyCard], characters: list[CharacterDraft]
    ) -> dict[int, Number]:
        """Told only of a table's party, and only to the player and the game master."""
        if self.game.starter:
            return {}
        rows = zip(members, self.results, characters, strict=True)
        return self_awarded(
            [draft for member, row, draft in rows if member.editable and row.in_party]
        )

    def _draw_rulings(self, page: Page, key: str, character: CharacterDraft, own: Number) -> None:
        notes = [*rulings_of(character.sheet, idle_too=True).values()]
        if own:
            earned = page.rules.show_cp(character.frozen.earned)
            notes.append((f"{page.rules.show_cp(own)} self-awarded", f"of {earned} earned"))
        page.block(f"{key}.rulings", "games/rulings.html", notes)

    def _whose(self, character: Character) -> list[str]:
        owner = character.owner
        if self.game.starter or owner is None or not owner.is_active:
            return []
        if character.npc and character.companion:
            return ["your companion" if owner == self.user else f"{owner}’s companion"]
        return ["yours" if owner == self.user else f"played by {owner}"]
