// The pair's matches as they stand on this phone, including the changes that are not yet sent.

import { outbox, rubbersOf, unsentSlip } from "./outbox.js";
import { scoreMatch } from "./scoring.js";
import { chosenSide, view } from "./server.js";

/** @typedef {import("./server.js").Seat} Seat */

/**
 * Returns a match's score, hands and any unsent final score, as they will be once the outbox is sent.
 * @param {Seat} seat
 */
export function standingOf({ sheet }) {
  const rubbers = rubbersOf(sheet);
  const slip = unsentSlip(sheet);
  const score = scoreMatch(rubbers, sheet.rules);
  const endedOtherwise = sheet.finished && sheet.ending !== "played" && slip !== null;
  return {
    ...score,
    slip,
    rubbers,
    hands: rubbers.flat(),
    finished: endedOtherwise || score.finished || Boolean(slip),
  };
}

/** Returns the next and the last seat as the server gave them, with the side that this phone has chosen. */
export function knownSeats() {
  return [view()?.next, view()?.last].map((seat) =>
    seat ? { ...seat, side: chosenSide(seat) ?? seat.side } : null,
  );
}

/** Returns the match to play and the one just ended. An unsent change can end the one or reopen the other. */
export function seats() {
  const [next, last] = knownSeats();
  if (last && !standingOf(last).finished) return { next: last, last: null };
  return next && standingOf(next).finished ? { next: null, last: next } : { next, last };
}

/**
 * Returns what this phone may take back: "slip" for its final score, "hand" for the last hand, or null.
 * @param {Seat} seat
 */
export function undoable(seat) {
  const { slip, hands } = standingOf(seat);
  if (slip || (slip !== null && seat.may.take_back_slip)) return "slip";
  const last = hands[hands.length - 1];
  return last && (!last.id || seat.may.strike.includes(last.id)) ? "hand" : null;
}

/** Returns the changes that wait for the user to decide, with their seat and the reason, or null. */
export function held() {
  const [first] = outbox();
  if (!first?.refusal) return null;
  const seat = knownSeats().find((known) => known?.sheet.id === first.match) ?? null;
  const changes = outbox().filter(({ match }) => match === first.match);
  return { why: first.refusal, match: first.match, seat, changes };
}

export const disputedSeats = () =>
  knownSeats().flatMap((seat) => (seat?.sheet.objections.length ? seat : []));
