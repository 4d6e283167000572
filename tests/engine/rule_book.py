"""The rules of scoring restated without the engine's arithmetic, and random matches to compare it on."""

from dataclasses import dataclass, field

from hypothesis import strategies as st

from engine.rules import Rules
from engine.scoring import Hand

POINTS = [points for points in range(121) if points not in (1, 119)]
UNCOUNTED = [Hand(won_by=side, worth=worth) for side in "ab" for worth in ("win", "risca", "bandeira")]
SPECIAL = [Hand(0), Hand(120), Hand(0, True), Hand(120, True), Hand(revoke_by="a"), Hand(revoke_by="b")]

any_rules = st.builds(
    Rules,
    double_from=st.sampled_from([91, None, 62, 90, 120]),
    sweep=st.sampled_from(["all_tricks", "all_points", "off"]),
    tie=st.sampled_from(["carry", "double", "void", "both"]),
    revoke_games=st.sampled_from([4, 1, 2, 7]),
    games_to_win=st.sampled_from([4, 1, 2, 10, 15]),
    match_shape=st.sampled_from(["first_to", "rubbers", "hands"]),
    match_length=st.integers(1, 4),
    decided_by=st.sampled_from(["card_points", "games"]),
    decider=st.booleans(),
)


def deal(lot, counted):
    """Return a random hand. Ties and bonuses come far more often than at a real table."""
    kinds = [[Hand(60)], SPECIAL, [Hand(points) for points in (29, 30, 59, 61, 90, 91, lot.choice(POINTS))]]
    return lot.choice(lot.choice(kinds if counted else [*kinds, UNCOUNTED]))


def card_points(hand):
    if hand.revoke_by:
        return (0, 120) if hand.revoke_by == "a" else (120, 0)
    return None if hand.points_a is None else (hand.points_a, 120 - hand.points_a)


def value(hand, rules):
    """Return which side won the hand, 0 or 1, and how many games it is worth."""
    if hand.revoke_by:
        return "ba".index(hand.revoke_by), rules.revoke_games
    has_risca = rules.double_from is not None
    if hand.won_by:
        side = "ab".index(hand.won_by)
        bandeira = hand.worth == "bandeira" and rules.sweep != "off"
        risca = hand.worth != "win" and has_risca
    else:
        side = 0 if hand.points_a > 60 else 1
        points = card_points(hand)[side]
        bandeira = {"all_tricks": hand.all_tricks, "all_points": points == 120, "off": False}[rules.sweep]
        risca = has_risca and points >= rules.double_from
    return side, 4 if bandeira else 2 if risca else 1


@dataclass
class Rubber:
    rules: Rules
    hands: list = field(default_factory=list)
    # With any overshoot, as a slip would have them.
    games: list = field(default_factory=lambda: [0, 0])
    ties: int = 0

    @property
    def by_count(self):
        return self.rules.match_shape == "hands"

    @property
    def by_points(self):
        return self.by_count and self.rules.decided_by == "card_points"

    @property
    def points(self):
        return tuple(sum((card_points(hand) or (0, 0))[side] for hand in self.hands) for side in (0, 1))

    @property
    def ahead(self):
        a, b = self.points if self.by_points else self.games
        return "a" if a > b else "b" if b > a else None

    @property
    def over(self):
        if self.by_count:
            return len(self.hands) >= self.rules.match_length and bool(self.ahead or not self.rules.decider)
        return max(self.games) >= self.rules.games_to_win and bool(self.ahead)

    @property
    def counted(self):
        games = list(self.games)
        if self.over and not self.by_count:
            won = "ab".index(self.ahead)
            while games[won] > self.rules.games_to_win and games[won] > games[1 - won] + 1:
                games[won] -= 1
        return tuple(games)

    def play(self, hand):
        self.hands.append(hand)
        if self.by_points:
            return
        if hand.points_a == 60:
            self.ties += 1
            if self.rules.tie == "both":
                self.games = [games + 1 for games in self.games]
            return
        side, games = value(hand, self.rules)
        if self.rules.tie == "carry":
            games += self.ties
        if self.rules.tie == "double" and self.ties:
            games *= 2
        self.games[side] += games
        self.ties = 0


@dataclass
class Table:
    rules: Rules
    rubbers: list = field(default_factory=list)

    @property
    def won(self):
        return tuple(sum(rubber.over and rubber.ahead == side for rubber in self.rubbers) for side in "ab")

    @property
    def over(self):
        if not self.rubbers or not self.rubbers[-1].over:
            return False
        a, b = self.won
        return {
            "first_to": self.rules.match_length in (a, b),
            "rubbers": a + b >= self.rules.match_length and (a != b or not self.rules.decider),
            "hands": True,
        }[self.rules.match_shape]

    @property
    def winner(self):
        a, b = self.won
        return None if not self.over or a == b else "a" if a > b else "b"

    @property
    def hands(self):
        return tuple(tuple(rubber.hands) for rubber in self.rubbers)

    def sum(self, name):
        return tuple(sum(getattr(rubber, name)[side] for rubber in self.rubbers) for side in (0, 1))

    def play(self, hand):
        if not self.rubbers or self.rubbers[-1].over:
            self.rubbers.append(Rubber(self.rules))
        self.rubbers[-1].play(hand)


def played_out(rules, lot, counted):
    """Play a whole match of random hands, with no more than three ties in a row."""
    table, ties = Table(rules), 0
    while not table.over:
        hand = deal(lot, counted)
        if hand.points_a != 60 or ties < 3:
            ties = ties + 1 if hand.points_a == 60 else 0
            table.play(hand)
    return table
