"""Tags that put a live page's outputs and controls in place. Pieces of a key join with dots."""

from typing import Any
from urllib.parse import urlsplit

from django import template
from django.conf import settings
from django.template import Context, Engine
from django.utils.safestring import SafeString

from characters.display.figures import Figure
from characters.live.markup import in_place
from characters.live.page import Page, dom_id
from characters.web.forms import options_of, widget_for
from characters.web.visitors import known_ids
from rules.kinds import Amount, Points

register = template.Library()


def _joined(pieces: tuple[Any, ...]) -> str:
    return ".".join(str(piece) for piece in pieces if piece != "")


@register.simple_tag(takes_context=True)
def out(context: Context, *pieces: Any, **attributes: str) -> SafeString:
    """An output. One that the page lacks leaves nothing."""
    key = _joined(pieces)
    if (output := context["page"].outputs.get(key)) is None:
        return SafeString()
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    return in_place(key, output, context, named)


@register.simple_tag(takes_context=True)
def field(context: Context, *pieces: Any, **look: Any) -> SafeString:
    """A control with its label, help and error. `bare` hides the label and help."""
    page: Page = context["page"]
    path = _joined(pieces)
    if (control := page.controls.get(path)) is None:
        return SafeString()
    kind = control.kind
    unit = kind.unit if isinstance(kind, Amount) else ""
    values = {
        "path": path,
        "id": f"f-{dom_id(path)}",
        "widget": widget_for(kind),
        "text": control.text,
        "label": control.label,
        "ladder": control.ladder,
        "optional": kind.null,
        "options": control.options or options_of(kind),
        "ticked": control.text.split(","),
        "unit": "CP" if isinstance(kind, Points) else unit,
        "help": "" if look.get("bare") else kind.help,
    }
    markup = Engine.get_default().get_template("live/field.html")
    return markup.render(Context({"page": page} | values | look))


@register.simple_tag(takes_context=True)
def texts(context: Context, *pieces: Any, of: str) -> list[Any]:
    """What a row's outputs and controls show, for the key of its `{% cache %}`.

    `of` must name all that the row draws. The control at `pieces` itself is always included.
    """
    page: Page = context["page"]
    shown: list[Any] = []
    for name in ("", *of.split()):
        path = _joined((*pieces, name))
        output = page.outputs.get(path)
        shown.append((output.label, output.text) if isinstance(output, Figure) else output)
        if control := page.controls.get(path):
            shown.append((control.text, control.label, control.ladder))
    return shown


@register.simple_tag
def setting(name: str) -> Any:
    return getattr(settings, name)


@register.simple_tag(takes_context=True)
def outbox_users(context: Context) -> str:
    """Whose waiting edits this page may send. The page of a server error has no request."""
    request = context.get("request")
    return " ".join(known_ids(request)) if request and hasattr(request, "user") else ""


@register.filter
def is_local(link: str) -> bool:
    return urlsplit(link).hostname in ("localhost", "127.0.0.1", "::1")
