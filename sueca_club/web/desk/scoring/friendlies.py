"""Friendly matches, which belong to no tournament."""

from django.http import HttpResponse

from sueca_club.models import Club, Role
from sueca_club.queries.entries import entries
from sueca_club.queries.rounds.rounds import friendlies_of
from sueca_club.services.scoring import friendlies
from sueca_club.web.forms.players import FriendlyForm
from sueca_club.web.page_context import Visit, page, show_refusal_on


@page(Club, Role.SCORER)
def friendly_list(visit: Visit, club: Club) -> HttpResponse:
    form = visit.form(FriendlyForm, club=club)
    if form.is_valid():
        with show_refusal_on(form):
            side_a, side_b = form.players[:2], form.players[2:]
            match = friendlies.start_friendly(club.pk, visit.by, side_a, side_b, form.cleaned_data["rules"])
            return visit.done("", "desk-match", match.pk)

    listed = visit.page_of(friendlies_of(club))
    return visit.render(
        "desk/friendlies.html", tab="friendlies", form=form, page=listed, known=entries.players_of(club)
    )
