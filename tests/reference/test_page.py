import re

import pytest
from django.urls import reverse

from characters.models import Character
from rules.reference import CONTENTS
from tests.factories import CharacterFactory, GameFactory
from tests.fixtures import client_for


def test_anyone_can_read_the_rules_with_an_anchor_for_each_topic(db, client):
    page = client.get(reverse("reference:starter")).text
    anchors = re.findall(r' id="([^"]+)"', page)
    assert len(anchors) == len(set(anchors))
    assert {slug for topics in CONTENTS.values() for slug in topics} <= set(anchors)
    assert "Human costs 3 CP" in page


def test_a_game_s_rules_are_for_its_members(table):
    url = reverse("reference:game", args=[table.game.pk])
    assert client_for(table.fellow).get(url).status_code == 200
    assert client_for(table.stranger).get(url).status_code == 404


def test_a_share_link_gives_the_house_rules_and_nothing_of_the_catalogue(db, client):
    character = CharacterFactory(game=GameFactory(rules={"budget": 40}))
    Character.objects.filter(pk=character.pk).update(share="token")
    page = client.get(reverse("reference:shared_character", args=["token"])).text
    assert "A new character has 40 CP" in page
    assert ">house rule<" in page
    assert "Human costs" not in page
    assert "The Salt Road" not in page


@pytest.mark.parametrize(
    ("query", "slug"),
    [
        ("stun", "harm"),
        ("armour", "armor"),
        ("grapling", "grappling"),
        ("initiative", "encounters"),
    ],
)
def test_a_search_puts_the_best_topic_first(db, client, query, slug):
    page = client.get(reverse("reference:starter"), {"q": query})
    assert page.context["matches"][0].topic.slug == slug


def test_a_search_that_finds_nothing_says_so_and_keeps_the_contents(db, client):
    page = client.get(reverse("reference:starter"), {"q": "<zebra>"}, HTTP_HX_REQUEST="true").text
    assert "Nothing in the rules matches “&lt;zebra&gt;”" in page
    assert 'href="#harm"' in page


def test_how_to_play_leads_and_other_turn_systems_come_last(db, client):
    chapters = client.get(reverse("reference:starter")).context["chapters"]
    assert chapters[0].topics[0].slug == "how-to-play"
    assert [topic.slug for topic in chapters[-1].topics] == ["blow-by-blow", "hack-and-slash"]
