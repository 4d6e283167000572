"""Slips, typed into a round's rows."""

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse

from engine.errors import RuleError
from sueca_club.models import Match, Role, Round
from sueca_club.refusals import NotFound, Refusal
from sueca_club.services.progress import NEXT_MATCH_BEGUN
from sueca_club.services.scoring import results
from sueca_club.web.desk.corrections import Ask, correct
from sueca_club.web.desk.next_step import desk_frame
from sueca_club.web.forms.scores import SlipForm
from sueca_club.web.visits import Visit, action
from sueca_club.wording.errors import refusal_for


@action(Match, Role.SCORER)
def slip(visit: Visit, match: Match) -> HttpResponse:
    """One row of the round. It never overwrites a result that came from a phone meanwhile."""
    if (round_ := match.round) is None:
        raise NotFound
    form = SlipForm(visit.request.POST, match=match)
    if visit.request.headers.get("Accept") == "application/json":
        return _answer_till(visit, match, round_, form)

    def enter(agreed: bool) -> None:
        results.enter_slip(match.pk, visit.by, form.result, seats=form.seats, set_aside=agreed)

    back = reverse("desk-round", args=[round_.stage_id, round_.number])
    return visit.submit(
        form, lambda _data: correct(visit, match.tournament, enter, back, ask=Ask.NEVER)
    ) or visit.render(
        "desk/slip.html", **desk_frame(round_.stage, "rounds"), rows=[(match, form)], round=round_
    )


def _answer_till(visit: Visit, match: Match, round_: Round, form: SlipForm) -> JsonResponse:
    """The row and the next step as they now are, or why the slip was refused."""
    if not form.is_valid():
        return JsonResponse({"refusal": " ".join(map(str, form.non_field_errors()))}, status=400)
    try:
        match = results.enter_slip(match.pk, visit.by, form.result, seats=form.seats).match
    except (RuleError, Refusal) as error:
        refusal = refusal_for(error)
        # An organiser can have this one sent as a page, which asks whether to set the later match aside.
        can_review = refusal.code == NEXT_MATCH_BEGUN and visit.can(Role.ORGANISER)
        return JsonResponse({"refusal": refusal.detail, "review": can_review}, status=refusal.status)
    round_ = Round.objects.select_related("stage__tournament").get(pk=round_.pk)
    context = visit.context(**desk_frame(round_.stage, "rounds"), rows=[(match, None)], round=round_)
    return JsonResponse({"html": render_to_string("desk/parts/round_update.html", context, visit.request)})
