from functools import cache

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from rules.emblems import Depicted, emblem_of

register = template.Library()


@register.simple_tag
def emblem(thing: str | Depicted, look: str = "") -> SafeString:
    """A drawing, by its key or by what it stands for. `look` is a class, such as "tile"."""
    return _markup(thing if isinstance(thing, str) else emblem_of(thing), look)


@cache
def _markup(key: str, look: str) -> SafeString:
    # Not an <img>, which could not take the colour of the text around it.
    return format_html(
        '<svg class="{}" aria-hidden="true"><use href="{}#emblem"/></svg>',
        f"emblem {look}".strip(),
        static(f"emblems/{key}.svg"),
    )
