"""House rules: a setting for each difference between clubs, and the presets that name sets of them."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from enum import StrEnum, auto
from types import MappingProxyType
from typing import Any

from engine.errors import Code, RuleError
from engine.settings import clean_settings, setting, settings_in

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
    """What makes a bandeira, the hand that is worth four games."""

    ALL_TRICKS = auto()
    ALL_POINTS = auto()
    OFF = auto()


class Tie(StrEnum):
    """What a hand that ends 60-60 does to the score. docs/rules.md describes each choice."""

    CARRY = auto()
    DOUBLE = auto()
    VOID = auto()
    BOTH = auto()


class MatchShape(StrEnum):
    """What `match_length` counts: the rubbers needed to win, the rubbers played or the hands played."""

    FIRST_TO = auto()
    RUBBERS = auto()
    HANDS = auto()


class DecidedBy(StrEnum):
    """What decides a match of a fixed number of hands."""

    CARD_POINTS = auto()
    GAMES = auto()


@dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules for playing and scoring a match. The defaults are the `classic` preset."""

    direction: Direction = setting(Direction.ANTICLOCKWISE)
    follow: Follow = setting(Follow.SUIT)
    double_from: int | None = setting(91, limits=(HALF_PACK + 2, PACK_POINTS), optional=True)
    sweep: Sweep = setting(Sweep.ALL_TRICKS)
    tie: Tie = setting(Tie.CARRY)
    revoke_games: int = setting(4, limits=(1, 20))
    games_to_win: int = setting(4, limits=(1, 100))
    match_shape: MatchShape = setting(MatchShape.FIRST_TO)
    match_length: int = setting(1, limits=(1, 40))
    decided_by: DecidedBy = setting(DecidedBy.CARD_POINTS)
    decider: bool = setting(False)
    bye_games: int = setting(0, limits=(0, 1000))
    # None stands for the usual award, which depends on `match_shape`.
    bye_card_points: int | None = setting(None, limits=(0, 10_000), optional=True)
    walkover_games: int | None = setting(None, limits=(0, 1000), optional=True)
    walkover_card_points: int | None = setting(None, limits=(0, 10_000), optional=True)

    def __post_init__(self) -> None:
        clean_settings(self)

    @property
    def fixed_hands(self) -> int | None:
        """The number of hands in a match, or None if a match is played in rubbers."""
        return self.match_length if self.match_shape is MatchShape.HANDS else None

    @property
    def on_card_points(self) -> bool:
        """Whether card points alone decide the match, so that no games are counted."""
        return self.match_shape is MatchShape.HANDS and self.decided_by is DecidedBy.CARD_POINTS

    @property
    def max_rubbers(self) -> int:
        """The number of rubbers in the longest possible match, including any decider."""
        if self.match_shape is MatchShape.FIRST_TO:
            return 2 * self.match_length - 1
        if self.match_shape is MatchShape.HANDS:
            return 1
        return self.match_length + (self.decider and self.match_length % 2 == 0)

    @property
    def bye_award(self) -> tuple[int, int]:
        """The games and the card points given for a bye."""
        return self.bye_games, self._or_half_the_points(self.bye_card_points)

    @property
    def walkover_award(self) -> tuple[int, int]:
        """The games and the card points given to the side that turned up for a walkover."""
        if self.walkover_games is not None:
            games = self.walkover_games
        elif self.fixed_hands:
            games = 0 if self.on_card_points else self.fixed_hands
        else:
            games = self.match_length * self.games_to_win
        return games, self._or_half_the_points(self.walkover_card_points)

    def _or_half_the_points(self, card_points: int | None) -> int:
        """Return the card points given, or if None, 60 for each hand of a match of fixed hands."""
        return HALF_PACK * (self.fixed_hands or 0) if card_points is None else card_points

    def settings(self) -> dict[str, Any]:
        """Return every setting by name, in the form that `house_rules` takes."""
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
        "card_points": Rules(match_shape=MatchShape.HANDS, match_length=4),
    }
)
SETTINGS = settings_in(Rules)


def house_rules(preset: str = DEFAULT_PRESET, changes: Mapping[str, Any] | None = None) -> Rules:
    """Return a preset with some settings changed. `"off"`, `None` and `False` all switch a bonus off."""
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
