"""When a match may be written to, and by whom."""

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from sueca_club.access import Actor
from sueca_club.models import Match, Role, Stage
from sueca_club.queries.rounds import SEATS, is_drawn_on, seated
from sueca_club.refusals import Conflict, Forbidden
from sueca_club.services.locks import require_unfinished


def is_staff(by: Actor, match: Match) -> bool:
    return by.has(Role.SCORER, match.club_id)


def require_writable(match: Match, by: Actor) -> None:
    if match.round is None:
        return
    require_unfinished(match.round.stage.tournament)
    if not match.round.is_public:
        raise Conflict("round_not_published", _("Publish the round before entering its scores."))
    if by.entry and not match.begun and not match.finished and not is_due(match, by):
        raise Forbidden(_("This match is not open for play yet."))


def require_current(match: Match, revision: int | None) -> None:
    if revision is not None and revision < match.revision:
        raise Conflict("stale_revision", _("The sheet was corrected since you last saw it. Check it first."))


def is_built_on(match: Match) -> bool:
    """Whether a later draw has relied on this result or, in a league, either side has played on."""
    if match.round is None or not match.finished:
        return False
    stage = match.round.stage
    if stage.system.calendar and match.play_order is not None and _played_since(match, stage).exists():
        return True
    return is_drawn_on(match.round)


def _played_since(match: Match, stage: Stage) -> QuerySet[Match]:
    either_side = Q(*((f"{seat}__in", match.entry_ids) for seat in SEATS), _connector=Q.OR)
    return Match.objects.filter(either_side, round__stage=stage, play_order__gt=match.play_order)


def is_due(match: Match, by: Actor) -> bool:
    """Dated, it is open from its day. Undated, it is open when the pair has no earlier match to play."""
    if match.round is None or by.entry is None:
        return True
    if day := match.date or match.round.date:
        return day <= timezone.localdate(timezone=match.club.zone)
    if not match.round.stage.system.calendar:
        return True
    earlier = seated(by.entry).filter(round__stage=match.round.stage_id, round__number__lt=match.round.number)
    return not earlier.filter(finished=False, date=None).exists()
