import pytest
from django.test import Client

from characters.builder import listing


def test_a_missing_page_says_what_to_do(client, db):
    response = client.get("/characters/999999999999999999999999/")
    assert response.status_code == 404
    assert "sign in first" in response.text


def test_a_fault_gets_a_helpful_page_that_leaks_nothing(db, monkeypatch):
    monkeypatch.setattr(listing, "character_cards", lambda _: {}["a-secret-key"])
    response = Client(raise_request_exception=False).get("/")
    assert response.status_code == 500
    assert "What you had saved is safe" in response.text
    assert not [word for word in ("a-secret-key", "Traceback", ".py") if word in response.text]


def test_a_stale_form_says_how_to_go_on(db):
    response = Client(enforce_csrf_checks=True).post("/characters/new/")
    assert response.status_code == 403
    assert "reload the page" in response.text


@pytest.mark.parametrize("edit", [{}, {"id": "<>"}, {"id": "a", "run": "r" * 41}])
def test_an_edit_without_a_proper_id_is_a_bad_request(tab, edit):
    assert tab.client.post(tab.url, edit).status_code == 400
