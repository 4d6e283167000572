// Keeps unsent changes with their pair when the desk swaps seats, or takes a round back and restores it.

import { editOutbox, outbox, seatingAt } from "./outbox.js";
import { other, PACK } from "./scoring.js";
import { handsOn, seatsIn, view } from "./server.js";
import { say } from "./words.js";

/**
 * @typedef {import("./outbox.js").Change} Change
 * @typedef {import("./scoring.js").Score} Score
 */

/** @type {(score: Score) => Score} */
const reversed = ([a, b]) => [b, a];

/**
 * Returns a change with its sides a and b exchanged.
 * @type {(change: Change) => Change}
 */
function mirrored(change) {
  const { hand, slip, ends } = change;
  return {
    ...change,
    hand: hand && {
      ...hand,
      points_a: typeof hand.points_a === "number" ? PACK - hand.points_a : hand.points_a,
      won_by: hand.won_by && other(hand.won_by),
      revoke_by: hand.revoke_by && other(hand.revoke_by),
    },
    slip: slip && {
      games: slip.games?.map(reversed),
      card_points: slip.card_points && reversed(slip.card_points),
    },
    ends: ends === "a" || ends === "b" ? other(ends) : ends,
  };
}

/**
 * Returns a change as it applies to the pair's present seat in its round, or the same change if that is
 * as it was. One that was made against other opponents is held for the user to decide.
 * @type {(change: Change) => Change}
 */
function atPresentSeat(change) {
  const was = change.seating;
  const seat = seatsIn(view()).find(({ sheet }) => sheet.stage === was?.stage && sheet.round === was?.round);
  const now = seat && seatingAt(seat.sheet);
  if (!was || !seat || !now) return change;
  // The first opponents are remembered, so that the change goes through if the desk seats them again.
  const refusal =
    was.entries === now.entries ? "" : say("otherOpponents", { was: was.against, now: now.against });
  const isSameSeat = seat.sheet.id === change.match && was.side === now.side;
  if (isSameSeat && (refusal ? refusal === change.refusal : !change.heldForSeats)) return change;
  return {
    ...(was.side === now.side ? change : mirrored(change)),
    match: seat.sheet.id,
    // Reseating raises the revision, but an empty sheet has nothing that the user should check first.
    revision: handsOn(seat.sheet).length ? change.revision : seat.sheet.revision,
    seating: { ...was, side: now.side },
    refusal,
    heldForSeats: Boolean(refusal),
  };
}

/** Moves every change in the outbox to the seat that the pair has now in its round. */
export function followSeats() {
  if (outbox().some((change) => atPresentSeat(change) !== change))
    editOutbox((changes) => changes.map(atPresentSeat));
}
