"""A game without traits shows its players no sign of them."""

import re

from lxml import html

from tests.factories import without_traits
from tests.fixtures import client_for
from tests.site.routes import ROUTES
from tests.site.world import make_world

WORD = re.compile(r".{0,40}\btraits?\b.{0,40}", re.IGNORECASE)
# The designer is where a player makes a first one, and no page leads to an empty picker.
EXCEPT = {"designer:template", "builder:traits"}


def test_no_page_of_a_players_says_the_word(db):
    world = make_world(without_traits)
    client, said = client_for(world.users["owner"]), {}
    for name, route in ROUTES.items():
        if "owner" in route.get and route.arguments and name not in EXCEPT:
            response = client.get(route.url(name, world), follow=True)
            if response["Content-Type"].startswith("text/html"):
                page = html.fromstring(f"<div>{response.text}</div>")
                words = page.xpath("//text()[not(parent::script)] | //@aria-label | //@placeholder")
                said[name] = WORD.findall("\n".join(words))
    assert len(said) > 30
    assert {name: found for name, found in said.items() if found} == {}
