"""Describing the log's lines. They hold ids, so names are shown as they are now."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import Any

from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from engine.match import Ending, Sheet
from engine.scoring import Hand, Side
from engine.slips import Slip
from sueca_club.models import Action, Announcement, ConfirmedBy, Entry, LogEntry, Player, Role, Round, User
from sueca_club.models.rounds import round_name, table_name
from sueca_club.wording import errors, labels, money, play, results, times
from sueca_club.wording.seasons import BASES

_NAMES: labels.Labels = {
    **labels.SETTINGS,
    # The words for a choice of `leavers` need no name before them.
    **{name: label for name, label in labels.OPTIONS.items() if name != "leavers"},
    **labels.TABLE_POINTS,
    # Many things have a name, and it needs no label.
    **{name: label for name, label in Entry.labels().items() if name != "name"},
    "affiliation_best": _("How many entries count for each parish or club"),
    **{
        field.name: field.verbose_name
        for field in Announcement._meta.fields
        if field.name in Announcement.DETAILS
    },
    "auto_draw": _("Draw by itself"),
    "awaits_date": _("The day is not yet agreed"),
    "time": _("Hour"),
    "note": _("Note"),
    "best_next": _("And the best of those placed next"),
    "losers_of": _("Losers of rounds"),
    "poster": _("Poster"),
    "shows_numbers": _("Numbers shown"),
    "sponsor": _("Sponsor"),
    "avoid": _("Should not meet"),
    "best_of": _("How many results count"),
    "checked_in": _("Checked in"),
    "currency": _("Currency"),
    "dated": _("Rounds with a date"),
    "deadline": _("Deadline"),
    "entry_cap": _("Most entries"),
    "fee": _("Fee for an entry"),
    "fee_per_player": _("The fee is for each player"),
    "has_meal": _("There is a meal"),
    "meal_price": _("Price of a meal"),
    "meals": _("Meals"),
    "member_fee": _("Fee for members"),
    "members": _("Members"),
    "paid": _("Paid"),
    "phone": _("Phone"),
    "reserve": _("Reserve"),
    "takes_sign_ups": _("Anyone can sign up on the players’ page"),
    "least_attendance": _("Tournaments needed for a place"),
    "of_pairs": _("Partnerships"),
    "rates_friendlies": _("Friendlies count towards ratings"),
    "shows_chances": _("Show each side’s chance before a match"),
    "tournaments": _("Tournaments"),
    "double": _("Twice round"),
    "entered": _("Entries"),
    "lines": _("Lines"),
    "payments": _("Payments"),
    "results": _("Results"),
    "matches": _("Matches"),
    "minutes": _("Minutes"),
    "places": _("Places"),
    "postponed": _("Postponed matches"),
    "public": _("Public"),
    "seeded": _("Seeded"),
    "stage": _("Stage"),
    "third_place": _("Third-place match"),
    "walkovers": _("Walkovers"),
    "winner": _("Winner"),
}
REGULATION_SHOWN = 80
_VALUES: Mapping[str, labels.Labels] = {
    **labels.CHOICES,
    "absence": labels.BYES,
    "confirmed_by": dict(ConfirmedBy.choices),
    "format": labels.FORMATS,
    "measure": labels.MEASURES,
    "preset": labels.PRESETS,
    "role": dict(Role.choices),
    "status": labels.STATUSES,
}
_ABOUT_HANDS = (
    Action.HAND_ADDED,
    Action.HAND_CORRECTED,
    Action.HAND_STRUCK,
    Action.HAND_RESTORED,
    Action.DISPUTE_RAISED,
    Action.DISPUTE_ENDED,
    Action.DISPUTE_REOPENED,
)


@dataclass(frozen=True)
class DescribedLine:
    line: LogEntry
    who: str
    what: str
    subject: str
    before: str
    after: str


def describe_lines(lines: Iterable[LogEntry]) -> list[DescribedLine]:
    title_of = cache(results.round_title)
    listed = list(lines)
    reseated = LogEntry.objects.filter(action=Action.RESEATED, match__in={line.match_id for line in listed})
    changes = list(reseated.order_by("pk").values_list("pk", "match", "before__entries"))

    def seated_at(line: LogEntry) -> list[int]:
        """Return the entries that sat at the line's match, if others sit there now."""
        return (
            next((was for pk, match, was in changes if match == line.match_id and pk > line.pk), None) or []
        )

    return [
        DescribedLine(line, _who(line), str(line), _subject(line, title_of), *_change(line, seated_at(line)))
        for line in listed
    ]


def _who(line: LogEntry) -> str:
    if actor := line.by_user or line.by_entry:
        return str(actor)
    return gettext("The table") if line.match and line.match.round is None else gettext("Automatic")


def _subject(line: LogEntry, title_of: Callable[[Round], str]) -> str:
    about, parts = line.about, []
    if line.stage and line.stage.bracket and line.match and (round_ := line.match.round):
        parts.append(results.bracket_match_title(line.match, round_, title_of(round_), about.get("table")))
    elif "table" in about:
        parts.append(table_name(line.stage, about["round"], about["table"]))
    elif "round" in about:
        parts.append(round_name(line.stage, about["round"]))
    elif line.match:
        parts.append(str(line.match))
    if line.action == Action.PRIZES_CHANGED:
        parts.append(results.prize_title(about.get("place"), about.get("award", "")))
    if about.get("number"):
        parts.append(gettext("Hand %(number)d") % about)
    account = User.objects.filter(pk=about["account"]).first() if "account" in about else None
    parts += [str(named) for named in (line.entry, line.player, account) if named]
    if line.action in (Action.NUMBERS_SWAPPED, Action.ENTRIES_MERGED):
        parts.append(_value("entries", about["entries"]))
    if not parts and line.stage:
        parts.append(labels.stage_name(line.stage))
    return " · ".join(filter(None, parts))


def _change(line: LogEntry, seated: list[int]) -> tuple[str, str]:
    """Describe what a line's subject was before and after."""
    before, after = line.before or {}, line.after or {}
    if failure := line.about.get("failure"):
        return "", errors.describe_failure(failure)
    if "payment" in line.about:
        amount = money.money(Decimal(after["amount"]), line.club)
        return "", " · ".join(filter(None, [f"{money.payment_kind(after['kind'])}: {amount}", after["note"]]))
    if line.action == Action.ROUND_DRAWN and "seed" in after:
        return "", gettext("Drawn with seed %(seed)s.") % after
    if line.about.get("needless"):
        return "", gettext("Not needed after a correction")
    if line.action == Action.FORFEIT_CHANGED and after.get("ending") == Ending.PLAYED:
        return "", gettext("It is back in the tournament")
    if line.action in _ABOUT_HANDS or "ending" in (after or before):
        # The match may have been deleted with its round.
        unknown = {Side.A: gettext("First side"), Side.B: gettext("Second side")}
        names = play.distinct_side_names(line.match) if line.match else unknown
        if len(seated) == len(Side):
            names = {side: _value("entries", [entry]) for side, entry in zip(Side, seated, strict=True)}
        if line.action == Action.RESULT_SET:
            before = {}
        return _hand_or_ending(before, names), _hand_or_ending(after, names)
    return _values(before, after), _values(after, before)


def _hand_or_ending(data: Mapping[str, Any], names: play.SideNames) -> str:
    if "ending" not in data:
        return play.hand(Hand(**data), names) if data else ""
    if data["ending"] == Ending.PLAYED:
        return gettext("No final score entered")
    slip = Slip(tuple(data["games"]), data["card_points"])
    return play.ending(Sheet((), Ending(data["ending"]), data["at_fault"], slip), names)


def _values(values: Mapping[str, Any], others: Mapping[str, Any]) -> str:
    """Describe the values that differ from those on the other side of the change."""
    parts = []
    # In an order of our own, because PostgreSQL does not keep that of the keys.
    for name in sorted(values, key=lambda name: (name == "reason", str(_NAMES.get(name, "")), name)):
        value = values[name]
        if name in others and others[name] == value:
            continue
        shown = _values(value, others.get(name) or {}) if isinstance(value, Mapping) else _value(name, value)
        if shown:
            parts.append(f"{_NAMES[name]}: {shown}" if name in _NAMES else shown)
    return "; ".join(parts)


def _value(name: str, value: Any) -> str:
    if value in (None, "", []):
        return "" if name == "reason" else "–"
    if isinstance(value, bool):
        return gettext("yes") if value else gettext("no")
    if name in ("players", "entries", "avoid"):
        known = (Player if name == "players" else Entry).objects.in_bulk(value)
        return ", ".join(str(known[pk]) for pk in value if pk in known)
    if name in ("reserve", "winner"):
        return _value("players" if name == "reserve" else "entries", [value])
    if name == "tournaments":
        return str(len(value))
    if name == "regulation":
        return Truncator(value).chars(REGULATION_SHOWN)
    if name == "losers_of":
        return ", ".join(map(str, value))
    if name == "rank_by" and isinstance(value, str):
        return str(BASES.get(value, value))
    if name == "rank_by":
        return ", ".join(map(labels.measure, value))
    if name in ("draw_at", "deadline"):
        return times.date_and_time(datetime.fromisoformat(value))
    if name == "dates":
        days = sorted({day for _number, day in value if day})
        return " … ".join(_value("date", day) for day in dict.fromkeys(days[:1] + days[-1:])) or "–"
    if name == "date":
        return date_format(date.fromisoformat(str(value)))
    if name in ("hour", "time"):
        return str(value)[:5]
    if isinstance(value, list):
        return "–".join(map(str, value))
    return str(_VALUES.get(name, {}).get(value, value))
