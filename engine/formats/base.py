"""What a format is: the few questions that the site asks of any stage."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from engine.errors import Code, RuleError
from engine.history import Bye, ByeKind, History, Meeting, Seats, Status
from engine.outcomes import Verdict
from engine.pairing.reasons import Reason
from engine.pairing.swiss import Concession
from engine.rules import Rules
from engine.settings import clean_settings, setting, settings_in
from engine.standings import Ranking, Standings

MAX_ROUNDS = 200


class Leavers(StrEnum):
    """What becomes of the matches of an entry that leaves a league."""

    WALKOVERS = auto()
    SET_ASIDE = auto()


@dataclass(frozen=True)
class Options:
    """A stage's settings for its format. A format takes only those in `Format.options`."""

    # None leaves it to the size of the field.
    rounds: int | None = setting(None, limits=(1, MAX_ROUNDS), optional=True)
    seeded: bool = setting(False, fixed_once_drawn=True)
    groups: int = setting(1, limits=(1, 256), fixed_once_drawn=True)
    double: bool = setting(False, fixed_once_drawn=True)
    third_place: bool = setting(False)
    leavers: Leavers = setting(Leavers.WALKOVERS)

    def __post_init__(self) -> None:
        clean_settings(self)


OPTIONS = settings_in(Options)


@dataclass(frozen=True)
class Plan:
    rules: Rules
    ranking: Ranking
    options: Options = field(default_factory=Options)


@dataclass(frozen=True)
class Drawn:
    """New tables and byes: one round, or a whole calendar."""

    meetings: tuple[Meeting, ...] = ()
    byes: tuple[Bye, ...] = ()
    # By the slot of the table.
    reasons: Mapping[int, Reason] = field(default_factory=dict)
    concessions: frozenset[Concession] = frozenset()
    groups: Mapping[int, int] = field(default_factory=dict)
    # What `Format.draws_on` would give, where the draw has already worked that out.
    figures: Mapping[int, int] | None = None


@dataclass(frozen=True)
class Amendments:
    """What published rounds need, now that a result or the field has changed."""

    # Meetings and byes as they should now be seated, each in its old round and slot.
    reseated: tuple[Meeting | Bye, ...] = ()
    added: Drawn = field(default_factory=Drawn)
    # (round, entry): seated only to hold a place in the bracket, so its opponent goes through.
    out: frozenset[tuple[int, int]] = frozenset()
    # (round, slot): its seats are not certain, because a match that leads to it has no result.
    provisional: frozenset[tuple[int, int]] = frozenset()


class Format(ABC):
    name: str
    options: frozenset[str]
    rank_by: tuple[str, ...]
    defaults = Options()
    # How many entries make a side.
    side_size = 1
    # What a drawn bye scores as. None makes it a rest, and rules out announced absences.
    bye: Verdict | None = None
    # Drawn all at once and published; its matches can be played in any order.
    calendar = False
    # Winners move on, so every match needs one, and nobody joins once it is drawn.
    bracket = False

    @abstractmethod
    def expected_rounds(self, options: Options, entries: int) -> int:
        """How many rounds a field of this size plays."""

    @abstractmethod
    def draw(self, plan: Plan, history: History, seed: int) -> Drawn:
        """What follows the published rounds. `check_draw` has passed."""

    def is_fully_drawn(self, plan: Plan, history: History) -> bool:
        return history.rounds >= self.expected_rounds(plan.options, len(history.competitors))

    def draws_on(self, plan: Plan, history: History) -> Mapping[int, int]:
        """The figures, by entry, that the next draw takes from results. If they change, a draft is stale."""
        return {}

    def is_settled(self, options: Options, number: int) -> bool:
        """Whether earlier results alone say who meets whom in a round, so that there is nothing to draw."""
        return False

    def spare_table(self, history: History) -> Meeting | None:
        """A table for those who sit the latest round out, once a late entry has made them enough."""
        if self.bye is None or not history.rounds:
            return None
        meetings = [meeting for meeting in history.meetings if meeting.round == history.rounds]
        seated = {entry for meeting in meetings for entry in meeting.entries}
        idle = sorted(one.id for one in history.available(history.rounds) if one.id not in seated)
        if len(idle) < 2 * self.side_size:
            return None
        a, b = idle[: self.side_size], idle[self.side_size : 2 * self.side_size]
        tables = {meeting.table for meeting in meetings}
        table = min(set(range(1, len(tables) + 2)) - tables)
        slot = 1 + max((meeting.slot for meeting in meetings), default=-1)
        return Meeting(history.rounds, table, tuple(a), tuple(b), slot=slot)

    def least_entries(self, options: Options) -> int:
        return 2 * self.side_size * options.groups

    def waits_for(self, history: History) -> list[Meeting]:
        """The unfinished matches that the next draw depends on."""
        return history.unfinished()

    def check_draw(self, plan: Plan, history: History) -> None:
        self._check_rounds_left(plan, history)
        if missing := self.waits_for(history):
            raise RuleError(Code.RESULTS_MISSING, tables=[(one.round, one.table) for one in missing])
        self._check_field(plan, history)

    def typed(
        self, plan: Plan, history: History, tables: Sequence[tuple[Seats, Seats]], byes: Mapping[int, ByeKind]
    ) -> Drawn:
        """The next round as the organiser drew it. Whoever is left out is absent."""
        self._check_rounds_left(plan, history)
        if not tables:
            raise RuleError(Code.NO_TABLES)
        if any(len(side) != self.side_size for table in tables for side in table):
            raise RuleError(Code.WRONG_SIDE_SIZE, size=self.side_size)
        known = {competitor.id for competitor in history.competitors}
        named = Counter([*(entry for table in tables for side in table for entry in side), *byes])
        for entry, times in named.items():
            if entry not in known:
                raise RuleError(Code.NOT_IN_STAGE, id=entry)
            if times > 1:
                raise RuleError(Code.REPEATED_ENTRANT, entry=entry)
        number = history.rounds + 1
        return Drawn(
            meetings_of(number, tables),
            tuple(
                Bye(number, entry, kind, slot) for slot, (entry, kind) in enumerate(byes.items(), len(tables))
            ),
        )

    def amend(self, plan: Plan, history: History) -> Amendments:
        return Amendments()

    def standings(self, plan: Plan, history: History) -> Standings:
        return Standings(history, plan.rules, plan.ranking, self.bye)

    def _check_rounds_left(self, plan: Plan, history: History) -> None:
        if history.rounds and self.is_fully_drawn(plan, history):
            raise RuleError(Code.NO_ROUNDS_LEFT, rounds=history.rounds)

    def _check_field(self, plan: Plan, history: History) -> None:
        count, least = len(history.available(history.rounds + 1)), self.least_entries(plan.options)
        if count < least:
            raise RuleError(Code.TOO_FEW_ENTRIES, count=count, least=least)


def meetings_of(round_: int, tables: Sequence[tuple[Seats, Seats]]) -> tuple[Meeting, ...]:
    return tuple(Meeting(round_, slot + 1, a, b, slot=slot) for slot, (a, b) in enumerate(tables))


def leavers_of(history: History) -> set[int]:
    return {one.id for one in history.competitors if one.status is not Status.ACTIVE}
