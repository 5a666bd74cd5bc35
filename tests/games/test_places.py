import pytest
from lxml import html

from tests.fixtures import client_for


def _links(page, label):
    return {a.text: a.get("href") for a in page.xpath(f"//nav[@aria-label='{label}']/a")}


@pytest.mark.parametrize("role", ["master", "owner"])
def test_each_page_of_a_game_has_the_same_four_places_and_marks_its_own(table, role):
    client = client_for(getattr(table, role))

    def read(url):
        return html.fromstring(client.get(url).text)

    places = _links(read(table.game.get_absolute_url()), "This game")
    assert list(places) == ["Party", "Fights", "World", "Rules"]
    names = []
    for place, first in places.items():
        for name, url in _links(read(first), place).items():
            page = read(url)
            assert _links(page, "This game") == places, url
            marked = "//nav[@class='places' or @class='tabs game-pages']/a[@aria-current]/text()"
            assert page.xpath(marked) == [place, name], url
            assert [each.text_content() for each in page.xpath("//h1")] == [table.game.name], url
            names.append(name)
    assert ("Options" in names) == (role == "master")
