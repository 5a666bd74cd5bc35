from typing import Any

from django import template

from characters.sharing.links import Shareable, in_a_chat

register = template.Library()


@register.inclusion_tag("sharing/preview.html", takes_context=True)
def chat_preview(context: template.RequestContext, subject: Shareable) -> dict[str, Any]:
    return in_a_chat(context.request, subject)
