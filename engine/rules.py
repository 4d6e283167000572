"""House rules: every difference between clubs is a setting, and a preset names a set of them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum, auto
from types import MappingProxyType
from typing import Any

from engine.errors import Code, RuleError

PACK_POINTS = 120
HALF_PACK = PACK_POINTS // 2
RISCA_GAMES = 2
BANDEIRA_GAMES = 4


class Direction(StrEnum):
    ANTICLOCKWISE = auto()
    CLOCKWISE = auto()


class Follow(StrEnum):
    """What a player who holds the suit led may play."""

    SUIT = auto()
    SUIT_OR_TRUMP = auto()


class Sweep(StrEnum):
    """What makes a bandeira."""

    ALL_TRICKS = auto()
    ALL_POINTS = auto()
    OFF = auto()


class Tie(StrEnum):
    """What 60-60 does."""

    CARRY = auto()
    DOUBLE = auto()
    VOID = auto()
    BOTH = auto()


class Shape(StrEnum):
    """What `match_length` counts."""

    FIRST_TO = auto()
    RUBBERS = auto()
    HANDS = auto()


class Count(StrEnum):
    """What decides a match of a fixed number of hands."""

    CARD_POINTS = auto()
    GAMES = auto()


CHOICES: Mapping[str, type[StrEnum]] = {
    "direction": Direction,
    "follow": Follow,
    "sweep": Sweep,
    "tie": Tie,
    "match_shape": Shape,
    "decided_by": Count,
}
RANGES: Mapping[str, tuple[int, int]] = {
    "double_from": (HALF_PACK + 2, PACK_POINTS),
    "revoke_games": (1, 20),
    "games_to_win": (1, 100),
    "match_length": (1, 40),
    "bye_games": (0, 1000),
    "bye_card_points": (0, 10_000),
    "walkover_games": (0, 1000),
    "walkover_card_points": (0, 10_000),
}
OPTIONAL = frozenset({"double_from", "bye_card_points", "walkover_games", "walkover_card_points"})


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How hands give games, games a rubber and rubbers a match. The defaults are `classic`."""

    direction: Direction = Direction.ANTICLOCKWISE
    follow: Follow = Follow.SUIT
    double_from: int | None = 91
    sweep: Sweep = Sweep.ALL_TRICKS
    tie: Tie = Tie.CARRY
    revoke_games: int = 4
    games_to_win: int = 4
    match_shape: Shape = Shape.FIRST_TO
    match_length: int = 1
    decided_by: Count = Count.CARD_POINTS
    decider: bool = False
    bye_games: int = 0
    # None stands for the usual award, which depends on the shape of the match.
    bye_card_points: int | None = None
    walkover_games: int | None = None
    walkover_card_points: int | None = None

    def __post_init__(self) -> None:
        for name, kind in CHOICES.items():
            value = getattr(self, name)
            if value not in list(kind):
                raise RuleError(Code.SETTING_NOT_A_CHOICE, setting=name, choices=list(map(str, kind)))
            object.__setattr__(self, name, kind(value))
        if not isinstance(self.decider, bool):
            raise RuleError(Code.SETTING_NOT_A_CHOICE, setting="decider", choices=["true", "false"])
        for name, (low, high) in RANGES.items():
            value = getattr(self, name)
            if value is None and name in OPTIONAL:
                continue
            if type(value) is not int or not low <= value <= high:
                raise RuleError(Code.SETTING_OUT_OF_RANGE, setting=name, low=low, high=high)

    @property
    def fixed_hands(self) -> int | None:
        """How many hands a match has, where that is fixed."""
        return self.match_length if self.match_shape is Shape.HANDS else None

    @property
    def on_card_points(self) -> bool:
        """Whether card points alone decide the match, so that no games are counted."""
        return self.match_shape is Shape.HANDS and self.decided_by is Count.CARD_POINTS

    @property
    def most_rubbers(self) -> int:
        if self.match_shape is Shape.FIRST_TO:
            return 2 * self.match_length - 1
        if self.match_shape is Shape.HANDS:
            return 1
        return self.match_length + (self.decider and self.match_length % 2 == 0)

    @property
    def bye_award(self) -> tuple[int, int]:
        """The games and the card points of a bye."""
        return self.bye_games, self._or_half(self.bye_card_points)

    @property
    def walkover_award(self) -> tuple[int, int]:
        """The games and the card points of the side that turned up."""
        if self.walkover_games is not None:
            games = self.walkover_games
        elif self.fixed_hands:
            games = 0 if self.on_card_points else self.fixed_hands
        else:
            games = self.match_length * self.games_to_win
        return games, self._or_half(self.walkover_card_points)

    def _or_half(self, card_points: int | None) -> int:
        return HALF_PACK * (self.fixed_hands or 0) if card_points is None else card_points

    def settings(self) -> dict[str, Any]:
        """Every setting by name, as `house_rules` takes them."""
        return asdict(self)


DEFAULT_PRESET = "classic"
PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "classic": Rules(),
        "simple": Rules(
            direction=Direction.CLOCKWISE,
            follow=Follow.SUIT_OR_TRUMP,
            double_from=None,
            sweep=Sweep.OFF,
            tie=Tie.BOTH,
        ),
        "mocas": Rules(match_length=3),
        "long_race": Rules(games_to_win=15),
        "card_points": Rules(match_shape=Shape.HANDS, match_length=4),
    }
)
SETTINGS = tuple(field.name for field in fields(Rules))


def house_rules(preset: str = DEFAULT_PRESET, changes: Mapping[str, Any] | None = None) -> Rules:
    """A preset with some settings changed. `"off"`, `None` and `False` all switch a bonus off."""
    if preset not in PRESETS:
        raise RuleError(Code.UNKNOWN_PRESET, preset=preset, choices=list(PRESETS))
    changes = dict(changes or {})
    for name in changes:
        if name not in SETTINGS:
            raise RuleError(Code.UNKNOWN_SETTING, setting=name, choices=list(SETTINGS))
    for name, off in (("double_from", None), ("sweep", Sweep.OFF)):
        if name in changes and (changes[name] in ("off", None) or changes[name] is False):
            changes[name] = off
    return replace(PRESETS[preset], **changes)
