import re

from django.urls import reverse


def forecast(ambush, distance):
    url = reverse("encounters:forecast", args=[ambush.encounter.pk])
    return ambush.master.client.get(url, {"distance": distance}).text


def test_the_forecast_starts_at_the_distance_that_is_typed(ambush):
    assert "The party wins" in forecast(ambush, " ")
    far = forecast(ambush, "0.24 km")
    assert "From 240 m, the party wins" in far
    # Each side comes 6 m a round, so they meet in the twentieth.
    assert int(re.search(r"about (\d+) rounds", far)[1]) >= 20


def test_a_bad_distance_is_named(ambush):
    assert "Distance: Enter a number from 0" in forecast(ambush, "11 km")
