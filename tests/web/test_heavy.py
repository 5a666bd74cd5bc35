"""The line that heavy requests wait in."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event
from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from django.test import RequestFactory
from django.urls import reverse

from characters.web import heavy
from characters.web.limits import TooFast
from characters.workers import pool, progress
from tests.fixtures import client_for


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("It never came to pass.")


def request_of(person, address="192.0.2.1", ticket=""):
    request = RequestFactory().get("/", REMOTE_ADDR=address)
    request.user, request.COOKIES = SimpleNamespace(pk=person), {heavy.TICKET: ticket}
    return request


class HeldRequests:
    """Requests for a view that goes on until it is let go."""

    def __init__(self, threads):
        self.threads, self.gates, self.started, self.answers = threads, {}, [], {}

    def view(self, request, name):
        progress.report("Counting sheep", 2, 5)
        self.started.append(name)
        assert self.gates[name].wait(60)
        return HttpResponse()

    def join(self, name, person, address="192.0.2.1"):
        self.gates[name], request = Event(), request_of(person, address, name)
        self.answers[name] = self.threads.submit(heavy.heavy(self.view), request, name)
        until(lambda: name in self.started or "Waiting" in self.told(name).get("words", ""))

    def told(self, name):
        return json.loads(heavy.working(request_of(None, ticket=name)).content or "{}")

    def finish(self, name):
        self.gates[name].set()
        return self.answers[name].result()


@pytest.fixture
def line():
    with ThreadPoolExecutor(50) as threads:
        yield (line := HeldRequests(threads))
        for gate in line.gates.values():
            gate.set()


def test_one_person_never_has_every_worker(line):
    for name in ("first", "second", "third"):
        line.join(name, person=1)
    line.join("another's", person=2)
    until(lambda: len(line.started) == 3)
    assert line.started == ["first", "second", "another's"]
    line.finish("first")
    until(lambda: "third" in line.started)


def test_a_stranger_goes_ahead_of_a_busy_club(line):
    for member in range(1, 7):
        line.join(f"member {member}", member)
    line.join("stranger", 7, "192.0.2.2")
    line.finish("member 1")
    until(lambda: len(line.started) == 4)
    assert line.started[-1] == "stranger"


def test_a_club_of_thirty_can_print_at_once(line):
    for member in range(1, 31):
        line.join(f"member {member}", member)
    for gate in line.gates.values():
        gate.set()
    assert {each.result().status_code for each in line.answers.values()} == {200}


def test_each_browser_hears_of_its_own_request_alone(line):
    for name in ("first", "second", "third"):
        line.join(name, person=1)
    until(lambda: len(line.started) == 2)
    assert line.told("first") == {"words": "Counting sheep", "done": 2, "of": 5}
    assert line.told("third")["words"] == "Waiting for other large jobs to finish"
    assert line.told("someone else's") == line.told("") == {}


def test_nobody_waits_for_ever(line, monkeypatch):
    for name in ("first", "second"):
        line.join(name, person=1)
    monkeypatch.setattr(heavy.LINE, "patience", 0)
    with pytest.raises(TooFast, match="busy with other large jobs"):
        heavy.heavy(line.view)(request_of(1), "third")
    assert len(heavy.LINE.places) == 2


@pytest.mark.parametrize(
    ("others", "words"),
    [
        (lambda me: [(me, "192.0.2.1")] * 4, "You already have 4 large jobs"),
        (lambda me: [(None, "127.0.0.1")] * 32, "Your network already has 32 large jobs"),
        (lambda me: [(None, f"192.0.2.{n}") for n in range(40)], "as many large jobs as it can"),
    ],
)
def test_past_a_share_heavy_work_is_refused_and_edits_go_on(table, tab, others, words):
    url = reverse("printing:character_pdf", args=[table.character.pk])
    with ExitStack() as stack:
        for person, address in others(table.owner.pk):
            stack.enter_context(heavy.in_line(request_of(person, address), person))
        refused = tab.client.get(url)
        assert "error" not in tab.set("name", "Wrenna")
    assert (refused.status_code, refused["Retry-After"]) == (429, "5")
    assert words in refused.text
    assert tab.client.get(url).status_code == 200


def test_a_worker_that_overruns_is_explained_and_frees_its_place(table, monkeypatch):
    client, url = client_for(table.owner), reverse("printing:blank_pdf", args=[table.game.pk])
    pool.dismiss()
    with monkeypatch.context() as patch:
        patch.setattr(pool, "MOST_SECONDS", 0)
        assert "The work was stopped: it took over 0 seconds" in client.get(url).text
    assert client.get(url).status_code == 200
    assert heavy.LINE.places == []
