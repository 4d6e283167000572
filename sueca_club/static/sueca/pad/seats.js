// The pair's matches as they stand on this phone, counting what is not yet sent.

import { outbox, rubbersOf, unsentSlip, waitingFor } from "./outbox.js";
import { scoreMatch } from "./scoring.js";
import { chosenSide, view } from "./server.js";

/** @typedef {import("./server.js").Seat} Seat */

/** @param {Seat} seat */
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

export function knownSeats() {
  return [view()?.next, view()?.last].map((seat) =>
    seat ? { ...seat, side: chosenSide(seat) ?? seat.side } : null,
  );
}

/** The match on the pad, and the one just ended. */
export function seats() {
  const [next, last] = knownSeats();
  if (last && !standingOf(last).finished) return { next: last, last: null };
  return next && standingOf(next).finished ? { next: null, last: next } : { next, last };
}

/**
 * What this phone may take back: its final score, the last hand, or nothing.
 * @param {Seat} seat
 */
export function takeable(seat) {
  const { slip, hands } = standingOf(seat);
  if (slip || (slip !== null && seat.may.take_back_slip)) return "slip";
  const last = hands[hands.length - 1];
  return last && (!last.id || seat.may.strike.includes(last.id)) ? "hand" : null;
}

/** The changes that wait for a decision, with the seat that they belong to. */
export function held() {
  const [first] = outbox();
  if (!first?.refusal) return null;
  const seat = knownSeats().find((one) => one?.sheet.id === first.match) ?? null;
  return { why: first.refusal, match: first.match, seat, changes: seat ? waitingFor(seat.sheet) : [] };
}

export const disputedSeats = () =>
  knownSeats().flatMap((seat) => (seat?.sheet.objections.length ? seat : []));
