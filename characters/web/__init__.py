"""What every page needs: access, forms, lists, errors, limits, visitors and downloads."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]  # what a middleware is given, and gives
