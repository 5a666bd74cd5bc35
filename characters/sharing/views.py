from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from characters.live.views import show
from characters.models import Template
from characters.operations import copies
from characters.sharing import links
from characters.sharing.readers import SharedSheet, SharedTemplate
from characters.web import access
from characters.web.access import unlisted
from characters.web.portraits import portrait_response
from characters.web.visitors import author, creator
from rules.spelling import Refused


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def character(request: HttpRequest, pk: int) -> HttpResponse:
    found = access.editable_character(request, pk)
    return _link_page(request, found, trashed=found.trashed)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def template(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Template.objects.editable_by(request.user), pk=pk)
    return _link_page(request, found, trashed=found.retired)


def _link_page(request: HttpRequest, subject: links.Shareable, *, trashed: bool) -> HttpResponse:
    if request.method == "POST":
        if (wanted := request.POST.get("share")) not in ("on", "off"):
            raise Refused("Say whether the link is to be on or off.")
        links.set_shared(subject, author(request), shared=wanted == "on")
        if wanted == "off":
            messages.success(request, "The link is revoked. It will never work again.")
        return redirect(request.path)
    context = {"subject": subject, "noun": links.noun_for(subject), "trashed": trashed}
    if subject.share:
        context |= {"path": links.shared_path(subject)} | links.in_a_chat(request, subject)
    return render(request, "sharing/link.html", context)


def shared_character(request: HttpRequest, token: str) -> HttpResponse:
    return unlisted(show(request, SharedSheet(access.shared_character(token), request.user)))


def shared_template(request: HttpRequest, token: str) -> HttpResponse:
    return unlisted(show(request, SharedTemplate(access.shared_template(token), request.user)))


@require_safe
def portrait(request: HttpRequest, token: str) -> HttpResponse:
    return unlisted(portrait_response(access.shared_character(token)))


@require_safe
def template_portrait(request: HttpRequest, token: str) -> HttpResponse:
    return unlisted(portrait_response(access.shared_template(token)))


@require_POST
def copy_character(request: HttpRequest, token: str) -> HttpResponse:
    original = access.shared_character(token)
    return _taken(request, original, copies.copy_character(original, creator(request)))


@require_POST
def copy_template(request: HttpRequest, token: str) -> HttpResponse:
    original = access.shared_template(token)
    return _taken(request, original, copies.copy_template(original, creator(request)))


def _taken(request: HttpRequest, original: links.Shareable, copy: links.Shareable) -> HttpResponse:
    messages.success(request, copies.whereabouts(copy, original))
    return redirect(copy)
