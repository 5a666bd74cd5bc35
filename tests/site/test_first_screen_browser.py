from django.urls import reverse

from characters.storage.record import amend
from tests.fixtures import PHONE


def test_on_a_phone_content_starts_in_the_top_third(visit, table):
    game, character = table.game.pk, table.character
    amend(character, table.owner, {"name": "Wren of the Long Marsh"})
    first = {
        character.get_absolute_url(): ".steps .panel",
        reverse("play:character", args=[character.pk]): "[data-act=wound]",
        reverse("games:game", args=[game]): ".card",
        reverse("catalogue:list", args=[game, "weapons"]): "#results",
        reverse("reference:game", args=[game]): "[type=search]",
    }
    page = visit("/", table.owner, phone=True)
    for url, content in first.items():
        page.goto(url)
        top = page.locator(f"{content}:visible").first.bounding_box()["y"]
        assert top <= PHONE["height"] / 3, url
    page.goto(character.get_absolute_url())
    name, menu = (page.locator(f".heading {each}").bounding_box() for each in ("h1", ".menu"))
    assert name["x"] + name["width"] <= menu["x"]
