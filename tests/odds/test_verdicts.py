import pytest
from django.urls import reverse
from lxml import html

from characters.models import Character, Template
from characters.odds import verdicts
from characters.storage.record import amend
from tests.factories import CharacterFactory
from tests.fixtures import client_for, id_of


@pytest.fixture
def jobs(monkeypatch):
    """What would have gone to a worker. It is run here."""
    sent = []

    def run(job, *arguments):
        sent.append((job.__name__, arguments))
        return job(*arguments)

    monkeypatch.setattr(verdicts.pool, "run", run)
    return sent


def get(subject, user, **asked):
    kind = "character" if isinstance(subject, Character) else "template"
    return client_for(user).get(reverse(f"odds:{kind}_verdict", args=[subject.pk]), asked)


def page(subject, user, **asked):
    return html.fromstring(get(subject, user, **asked).text)


def foes(subject, user, **asked):
    return page(subject, user, **asked).xpath("//@data-foe")


def keep_only(game, *names):
    for template in Template.objects.filter(game=game).exclude(name__in=names):
        amend(template, game.game_masters()[0], {"retired": True})


def test_a_ready_made_is_set_beside_the_others_and_a_shooter_has_her_range(starter):
    archer = Character.objects.get(game=starter, name__startswith="Sylvaine")
    verdict = page(archer, None)
    assert "against the game’s ready-made characters" in verdict.text_content()
    links = verdict.xpath("//a/@href")
    assert {link.endswith("distance=30") for link in links} == {True}


def test_a_game_without_ready_mades_has_suggested_peers(table, jobs):
    assert "against typical characters" in get(table.character, table.owner).text


def test_it_is_worked_out_again_only_after_a_change(table, jobs):
    first = get(table.character, table.owner).text
    shown = foes(table.character, table.owner)
    assert get(table.character, table.owner, foe=shown).text == first
    amend(table.character, table.owner, {"build.agility": 1})
    assert get(table.character, table.owner).text != first
    assert [name for name, _ in jobs] == ["suggested_peers", "judge", "judge"]


def test_a_hidden_character_is_a_foe_only_for_those_who_may_see_it(table, jobs):
    keep_only(table.game, "Human", "Wolf", "Bear")
    secret = CharacterFactory(game=table.game, owner=table.master, name="<i>Secret", npc=True)
    key = f"c{secret.pk}"
    assert key in foes(table.character, table.master)
    assert "&lt;i&gt;Secret" in get(table.character, table.master).text
    assert key not in foes(table.character, table.owner, foe=key)
    amend(secret, table.master, {"shown": True})
    assert key in foes(table.character, table.owner)
    amend(secret, table.master, {"shown": False})
    assert key not in foes(table.character, table.owner)
    assert get(secret, table.owner).status_code == 404


def test_a_template_is_set_beside_other_species_and_never_fights_itself(table, jobs):
    keep_only(table.game, "Human", "Wolf")
    wolf = Template.objects.get(game=table.game, name="Wolf")
    assert "against untrained members" in get(wolf, table.master).text
    met = {label.partition("x")[0] for label in foes(wolf, table.master)}
    assert met == {f"t{id_of(table.game, 'templates', 'Human')}"}


def test_the_only_template_of_a_game_has_no_foe(table, jobs):
    keep_only(table.game, "Human")
    human = Template.objects.get(game=table.game, name="Human")
    assert "no foe to try it against" in get(human, table.master).text


def test_a_worker_is_sent_a_bounded_part_of_the_game(table, jobs, monkeypatch):
    monkeypatch.setattr(verdicts, "MOST_TEMPLATES", 3)
    monkeypatch.setattr(verdicts, "MOST_CHARACTERS", 2)
    for _ in range(4):
        CharacterFactory(game=table.game, owner=table.master, npc=True)
    get(table.character, table.master)
    sheet, peers, offered, *_ = jobs[-1][1]
    assert len(offered) <= 3 + 3 + 2
    assert {len(each.game.templates) for each in (sheet, *peers.sheets, *offered.values())} == {1}
