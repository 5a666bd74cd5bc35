"""Finding things on a tab's page."""

from lxml import html


def fragment(tab, name):
    """What the page fetches when that place comes into view."""
    (place,) = tab.page.xpath(f"//*[contains(@hx-get, 'fragment={name}&')]")
    return html.fromstring(tab.client.get(place.get("hx-get")).text)


def lost_hands(tab):
    """The path of the control for lost hands."""
    (path,) = tab.page.xpath("//*[label='Weapon Hands lost']//input/@data-field")
    return path
