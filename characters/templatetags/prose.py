from django import template
from django.utils.safestring import SafeString

from characters.display import prose
from characters.display.prose.html import as_html

register = template.Library()
register.filter("brief", prose.brief)


@register.filter
def formatted(written: prose.Written, under: int) -> SafeString:
    """A game's or a note's text, with its headings `under` the page's own of that level."""
    return SafeString(f'<div class="book-text">{as_html(prose.read(written), under)}</div>')
