"""Each view asks the database first, as a real one does to learn who is signed in."""

from threading import Barrier, Event

from django.http import HttpResponse
from django.urls import include, path

from characters.models import User
from characters.web.heavy import heavy

gate = Event()
eight_at_once = Barrier(8)


@heavy
def work_until_let_go(request):
    User.objects.exists()
    assert gate.wait(60)
    return HttpResponse()


def slow(request):
    User.objects.exists()
    return work_until_let_go(request)


def stuck(request):
    assert gate.wait(60)
    return HttpResponse()


def meet(request):
    User.objects.exists()
    eight_at_once.wait(20)
    return HttpResponse()


def let_go(request):
    gate.set()
    return HttpResponse()


urlpatterns = [
    path("slow/", slow),
    path("stuck/", stuck),
    path("meet/", meet),
    path("let-go/", let_go),
    path("", include("config.urls")),
]
