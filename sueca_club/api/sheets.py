"""A match as REST shows it. Fields are declared for the schema, and filled directly for speed."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rest_framework import serializers

from engine.cards import Suit
from engine.match import Ending
from engine.scoring import Side, Worth
from sueca_club.api.base import Shape, score
from sueca_club.models import Match, Partnership
from sueca_club.queries.rounds import load_names
from sueca_club.queries.sheets import HandLine, MatchSheet, ObjectionLine, RubberLine, sheet_of
from sueca_club.services.sheets import told_hand
from sueca_club.wording.draws import reason_for
from sueca_club.wording.play import side_names

SIDES = [side.value for side in Side]
WORTHS = [worth.value for worth in Worth]


class SeatedPlayerSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()


class DisputeSerializer(Shape):
    by = serializers.ChoiceField(SIDES, allow_null=True, help_text="Null if the sender gave no side.")
    number = serializers.IntegerField(allow_null=True, help_text="The hand, where it is about one.")
    hand = serializers.DictField(allow_null=True, help_text="That hand as this side has it.")


class ObjectionSerializer(DisputeSerializer):
    id = serializers.IntegerField()


class MatchSerializer(Shape):
    id = serializers.IntegerField()
    stage = serializers.IntegerField(allow_null=True)
    round = serializers.IntegerField(allow_null=True)
    table = serializers.IntegerField(allow_null=True)
    date = serializers.DateField(allow_null=True)
    a = serializers.IntegerField(allow_null=True, help_text="Null where the side is not one entry.")
    b = serializers.IntegerField(allow_null=True)
    entries_a = serializers.ListField(child=serializers.IntegerField())
    entries_b = serializers.ListField(child=serializers.IntegerField())
    name_a = serializers.CharField()
    name_b = serializers.CharField()
    players_a = SeatedPlayerSerializer(many=True)
    players_b = SeatedPlayerSerializer(many=True)
    third_place = serializers.BooleanField()
    rematch = serializers.BooleanField()
    reason = serializers.CharField(help_text="Why the draw seated it so, or empty.")
    revision = serializers.IntegerField()
    finished = serializers.BooleanField()
    counts = serializers.BooleanField(help_text="Finished, and confirmed where that is needed.")
    sent_by = serializers.ChoiceField(SIDES, allow_null=True, help_text="The side whose phone finished it.")
    dispute = DisputeSerializer(allow_null=True, help_text="The first of `objections`.")
    objections = ObjectionSerializer(many=True, help_text="All that are open, oldest first.")
    provisional = serializers.BooleanField(help_text="A match that leads to it has no result.")
    ending = serializers.ChoiceField([ending.value for ending in Ending])
    winner = serializers.ChoiceField(SIDES, allow_null=True)
    rubbers_won = score()
    games = score()
    card_points = score()
    card_points_missing = serializers.BooleanField()

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return _match(instance, sheet_of(instance).objections if instance.disputed else ())


class PlaySerializer(Shape):
    """Seats 0 to 3 are in playing order, and 0 and 2 are side a."""

    cards = serializers.ListField(
        child=serializers.CharField(max_length=8),
        max_length=100,
        help_text='Forty, in the order played: "7H".',
    )
    trump = serializers.ChoiceField([suit.value for suit in Suit])
    leader = serializers.IntegerField(
        min_value=0, max_value=3, help_text="The seat that led the first trick."
    )


class HandSerializer(Shape):
    id = serializers.IntegerField()
    number = serializers.IntegerField()
    points_a = serializers.IntegerField(allow_null=True)
    all_tricks = serializers.BooleanField()
    revoke_by = serializers.ChoiceField(SIDES, allow_null=True)
    won_by = serializers.ChoiceField(SIDES, allow_null=True)
    worth = serializers.ChoiceField(WORTHS, allow_null=True)
    play = PlaySerializer(allow_null=True)
    counted = serializers.BooleanField()
    games = score(help_text="The games that it gave.")


class RubberSerializer(Shape):
    number = serializers.IntegerField()
    games = score()
    typed = score(allow_null=True, help_text="A slip's games as they were typed.")
    carry = serializers.IntegerField()
    winner = serializers.ChoiceField(SIDES, allow_null=True)
    finished = serializers.BooleanField()
    counted = serializers.BooleanField()
    hands = HandSerializer(many=True)


class SheetSerializer(MatchSerializer):
    rules = serializers.DictField()
    rubbers = RubberSerializer(many=True)
    reopened = serializers.ListField(
        child=serializers.IntegerField(), help_text="Earlier rubbers to complete."
    )

    def to_representation(self, instance: Any) -> dict[str, Any]:
        sheet: MatchSheet = instance
        load_names(sheet.match)
        rubbers = list(map(_rubber, sheet.rubbers))
        return {
            **_match(sheet.match, sheet.objections),
            "rules": vars(sheet.rules),
            "rubbers": rubbers,
            "reopened": sheet.score.reopened,
        }


def _match(match: Match, objections: Sequence[ObjectionLine]) -> dict[str, Any]:
    round_, names = match.round, side_names(match)
    day = match.date or (round_.date if round_ else None)
    told: dict[str, Any] = {
        "id": match.pk,
        "stage": round_ and round_.stage_id,
        "round": round_ and round_.number,
        "table": match.table,
        "date": day and day.isoformat(),
    }
    for side, pair in ((Side.A, match.pair_a), (Side.B, match.pair_b)):
        seats = match.seats(side)
        told[side.value] = seats[0] if len(seats) == 1 else None
        told |= {f"entries_{side}": seats, f"name_{side}": names[side], f"players_{side}": _players(pair)}
    return told | {
        "third_place": match.third_place,
        "rematch": match.rematch,
        "reason": reason_for(match),
        "revision": match.revision,
        "finished": match.finished,
        "counts": match.counts,
        "sent_by": match.side_of(match.sent_by_entry_id) if match.finished else None,
        "dispute": _objection(objections[0]) if objections else None,
        "objections": [{"id": one.id, **_objection(one)} for one in objections],
        "provisional": match.provisional,
        "ending": match.ending,
        "winner": match.winner or None,
        "rubbers_won": [match.rubbers_a, match.rubbers_b],
        "games": [match.games_a, match.games_b],
        "card_points": [match.card_points_a, match.card_points_b],
        "card_points_missing": match.card_points_missing,
    }


def _objection(one: ObjectionLine) -> dict[str, Any]:
    return {
        "by": one.side,
        "number": one.number,
        "hand": one.claim and told_hand(one.claim),
    }


def _players(pair: Partnership | None) -> list[dict[str, Any]]:
    return [{"id": player.pk, "name": player.name} for player in pair.players] if pair else []


def _rubber(rubber: RubberLine) -> dict[str, Any]:
    return {
        "number": rubber.number,
        "games": rubber.score.games,
        "typed": rubber.typed,
        "carry": rubber.score.carry,
        "winner": rubber.score.winner,
        "finished": rubber.score.finished,
        "counted": rubber.counted,
        "hands": list(map(_hand, rubber.hands)),
    }


def _hand(hand: HandLine) -> dict[str, Any]:
    counted = {"counted": hand.games is not None, "games": hand.games or (0, 0)}
    return {"id": hand.id, "number": hand.number, **asdict(hand.value), "play": hand.play, **counted}
