"""Turns each match's dispute, and those that waited behind it in the log, into rows.

It also notes which hands and results are the desk's word, which the log alone used to know.
"""

from collections import defaultdict
from typing import Any

from django.apps.registry import Apps
from django.db import migrations

CHUNK = 500


def side_of(match: Any, entry_id: int | None) -> str | None:
    seats = {"a": (match.entry_a_id, match.second_a_id), "b": (match.entry_b_id, match.second_b_id)}
    return next((side for side in seats if entry_id and entry_id in seats[side]), None)


def open_disputes(match: Any) -> list[dict[str, Any]]:
    """The one on the match, then those logged after it, less any whose hand was struck out."""
    later: list[dict[str, Any]] = []
    for line in match.log.filter(action__in=("dispute_raised", "hand_struck")).order_by("pk"):
        number = dict(line.about).get("number")
        dispute = {"by": side_of(match, line.by_entry_id), "number": number, "hand": line.after}
        if line.action == "hand_struck":
            later = [one for one in later if (one["number"] or 0) < (number or 0)]
        else:
            later = [] if dispute == match.dispute else [*later, dispute]
    return [dict(match.dispute), *later]


def make_objections(apps: Apps, schema_editor: Any) -> None:
    hands, matches = (apps.get_model("sueca_club", name).objects for name in ("Hand", "Match"))
    for match in matches.filter(dispute__isnull=False):
        live = hands.filter(rubber__match=match, struck=False).order_by("rubber__number", "position")
        by_number = dict(enumerate(live, 1))
        for dispute in open_disputes(match):
            hand = by_number.get(dispute.get("number") or 0) if dispute.get("hand") else None
            about = {"hand": hand, "claim": dispute["hand"]} if hand else {}
            match.objections.create(side=dispute.get("by") or "", holds=not match.counts, **about)
        # A dispute used to hold a result by unconfirming it. Now the objection itself does.
        needs_nobody = match.round is None or match.round.stage.tournament.confirmed_by == "nobody"
        matches.filter(pk=match.pk).update(disputed=True, confirmed=match.confirmed or needs_nobody)


def note_sources(apps: Apps, schema_editor: Any) -> None:
    """Whose word each hand is, from the last line of the log that set it."""
    lines = apps.get_model("sueca_club", "LogEntry").objects.order_by("pk")
    lines = lines.filter(action__in=("hand_added", "hand_corrected", "hand_restored"))
    columns = ("about", "action", "by_user", "by_entry", "match__entry_a", "match__second_a")
    sources: dict[Any, str] = {}
    for about, action, user, entry, *side_a in lines.values_list(*columns).iterator(CHUNK):
        by_one_side = ("a" if entry in side_a else "b") if entry and action == "hand_added" else ""
        sources[dict(about).get("hand")] = "desk" if user else by_one_side
    ids: dict[str, list[Any]] = defaultdict(list)
    for hand, source in sources.items():
        ids[source].append(hand)
    hands = apps.get_model("sueca_club", "Hand").objects
    for source in ("a", "b", "desk"):
        for start in range(0, len(ids[source]), CHUNK):
            hands.filter(pk__in=ids[source][start : start + CHUNK]).update(source=source)


def sign_overruled(apps: Apps, schema_editor: Any) -> None:
    """A result that counts because the desk overruled its last objection becomes the desk's word."""
    matches = apps.get_model("sueca_club", "Match").objects
    unsigned = matches.filter(counts=True, disputed=False, sent_by=None)
    ended = unsigned.filter(log__action="dispute_ended", log__by_user__isnull=False)
    for match in ended.distinct():
        last = match.log.exclude(action="match_moved").latest("pk")
        if last.action == "dispute_ended":
            matches.filter(pk=match.pk).update(sent_by=last.by_user_id)


class Migration(migrations.Migration):
    # Apart from the changes of schema around it, which PostgreSQL refuses in one transaction with new rows.
    dependencies = [("sueca_club", "0002_objections_undo_and_bin")]
    operations = [
        migrations.RunPython(make_objections),
        migrations.RunPython(note_sources),
        migrations.RunPython(sign_overruled),
    ]
