"""A table is a game that has people at it, which is any but the starter game."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import Game


def visible_table(request: HttpRequest, pk: int) -> Game:
    return get_object_or_404(Game.objects.visible_to(request.user), pk=pk, starter=False)


def run_table(request: HttpRequest, pk: int) -> Game:
    return get_object_or_404(Game.objects.run_by(request.user), pk=pk, starter=False)
