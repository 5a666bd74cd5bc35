"""Gathers whom a verdict sets its subject against, and has a worker judge."""

from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Q

from characters.models import Anyone, Character, Game, Template
from characters.panels.contenders import Contenders
from characters.storage.cache import StampedCache, weight
from characters.storage.catalogue import Catalogue, catalogue_for, catalogue_of
from characters.storage.drafts import stamp_of
from characters.storage.recent import drafts_of
from characters.workers import pool
from rules import character as choices
from rules import game as rules_game
from rules.fight.encounter.forecast import is_too_fast
from rules.riding import Company
from rules.sheet import Sheet, make_sheet, untrained
from rules.verdict.foes import is_threat
from rules.verdict.judge import Verdict, judge
from rules.verdict.peers import (
    FEWEST_PEERS,
    MOST_PEERS,
    Peers,
    is_fair_peer,
    spread,
    suggested_peers,
)

# However large a game is, no more than these are looked at.
MOST_TEMPLATES = 12  # that are playable, and as many that are not
MOST_CHARACTERS = 8  # ready-mades, and as many of the game master's

_VERDICTS: StampedCache[Verdict] = StampedCache(weight)
_SUGGESTED: StampedCache[list[choices.Character]] = StampedCache(weight)


def verdict_on(subject: Character | Template, user: Anyone, shown: Sequence[str]) -> Verdict:
    """`shown` are the keys of the foes that the page has now. Raises `Refused`."""
    # The shared catalogue, so that nobody's private template is ever a peer or a foe.
    contenders = Contenders(subject.game, user, catalogue_of(subject.game))
    ready, npcs = _characters(contenders, subject)
    key = type(subject), subject.pk, user.pk
    stamp = repr([stamp_of(each) for each in (subject, *ready, *npcs)])
    kept = _VERDICTS.get(key, stamp)
    if kept and list(shown) in ([], [each.key for each in kept.matches]):
        return kept
    sheet, catalogue = _sheet_of(subject), contenders.catalogue
    game = _sample_of(catalogue)
    drafts = drafts_of([*ready, *npcs])
    members = {
        f"t{catalogue.id_of('templates', each.name)}": untrained(game, each)
        for each in game.templates
    }
    members.pop(subject.handle, None)
    peers = _other_species(sheet, list(members.values()))
    if isinstance(subject, Character):
        peers = _characters_like(
            subject.game, game, [drafts[each.pk].sheet for each in ready], peers
        )
    foes = {each.handle: drafts[each.pk].sheet for each in npcs} | members
    verdict = pool.run(
        judge,
        _alone(sheet),
        Peers(peers.name, [_alone(each) for each in peers.sheets]),
        {key: _alone(each) for key, each in foes.items() if is_threat(each)},
        {weapon.ability for weapon in game.weapons if weapon.ability},
        shown,
    )
    return _VERDICTS.put(key, stamp, verdict)


def _sheet_of(subject: Character | Template) -> Sheet:
    if isinstance(subject, Character):
        return drafts_of([subject])[subject.pk].sheet
    catalogue = catalogue_for(subject)
    return untrained(catalogue.game, catalogue.entry("templates", subject.pk))


def _characters(
    contenders: Contenders, subject: Character | Template
) -> tuple[list[Character], list[Character]]:
    """The ready-mades and the game master's characters, of those that the user may see."""
    others = contenders.characters.order_by("pk")
    npcs = others.filter(npc=True, companion=False, ridden=False)
    if isinstance(subject, Template):
        return [], list(npcs[:MOST_CHARACTERS])
    game = contenders.game
    unplayed = Q(owner=None) | Q(owner__in=[] if game.starter else game.game_masters())
    ready = others.filter(unplayed, npc=False).exclude(pk=subject.pk)
    return list(ready[:MOST_CHARACTERS]), list(npcs.exclude(pk=subject.pk)[:MOST_CHARACTERS])


def _sample_of(catalogue: Catalogue) -> rules_game.Game:
    """The game with a spread of what it has on offer."""
    game = catalogue.game_with(catalogue.assortment(private=False))
    offered = [each for each in game.templates if not each.retired]
    templates = (
        *spread([each for each in offered if each.playable], MOST_TEMPLATES),
        *spread([each for each in offered if not each.playable], MOST_TEMPLATES),
    )
    return replace(game, templates=templates)


def _other_species(sheet: Sheet, members: list[Sheet]) -> Peers:
    """Playable ones for a playable one, and beasts for a beast, where there are enough."""
    able = [each for each in members if not is_too_fast(each)]
    alike = [each for each in able if each.template.playable == sheet.template.playable]
    chosen = alike if len(alike) >= FEWEST_PEERS else able
    return Peers("untrained members of the game’s species", spread(chosen, MOST_PEERS))


def _characters_like(
    stored: Game, game: rules_game.Game, ready: list[Sheet], failing: Peers
) -> Peers:
    fair = [each for each in ready if is_fair_peer(each)]
    if len(fair) >= FEWEST_PEERS:
        return Peers("the game’s ready-made characters", fair[:MOST_PEERS])
    suggested = _SUGGESTED.get(stored.pk, stored.stamp)
    if suggested is None:
        suggested = _SUGGESTED.put(stored.pk, stored.stamp, pool.run(suggested_peers, game))
    sheets = [make_sheet(game, each) for each in suggested]
    return Peers("typical characters of this game", sheets) if sheets else failing


def _alone(sheet: Sheet) -> Sheet:
    """A sheet goes to a worker as its game and its choices. This leaves out what it never uses."""
    character = replace(sheet.character, company=Company(sheet.company.riders))
    game = replace(
        sheet.game,
        templates=(sheet.template,),
        occupations=tuple(sheet.game.occupation[name] for name in character.occupations),
    )
    return replace(sheet, game=game, character=character)
