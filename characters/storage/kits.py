"""Issues kits on a draft, whose own game lacks the items of an occupation that is new to it."""

from characters.storage.drafts import CharacterDraft
from rules.character import Character
from rules.kits import settle_kits


def with_kits(draft: CharacterDraft, wanted: Character) -> tuple[CharacterDraft, str]:
    """As `becoming`, for a change that may take or give up occupations. Also says what came."""
    catalogue = draft.catalogue
    held = (catalogue.id_of("occupations", name) for name in wanted.occupations)
    game = catalogue.game_with([*draft.needed_item_ids, *catalogue.kit_ids(held)])
    kitted, words = settle_kits(game, draft.frozen, wanted)
    return draft.becoming(kitted), words
