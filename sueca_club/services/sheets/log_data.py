"""The JSON that the log keeps of a hand, an ending and a signature, to show and to undo them."""

from dataclasses import asdict, dataclass
from typing import Any

from engine.match import Ending, Sheet
from engine.scoring import Hand, Side
from engine.slips import Slip
from sueca_club.models import Match


@dataclass(frozen=True)
class Signature:
    """Who sent a sheet, whether it was confirmed, and the changed hand's source. An undo puts them back."""

    confirmed: bool
    account: int | None
    entry: int | None
    source: str = ""

    def restore_on(self, match: Match) -> None:
        match.confirmed = self.confirmed
        # An archive holds 0 for a record that is gone.
        match.sent_by_id, match.sent_by_entry_id = self.account or None, self.entry or None


def signature_to_json(match: Match, source: str = "") -> dict[str, Any]:
    return asdict(Signature(match.confirmed, match.sent_by_id, match.sent_by_entry_id, source))


def hand_to_json(hand: Hand) -> dict[str, Any]:
    """Return a hand's values without the empty ones. `Hand(**data)` gives the hand back."""
    return {name: value for name, value in asdict(hand).items() if value is not None and value is not False}


def ending_to_json(sheet: Sheet) -> dict[str, Any]:
    return {
        "ending": sheet.ending,
        "at_fault": sheet.at_fault,
        "games": [list(games) for games in sheet.slip.games],
        "card_points": sheet.slip.card_points and list(sheet.slip.card_points),
    }


def ending_from_json(data: dict[str, Any]) -> Sheet:
    points = data["card_points"]
    slip = Slip(tuple((a, b) for a, b in data["games"]), points and (points[0], points[1]))
    return Sheet((), Ending(data["ending"]), data["at_fault"] and Side(data["at_fault"]), slip)
