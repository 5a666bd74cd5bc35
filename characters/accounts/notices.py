from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from characters.models import Character, User
from characters.panels.notices import dismiss_changes
from characters.web.forms import whole_number


@require_POST
def dismiss(request: HttpRequest) -> HttpResponse:
    """Only what the page showed, since more may have come."""
    user, shown = request.user, request.POST
    if not isinstance(user, User):
        raise Http404
    user.notices.filter(pk__lte=whole_number(shown.get("last"))).delete()
    editable = Character.objects.editable_by(user)
    if character := editable.filter(pk=whole_number(shown.get("character"))).first():
        dismiss_changes(character, user, shown.get("changes", ""))
    return trigger_client_event(HttpResponse(), "live:behind", after="swap")
