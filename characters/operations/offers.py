"""Accepting a player's private template into the game."""

from characters.models import Ability, Entry, Template, User
from characters.models.entry import touch_catalogue
from characters.operations.subset import needed_by
from characters.storage.catalogue import catalogue_for
from characters.storage.copying import check_room
from characters.storage.record import amend, record_event

DECLINE = "decline"  # the press, by which the history tells that an offer was turned down


def accept_template(template: Template, master: User) -> list[Ability]:
    game = template.game
    owner = template.owner
    catalogue = catalogue_for(template)
    needed = needed_by(catalogue.game, catalogue.entry("templates", template.pk)).abilities
    ids = catalogue.ids("abilities")
    abilities = list(Ability.objects.filter(pk__in=[ids[a.name] for a in needed], owner=owner))
    check_room(game, Ability, len(abilities))
    check_room(game, Template, 1)
    # Where a private ability's name or role clashes with a shared one, the owner already sees it
    # altered. It is stored as they see it, so none of their sheets change.
    for ability in abilities:
        shown = catalogue.entry("abilities", ability.pk)
        _share(ability, master, {"name": shown.name, "role": shown.role}, f" with {template}")
    Template.objects.filter(pk=template.pk).update(share=None)  # Its owner could not revoke it.
    _share(template, master, {"name": catalogue.name_of("templates", template.pk)})
    record_event(game, master, f"Accepted the template {template} from {owner}")
    touch_catalogue(game, owner)
    touch_catalogue(game, None)
    return abilities


def _share(entry: Entry, master: User, values: dict[str, str | None], why: str = "") -> None:
    amend(entry, master, values, "The game already had one")
    type(entry).objects.filter(pk=entry.pk).update(owner=None, offered=False)
    record_event(entry, master, f"Accepted into the game{why}")
