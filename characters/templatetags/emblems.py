from django import template
from django.forms.utils import flatatt
from django.utils.safestring import SafeString

from characters.web.drawings import ROOT, drawings
from rules.emblems import Depicted, emblem_of

register = template.Library()


@register.simple_tag
def emblem(thing: str | Depicted, look: str = "", **size: str) -> SafeString:
    """A drawing, by its key or by what it stands for. `look` is a class, such as "tile".

    It is written into the page. An <img> could not take the colour of the text around it, and the
    headers of a request would weigh as much as the drawing.
    """
    key = thing if isinstance(thing, str) else emblem_of(thing)
    sized = size or {"class": f"emblem {look}".strip()}
    attributes = flatatt(sized | {"data-emblem": key, "aria-hidden": "true"})
    return SafeString(drawings()[key].replace(f" {ROOT}", attributes))
