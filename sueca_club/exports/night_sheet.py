"""An evening's matches as a spreadsheet for a helper to fill in, which the import of results can read."""

from django.utils.translation import gettext as _

from engine.scoring import Side
from sueca_club.exceptions import NotFound
from sueca_club.exports.downloads import Download, file_name
from sueca_club.exports.excel import Value, Worksheet, as_xlsx
from sueca_club.models import Match, Round, Stage
from sueca_club.queries.rounds.arrears import left_to_play
from sueca_club.wording import labels, play
from sueca_club.wording.club_words import using_words_of


def has_several_rubbers(stage: Stage) -> bool:
    return stage.plan.rules.match_length > 1 and not stage.plan.rules.fixed_hands


def needs_card_points(stage: Stage) -> bool:
    """Return whether the standings need card points besides the score that decides a match."""
    return stage.ranking.uses_card_points and not stage.plan.rules.on_card_points


def what_to_write(stage: Stage) -> str:
    if has_several_rubbers(stage):
        return _("Write the games of each rubber, with side A first, like this: 4-2, 1-4, 4-3")
    if stage.plan.rules.on_card_points:
        return _("Write each side’s card points.")
    return _("Write each side’s games.")


def spreadsheet(round_: Round) -> Download:
    if not round_.is_public:
        raise NotFound
    stage = round_.stage
    with using_words_of(stage.tournament.club):
        # One cell holds several rubbers, and as text Excel leaves "4-2" alone.
        scores = [_("Result")] if has_several_rubbers(stage) else [_("Score A"), _("Score B")]
        points = (
            [f"{labels.measure('card_points')} ({side.upper()})" for side in Side]
            if needs_card_points(stage)
            else []
        )
        heads = [_("Round"), _("Table"), _("Date"), _("Side A"), *scores, _("Side B"), *points, _("Note")]

        def row(match: Match, note: str) -> dict[str, Value]:
            names = play.side_names(match)
            place: list[Value] = [match.round.number if match.round else None, match.table, round_.date]
            sides = {_("Side A"): names[Side.A], _("Side B"): names[Side.B], _("Note"): note}
            return dict(zip(heads, place, strict=False)) | sides

        tonight, owed = left_to_play(round_)
        rows = [
            *(row(match, "") for match in tonight),
            *(row(match, _("Owed from another day")) for match in owed),
        ]
        notes = [
            what_to_write(stage),
            _("Leave a match that was not played empty. If one was played on another day, change its date."),
            _("For a side that did not come, write “absent” in place of its score.") if scores[1:] else "",
        ]
        sheet = Worksheet(str(round_), heads, rows, [] if scores[1:] else scores, notes)
        return Download(file_name(stage.tournament, str(round_), "xlsx"), as_xlsx([sheet]))
