"""CP for the whole party at once."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.games.forms import PartyAwardForm
from characters.games.party import seated
from characters.operations.awards import award_all
from characters.storage.record import Edit
from characters.web.access import run_table
from characters.web.visitors import author
from rules.spelling import Refused

MOST_AWARDED = 200


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def award(request: HttpRequest, pk: int) -> HttpResponse:
    game = run_table(request, pk)
    growing = seated(game, request.user).filter(npc=False)
    listed = list(growing[:MOST_AWARDED])
    form = PartyAwardForm(game.ruleset, listed, request.POST if request.method == "POST" else None)
    if form.is_valid():
        asked = form.cleaned_data
        chosen = [each for each in listed if each.pk in asked["characters"]]
        edit = Edit(author(request), note=asked["reason"])
        try:
            messages.success(request, f"{award_all(game, chosen, asked['amount'], edit)}.")
            return redirect(game)
        except Refused as refusal:
            form.add_error("amount", f"{refusal} Nobody’s CP were changed.")
    # A game master who has no players is playing the party too.
    party = [each for each in listed if each.in_party] or listed  # type: ignore[attr-defined]
    form.initial["characters"] = [each.pk for each in party]
    unlisted = growing.count() - len(listed)
    context = {"game": game, "form": form, "listed": listed, "unlisted": unlisted}
    return render(request, "games/award.html", context)
