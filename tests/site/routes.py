"""Every route, with who may read it and who may post to it.

The owner and the fellow play in the master's game. The stranger, the visitor and the member of
staff do not, and nobody has no cookie at all. An argument is looked up in the world by name, or
else taken as it stands.
"""

from typing import NamedTuple

from django.urls import reverse

from characters.models import LISTS
from tests.site.world import ROLES

ANYONE = set(ROLES)
ACCOUNTS = ANYONE - {"visitor", "nobody"}
TABLE = {"owner", "fellow", "master"}
EDITORS = {"owner", "master"}
OWNER, MASTER, NO_ONE = {"owner"}, {"master"}, set()
EDIT = {"id": "a-1", "field": "name", "value": "Changed"}
WOUND = {"id": "a-1", "act": "wound", "value": "take stun"}


class Route(NamedTuple):
    arguments: str = ""
    get: set = NO_ONE
    post: set = NO_ONE
    data: dict | None = None

    def url(self, name, world):
        return reverse(name, args=[getattr(world, each, each) for each in self.arguments.split()])


def _each(names, *route):
    return dict.fromkeys(names.split(), Route(*route))


ROUTES = {
    "accounts:account": Route("", ACCOUNTS, ACCOUNTS),
    "accounts:change_password": Route("", ACCOUNTS, ACCOUNTS),
    **_each("accounts:sign_up accounts:sign_in accounts:reset admin_sign_in", "", ANYONE, ANYONE),
    "accounts:sign_out": Route("", post=ANYONE - {"visitor"}),
    "accounts:leave": Route("", ANYONE - {"nobody"}, ANYONE - {"nobody"}),
    "exchange:everything": Route("", ANYONE - {"nobody"}),
    "accounts:new_password": Route("uid reset", ANYONE, ANYONE),
    "accounts:dismiss_notices": Route("", post=ANYONE - {"nobody"}),
    **_each("hosting:health hosting:working", "", ANYONE),
    **_each("hosting:manifest hosting:worker hosting:away play:copies", "", ANYONE),
    "accounts:come_back": Route("a-wrong-token"),
    "hosting:first_admin": Route("a-wrong-token"),
    # Characters
    "builder:list": Route("", ANYONE),
    "builder:new": Route("", ANYONE),
    "builder:character": Route("character", EDITORS, EDITORS, EDIT),
    **_each(
        "builder:sheet builder:items builder:matches builder:templates builder:portrait "
        "builder:traits "
        "exchange:character exchange:sheet exchange:character_stats "
        "printing:character printing:character_pdf",
        "character",
        EDITORS,
    ),
    **_each(
        "builder:duplicate builder:trash builder:upload_portrait games:restore_character",
        "character",
        NO_ONE,
        EDITORS,
    ),
    **_each("games:show games:hide", "character", NO_ONE, MASTER),
    "history:journal": Route("character", EDITORS, EDITORS, {"text": "We crossed the ford."}),
    "games:hand": Route("villain", MASTER, MASTER),
    "stashes:loot": Route("villain", post=MASTER),
    "history:character": Route("character", EDITORS, EDITORS, {"revision": "0"}),
    "sharing:character": Route("character", EDITORS, EDITORS, {"share": "off"}),
    "play:character": Route("character", EDITORS, EDITORS, WOUND),
    "play:ahead": Route("character", EDITORS),
    "play:chances": Route("character", EDITORS),
    "odds:character_verdict": Route("character", EDITORS),
    "odds:template_verdict": Route("template", OWNER),
    "play:pocket": Route("character sheet", EDITORS),
    "play:roll": Route("character a-1", EDITORS),
    # A player's private templates
    "designer:list": Route("", ANYONE),
    "designer:new": Route("", ANYONE, ANYONE, {"name": "Moorhen"}),
    "designer:template": Route("template", OWNER, OWNER, EDIT),
    **_each(
        "designer:sheet designer:portrait exchange:template exchange:template_stats "
        "designer:abilities printing:template printing:template_pdf",
        "template",
        OWNER,
    ),
    **_each(
        "designer:duplicate designer:trash designer:upload_portrait games:restore_template",
        "template",
        NO_ONE,
        OWNER,
    ),
    "sharing:template": Route("template", OWNER, OWNER, {"share": "off"}),
    **_each("games:offer games:withdraw", "templates template", NO_ONE, OWNER),
    **_each("games:accept games:decline", "templates offered", NO_ONE, MASTER),
    "catalogue:offered": Route("gear offered_item", MASTER),
    # Share links
    **_each(
        "sharing:shared_character sharing:portrait exchange:shared_sheet "
        "exchange:shared_character_stats printing:shared_character "
        "printing:shared_character_pdf reference:shared_character "
        "reference:shared_character_primer printing:character_preview",
        "sheet-token",
        ANYONE,
    ),
    **_each(
        "sharing:shared_template exchange:shared_template exchange:shared_template_stats "
        "printing:shared_template printing:shared_template_pdf reference:shared_template "
        "sharing:template_portrait reference:shared_template_primer printing:template_preview",
        "template-token",
        ANYONE,
    ),
    "sharing:copy_character": Route("sheet-token", post=ANYONE),
    "sharing:copy_template": Route("template-token", post=ANYONE),
    "publishing:publish": Route("game", MASTER, MASTER),
    "publishing:withdraw": Route("game", post=MASTER),
    # An edition, by its link
    "publishing:setting": Route("setting-token", ANYONE),
    **_each(
        "publishing:edition publishing:download publishing:cover "
        "printing:edition printing:edition_pdf",
        "setting-token 1",
        ANYONE,
    ),
    **_each(
        "publishing:chapter publishing:template_portrait publishing:character_portrait "
        "printing:edition_template printing:edition_template_pdf "
        "printing:edition_character printing:edition_character_pdf",
        "setting-token 1 1",
        ANYONE,
    ),
    "publishing:part": Route("setting-token 1 weapons", ANYONE),
    "games:start": Route("setting-token 1", ANYONE, ANYONE, {"name": "Tuesdays"}),
    # Games
    **_each("games:list games:trash exchange:schema", "", ANYONE),
    **_each("reference:starter reference:primer compare:page", "", ANYONE),
    **_each("games:new exchange:upload", "", ANYONE, ANYONE),
    "games:join": Route("invite-token", ANYONE, ANYONE),
    **_each(
        "games:game exchange:bring reference:game exchange:game odds:duel odds:balance "
        "odds:opponents odds:engine printing:game printing:cards_pdf "
        "printing:sourcebook_pdf printing:blank_pdf reference:game_primer",
        "game",
        TABLE,
    ),
    # The fellow has nobody to print, and the only game master cannot leave.
    "printing:party_pdf": Route("game", EDITORS),
    "games:leave": Route("game", TABLE, TABLE - MASTER),
    **_each("games:archive games:unarchive games:invite games:revoke", "game", NO_ONE, MASTER),
    **_each("games:award games:band", "game", MASTER, MASTER),
    "games:usual_abilities": Route("game", post=MASTER),
    "games:disband": Route("game", post=MASTER),
    "games:role": Route("game member", MASTER, MASTER, {"role": "master"}),
    "games:give_back": Route("game member", MASTER),  # An account needs no link.
    "games:remove": Route("game member", MASTER, MASTER),
    "history:game": Route("game", MASTER, MASTER, {"revision": "0"}),
    "history:undo_update": Route("game update", MASTER, MASTER),
    "games:players": Route("game", TABLE, TABLE),
    # Stashes and notes
    "stashes:list": Route("game", TABLE, MASTER, {"name": "The barrow"}),
    "stashes:start": Route("game", post=TABLE),
    "stashes:stash": Route("hoard", MASTER, MASTER, EDIT),
    "stashes:items": Route("hoard", MASTER),
    **_each("stashes:trash stashes:restore", "hoard", NO_ONE, MASTER),
    "history:stash": Route("hoard", MASTER, MASTER, {"revision": "0"}),
    "notes:list": Route("game", TABLE, TABLE),
    "notes:note": Route("note", MASTER, MASTER, EDIT),
    "notes:setting": Route("game", TABLE, MASTER),
    "notes:edit_setting": Route("game", MASTER, MASTER, EDIT),
    "notes:chapter": Route("game chapter", TABLE),
    "notes:portrait": Route("game", TABLE),
    **_each("notes:swap notes:upload_portrait", "game", NO_ONE, MASTER),
    "history:note": Route("note", MASTER, MASTER, {"revision": "0"}),
    # The settings that a game follows
    "following:settings": Route("game", TABLE),
    "following:add": Route("game", MASTER),
    "following:update": Route("game pack-token", MASTER, MASTER),
    "following:offer": Route("game following", MASTER),
    **_each("following:stop following:put_off", "game following", NO_ONE, MASTER),
    # Encounters
    "encounters:list": Route("game", TABLE, MASTER, {"name": "The mill"}),
    "encounters:encounter": Route("ambush", MASTER, MASTER, EDIT),
    **_each(
        "encounters:log encounters:recruits encounters:forecast encounters:chances",
        "ambush",
        MASTER,
    ),
    **_each("encounters:trash encounters:restore", "ambush", NO_ONE, MASTER),
    # The catalogue
    "catalogue:rules": Route("game", MASTER, MASTER, EDIT),
    "catalogue:rules_impact": Route("game", MASTER),
    "catalogue:list": Route("game weapons", TABLE),
    "catalogue:rows": Route("game weapons", TABLE),
    "catalogue:new": Route("game weapons", TABLE, TABLE, {"name": "Gaff"}),
    "catalogue:resize": Route("game weapons", TABLE, TABLE),
    "catalogue:entry": Route("weapons weapon", MASTER, MASTER, EDIT),
    **_each("catalogue:impact catalogue:traits", "weapons weapon", MASTER),
    "catalogue:kit": Route("occupation", MASTER),
    "catalogue:delete": Route("weapons unused_weapon", MASTER, MASTER),
    "catalogue:merge": Route("weapons weapon", MASTER, MASTER),
    "catalogue:duplicate": Route("weapons weapon", post=TABLE),
    "history:entry": Route("weapons weapon", MASTER, MASTER, {"revision": "0"}),
    "exchange:import_list": Route("game weapons", MASTER, MASTER),
    "exchange:export_list": Route("game weapons csv", TABLE),
}


def pages(world):
    """The address of everything that can be read, with someone who may read it."""
    for name, route in ROUTES.items():
        first = ("visitor",) if name.startswith(("accounts", "admin", "games:join")) else ()
        if role := next((r for r in (*first, "owner", "master") if r in route.get), None):
            yield route.url(name, world), role
    game = world.game
    for name in (
        "games:game",
        "games:players",
        "printing:game",
        "stashes:list",
        "notes:list",
        "notes:setting",
        "following:settings",
        "encounters:list",
    ):
        yield reverse(name, args=[game]), "master"
    yield reverse("builder:character", args=[world.character]), "master"
    for name in ("encounters:encounter", "encounters:log"):
        yield from ((reverse(name, args=[world.brawl]), role) for role in ("master", "owner"))
    yield reverse("designer:sheet", args=[world.offered]), "master"
    yield f"{reverse('designer:list')}?game={game}", "master"
    in_use = ["weapons", world.weapon]
    yield reverse("catalogue:delete", args=in_use), "master"
    yield reverse("catalogue:merge", args=in_use, query={"into": world.unused_weapon}), "master"
    for part in ("templates", "ready-mades", "occupations", "traits"):
        yield reverse("publishing:part", args=["setting-token", 1, part]), "nobody"
    yield reverse("publishing:setting", args=["setting-token"]), "master"
    for one, two in (
        (f"c{world.character}", f"t{world.template}"),
        (f"w{world.weapon}", f"w{world.unused_weapon}"),
        (f"c{world.character}", ""),
    ):
        yield reverse("compare:page", query={"one": one, "two": two}), "owner"
    yield "/", "nobody"
    yield "/nowhere/", "nobody"
    for listed_in, model in LISTS.items():
        entry = model.objects.filter(game=game, owner=None).earliest("pk")
        yield entry.get_absolute_url(), "master"
        if listed_in != "templates":
            yield reverse("catalogue:list", args=[game, listed_in]), "master"
