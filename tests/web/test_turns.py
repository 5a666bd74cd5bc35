"""Every request takes its turn."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event
from types import SimpleNamespace

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.http import HttpResponse
from django.test import RequestFactory

from characters.web import heavy, turns
from tests.web.test_heavy import until


class Server:
    """Its views go on until they are let go."""

    def __init__(self, threads):
        self.threads, self.gate, self.started, self.answers = threads, Event(), [], []

    def view(self, request):
        self.started.append(request.user.pk)
        assert self.gate.wait(60)
        return HttpResponse()

    def send(self, person, address="192.0.2.1", path="/", kind=lambda view: view):
        request = RequestFactory().get(path, REMOTE_ADDR=address)
        request.user = SimpleNamespace(pk=person)
        request.COOKIES = {settings.SESSION_COOKIE_NAME: person} if person else {}
        self.answers.append(self.threads.submit(turns.take_turns(kind(self.view)), request))
        until(lambda: len(self.started) + len(turns.LINE.waiting) == len(self.answers))

    def statuses(self):
        self.gate.set()
        return {each.result().status_code for each in self.answers}


@pytest.fixture
def server():
    with ThreadPoolExecutor(80) as threads:
        yield (server := Server(threads))
        server.gate.set()


def test_one_persons_tabs_wait_for_each_other_and_nobody_waits_for_them(server):
    for _ in range(16):
        server.send("Ann")
    server.send("Bo")
    assert server.started == ["Ann", "Bo"]
    assert server.statuses() == {200}
    assert turns.LINE.places == []


def test_many_cookies_from_one_address_get_half_the_turns(server):
    for cookie in range(10):
        server.send(f"made up {cookie}")
    server.send("Bo", "192.0.2.2")
    assert server.started == ["made up 0", "made up 1", "made up 2", "made up 3", "Bo"]


def test_a_club_of_fifty_can_open_an_invitation_at_once(server):
    for _ in range(50):
        server.send(None)
    assert server.statuses() == {200}


def test_a_list_can_ask_for_all_its_pictures_at_once(server):
    for pk in range(50):
        server.send("Ann", path=f"/characters/{pk}/portrait.jpg")
    assert len(server.started) == 50


def test_a_large_job_does_not_hold_up_its_senders_edits(server):
    server.send("Ann", kind=heavy.heavy)
    server.send("Ann")
    assert server.started == ["Ann", "Ann"]


def test_a_refusal_says_why_and_needs_no_database(server, client):
    for _ in range(16):
        server.send("Ann")
    client.cookies[settings.SESSION_COOKIE_NAME] = "Ann"
    refused = client.get("/")
    words = "You already have 16 requests under way. Try again in a moment."
    assert (refused.status_code, refused["Mano-Refusal"]) == (429, words)
    assert words in refused.text


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps its own queue.")
def test_a_waiting_writer_gets_the_lock_before_one_who_has_just_had_it(transactional_db):
    order, holding = [], Event()

    def write(request):
        for name in request.GET["names"].split():
            with transaction.atomic():
                order.append(name)
                if name == "first":
                    holding.set()
                    until(turns._next_to_write.locked)
        connection.close()
        return HttpResponse()

    def send(names, address):
        turns.take_turns(write)(RequestFactory().get("/", {"names": names}, REMOTE_ADDR=address))

    with ThreadPoolExecutor(1) as threads:
        hog = threads.submit(send, "first second", "192.0.2.1")
        assert holding.wait(60)
        send("another's", "192.0.2.2")
        hog.result()
    assert order == ["first", "another's", "second"]
