"""Fetches and authorises together. What someone may not see does not exist for them: 404."""

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from characters.models import Character, Game, Template
from characters.operations.starter import load_starter
from characters.web.forms import whole_number


def visible_character(request: HttpRequest, pk: int) -> Character:
    characters = Character.objects.visible_to(request.user)
    return get_object_or_404(characters.select_related("game", "owner"), pk=pk)


def editable_character(request: HttpRequest, pk: int) -> Character:
    characters = Character.objects.editable_by(request.user)
    return get_object_or_404(characters.select_related("game", "owner"), pk=pk)


def visible_template(request: HttpRequest, pk: int) -> Template:
    templates = Template.objects.visible_to(request.user)
    return get_object_or_404(templates.select_related("game", "owner"), pk=pk)


def visible_game(request: HttpRequest, pk: int) -> Game:
    return get_object_or_404(Game.objects.visible_to(request.user), pk=pk)


def run_game(request: HttpRequest, pk: int) -> Game:
    return get_object_or_404(Game.objects.run_by(request.user), pk=pk)


def visible_table(request: HttpRequest, pk: int) -> Game:
    """A table is a game that has people at it, which is any but the starter game."""
    return get_object_or_404(Game.objects.visible_to(request.user), pk=pk, starter=False)


def run_table(request: HttpRequest, pk: int) -> Game:
    return get_object_or_404(Game.objects.run_by(request.user), pk=pk, starter=False)


def character_at_run_table(request: HttpRequest, pk: int) -> Character:
    run = Game.objects.run_by(request.user).filter(starter=False)
    return get_object_or_404(Character, pk=pk, game__in=run)


def open_run_games(request: HttpRequest) -> QuerySet[Game]:
    return open_games(request).filter(pk__in=Game.objects.run_by(request.user))


def chosen_game(request: HttpRequest) -> Game:
    """The `game` that a request names, or else the starter game."""
    chosen = (request.POST if request.method == "POST" else request.GET).get("game")
    return visible_game(request, whole_number(chosen)) if chosen else load_starter()


def starting_game(request: HttpRequest) -> Game:
    """One who is in a single group builds and designs in its game, unless they choose another."""
    if request.method != "POST" and not request.GET.get("game"):
        groups = open_games(request).filter(starter=False)[:2]
        if len(groups) == 1:
            return groups[0]
    return chosen_game(request)


def open_games(request: HttpRequest) -> QuerySet[Game]:
    load_starter()
    return (
        Game.objects.visible_to(request.user)
        .filter(archived=False)
        .order_by("-starter", "sort_key")
    )


def shared_character(token: str) -> Character:
    characters = Character.objects.filter(trashed=False).select_related("game", "owner")
    found = get_object_or_404(characters, share=token)
    found.by_link = True
    return found


def shared_template(token: str) -> Template:
    templates = Template.objects.filter(retired=False).select_related("game", "owner")
    return get_object_or_404(templates, share=token)


def readable_character(request: HttpRequest, pk: int, token: str) -> Character:
    """For a view that is routed both by id and by share link."""
    return shared_character(token) if token else visible_character(request, pk)


def readable_template(request: HttpRequest, pk: int, token: str) -> Template:
    return shared_template(token) if token else visible_template(request, pk)


def unlisted(response: HttpResponse) -> HttpResponse:
    """For what is behind a secret link."""
    response["X-Robots-Tag"] = "noindex, nofollow"
    # Not "no-referrer", under which a browser hides a form's origin and CSRF checks fail.
    response["Referrer-Policy"] = "same-origin"
    return response


def link_to(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)
