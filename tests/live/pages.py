"""Finding things on a tab's page."""

from lxml import html


def fragment(tab, name):
    """What the page fetches when that place comes into view."""
    (place,) = tab.page.xpath(f"//*[contains(@hx-get, 'fragment={name}&')]")
    return html.fromstring(tab.client.get(tab.url + place.get("hx-get")).text)


def lost_hands(tab):
    """The path of the control for lost hands."""
    (path,) = tab.page.xpath("//*[label='Weapon Hands lost']//input/@data-field")
    return path


def dismiss(tab):
    """Presses the button under the notices."""
    (form,) = tab.page.xpath("//*[@id='notices']//form")
    response = tab.client.post(form.get("hx-post"), dict(form.form_values()))
    assert response.status_code == 200
    tab.catch_up()


def waive(tab, problem, note):
    """Fills in the form that the page has for a problem."""
    tab.catch_up()
    (form,) = tab.page.xpath(f"//form[@data-act='waive'][input[@value='{problem}']]")
    return tab.act("waive", **dict(form.form_values()) | {"note": note})
