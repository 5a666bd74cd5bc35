import sys

from django.contrib import messages
from django.contrib.auth import login
from django.db import Error, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.accounts.forms import SignUpForm
from characters.accounts.pages import visitor_of
from characters.hosting import disk, first_admin
from characters.models import Setting


@never_cache
def make_first_admin(request: HttpRequest, token: str) -> HttpResponse:
    if first_admin.is_open(token):
        posted = request.POST if request.method == "POST" else None
        form = SignUpForm(visitor_of(request), data=posted)
        if not form.is_valid():
            return render(request, "hosting/first_admin.html", {"form": form})
        admin = form.save(commit=False)
        admin.is_visitor, admin.is_staff, admin.is_superuser = False, True, True
        with transaction.atomic():
            if first_admin.spend(token):
                admin.save()
                login(request, admin)
                messages.success(request, f"{admin} is now this site’s admin.")
                return form.set_aside(request, redirect("admin:index"))
    return render(request, "hosting/first_admin.html", status=404)


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        Setting.objects.exists()
    except Error:
        return HttpResponse("The database does not answer.\n", "text/plain", status=503)
    if disk.is_full():
        return HttpResponse("The disk is full.\n", "text/plain", status=507)
    return HttpResponse("ok\n", "text/plain")


def server_error(request: HttpRequest) -> HttpResponse:
    if disk.ran_out(sys.exception()):
        return HttpResponse(render_to_string("hosting/disk_full.html"), status=507)
    return defaults.server_error(request)
