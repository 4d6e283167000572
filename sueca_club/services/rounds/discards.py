"""Deleting rounds that have no scores, with a copy in the log from which an undo brings them back."""

from collections.abc import Iterable, Mapping
from typing import Any

from engine.history import Meeting
from engine.match import Ending
from engine.scoring import Side
from sueca_club.access.rights import Actor
from sueca_club.models import Action, Bye, Match, Round, Stage
from sueca_club.queries.rounds.rounds import drawn_from
from sueca_club.queries.rounds.stage_history import history_of, published_rounds
from sueca_club.services.history.log import log_action
from sueca_club.services.rounds.tables import Seater
from sueca_club.services.sheets.totals import rescore, store_ending

_OF_ROUND = ("number", "state", "date", "published_at", "seed", "basis", "concessions")
_OF_MATCH = ("reason", "rematch", "date")
_OF_BYE = ("kind", "slot", "source")


def discard_rounds(rounds: Iterable[Round], by: Actor) -> None:
    """Delete rounds of one stage. Announced absences stay."""
    if not (listed := list(rounds)):
        return
    stage = listed[0].stage
    copies = [_copy_of(round_) for round_ in listed if round_.state in Round.DRAWN]
    undo_data = {"format": stage.format, "rounds": copies} if copies else None
    log_action(Action.ROUND_TAKEN_BACK, by, listed[0], before=_counts(copies) or None, undo_data=undo_data)
    for round_ in listed:
        stage.byes.filter(round_number=round_.number, announced=False).delete()
        round_.delete()


def _copy_of(round_: Round) -> dict[str, Any]:
    byes = round_.stage.byes.filter(round_number=round_.number, announced=False).order_by("pk")
    return {
        **{name: getattr(round_, name) for name in _OF_ROUND},
        "byes": list(byes.values("entry", *_OF_BYE)),
        "tables": [
            {
                **{name: getattr(match, name) for name in ("table", "slot", "third_place", *_OF_MATCH)},
                "entries": [match.seats(side) for side in Side],
                "sources": [match.source_a, match.source_b],
                "forfeit": match.forfeited
                and {"ending": match.ending, "at_fault": match.at_fault, "entry": match.stranded_id},
            }
            for match in round_.matches.order_by("slot")
        ],
    }


def _counts(copies: list[dict[str, Any]]) -> dict[str, int]:
    """What goes with the rounds, for the log and the preview."""
    tables = [table for copy in copies for table in copy["tables"]]
    counts = {
        "rounds": len(copies),
        "matches": len(tables),
        "dated": sum(bool(copy["date"]) for copy in copies),
        "postponed": sum(bool(table["date"]) for table in tables),
        "walkovers": sum(bool(table["forfeit"]) for table in tables),
    }
    return {name: count for name, count in counts.items() if count}


def can_bring_back(stage: Stage, saved: Mapping[str, Any]) -> bool:
    """Whether discarded rounds still follow the stage's published ones, and fit its format and field."""
    copies, history = saved["rounds"], history_of(stage)
    if saved["format"] != stage.format or copies[0]["number"] != published_rounds(stage) + 1:
        return False
    if drawn_from(stage).exists() or (
        history.rounds and stage.format_rules.is_fully_drawn(stage.plan, history)
    ):
        return False
    groups = {one.id: one.group for one in history.competitors}
    for copy in copies:
        tables = [[entry for side in table["entries"] for entry in side] for table in copy["tables"]]
        seated = {entry for table in tables for entry in table}
        away = stage.byes.filter(round_number=copy["number"], announced=True)
        named = seated | {bye["entry"] for bye in copy["byes"]}
        if not named <= groups.keys() or away.filter(entry__in=named).exists():
            return False
        if any(len({groups[entry] for entry in table}) > 1 for table in tables):
            return False
    return True


def bring_back(stage: Stage, saved: Mapping[str, Any], by: Actor) -> None:
    """Store discarded rounds again, in place of any draft. The caller holds the lock, and settles."""
    discard_rounds(stage.rounds.exclude(state__in=Round.PUBLIC), by)
    seater = Seater(stage, history_of(stage))
    rounds = [_stored(stage, seater, copy) for copy in saved["rounds"]]
    log_action(Action.ROUND_RESTORED, by, rounds[0], after=_counts(saved["rounds"]))


def _stored(stage: Stage, seater: Seater, copy: Mapping[str, Any]) -> Round:
    round_ = stage.rounds.create(**{name: copy[name] for name in _OF_ROUND})
    round_.refresh_from_db()
    Bye.objects.bulk_create(
        Bye(stage=stage, round_number=round_.number, entry_id=bye["entry"], **{n: bye[n] for n in _OF_BYE})
        for bye in copy["byes"]
    )
    matches = []
    for table in copy["tables"]:
        a, b = map(tuple, table["entries"])
        place = {
            "slot": table["slot"],
            "sources": tuple(table["sources"]),
            "third_place": table["third_place"],
        }
        match = Match(club_id=stage.tournament.club_id, round=round_, **{n: table[n] for n in _OF_MATCH})
        matches.append(seater.seat(match, Meeting(round_.number, table["table"], a, b, **place)))
    Match.objects.bulk_create(matches)
    for table in copy["tables"]:
        if forfeit := table["forfeit"]:
            match = round_.matches.get(slot=table["slot"])
            store_ending(match, Ending(forfeit["ending"]), forfeit["at_fault"] and Side(forfeit["at_fault"]))
            match.forfeited, match.stranded_id = True, forfeit["entry"]
            rescore(match)
    return round_
