from dataclasses import replace

from characters.operations.editions import store_edition, unsaved_edition
from rules.game import Imprint


def add_edition(publication, content, number, **imprinted):
    """Publishes a frozen game as it stands. An `author` and `changes` may be given."""
    imprint = Imprint(id=publication.identity, edition=number, **imprinted)
    made = unsaved_edition(replace(content, setting=imprint))
    store_edition(publication, made)
    return made
