// Where this phone and the sheet differ: objections, and changes that wait for a decision.

import { fill, list, make, show, write } from "./elements.js";
import { editOutbox, newChange, rubbersOf } from "./outbox.js";
import { storedScore } from "./reconcile.js";
import { outcomeOf, withHand } from "./scoring.js";
import { disputedSeats, held } from "./seats.js";
import { handsOn } from "./server.js";
import { act, sync } from "./sync.js";
import { agreesToEnd, ask, ours, say, tellHand, tellSlip } from "./words.js";

/**
 * @typedef {import("./server.js").Seat} Seat
 * @typedef {import("./outbox.js").Change} Change
 */

/** @type {(seat: Seat, objection: import("./server.js").Objection) => HTMLElement} */
function cardOf(seat, { id, by, number, hand }) {
  const card = make("div", "", "objection");
  card.dataset.objection = String(id);
  card.append(make("h2", number ? say("differs", { number }) : say("disputed")));
  const own = by === seat.side;
  if (number && hand) {
    card.append(make("p", say("onSheet", { hand: tellHand(handsOn(seat.sheet)[number - 1], seat) })));
    card.append(make("p", say(own ? "ownClaim" : "claimed", { hand: tellHand(hand, seat) })));
  }
  const buttons = make("div", "", "stack");
  if (seat.may.withdraw.includes(id)) buttons.append(make("button", say("sheetIsRight"), "withdraw"));
  if (seat.may.accept.includes(id))
    buttons.append(make("button", say(own ? "ownIsRight" : "claimIsRight"), "accept"));
  card.append(buttons);
  return card;
}

export function drawObjections() {
  fill(
    "dispute",
    disputedSeats().flatMap((seat) => seat.sheet.objections.map((one) => cardOf(seat, one))),
  );
}

/**
 * Withdraws or accepts the objection that a button belongs to. Gives what to tell the user.
 * @param {HTMLElement} button
 */
export async function answerObjection(button) {
  const id = Number(/** @type {HTMLElement} */ (button.closest("[data-objection]")).dataset.objection);
  const sheet = disputedSeats().find((seat) => seat.sheet.objections.some((one) => one.id === id))?.sheet;
  const objection = sheet?.objections.find((one) => one.id === id);
  if (!sheet || !objection) return "";
  const path = `matches/${sheet.id}/objections/${id}/`;
  if (button.matches(".withdraw")) return act("DELETE", path);
  const disputed = handsOn(sheet)[(objection.number ?? 0) - 1];
  const after = rubbersOf(sheet, []).map((hands) =>
    hands.map((one) => (one === disputed && objection.hand) || one),
  );
  const outcome = sheet.ending === "played" ? outcomeOf(after, sheet.rules) : "";
  return (await agreesToEnd(outcome, sheet)) ? act("POST", `${path}accept/`) : "";
}

/** @type {(change: Change, seat: Seat) => string} */
function tellChange({ kind, number, hand = {}, slip }, seat) {
  const what = slip
    ? say("finalScore", { score: tellSlip(slip, seat) })
    : say("handLine", { number, hand: tellHand(hand, seat) });
  return kind === "hand" || kind === "result" ? what : say("takenBack", { what });
}

/** @param {NonNullable<ReturnType<typeof held>>} stuck */
export function drawHeld({ why, seat, changes }) {
  write("stuck-why", why);
  show("stuck-lists", seat);
  const open = seat?.open && !seat.sheet.finished;
  const onlyHands = changes.every(({ kind }) => kind === "hand");
  show("resend", open && (onlyHands || changes[0].kind === "result"));
  write("resend", say(onlyHands ? "addAsNext" : "sendAnyway"));
  show("escalate", seat?.may.object && !(open && onlyHands));
  if (!seat) return;
  const { sheet } = seat;
  const lines = handsOn(sheet).map((hand, at) =>
    say("handLine", { number: at + 1, hand: tellHand(hand, seat) }),
  );
  if (sheet.finished)
    lines.push(say("finalScore", { score: say("points", ours(storedScore(sheet), seat.side)) }));
  list("stuck-sheet", lines.length ? lines : [say("noHands")]);
  list(
    "stuck-list",
    changes.map((change) => tellChange(change, seat)),
  );
}

/** @type {(match: number | undefined, instead: Change[]) => void} */
function replaceHeld(match, instead) {
  editOutbox((changes) => [...instead, ...changes.filter((change) => change.match !== match)]);
  sync();
}

export const discardHeld = () => replaceHeld(held()?.match, []);

/** Sends them after all that the sheet has, with the usual question if that ends the match. */
export async function resendHeld() {
  const { seat, changes = [] } = held() ?? {};
  if (!seat) return;
  const { sheet } = seat;
  let rubbers = rubbersOf(sheet, []);
  const again = [];
  for (const { kind, hand, slip } of changes) {
    const wasOver = outcomeOf(rubbers, sheet.rules);
    if (hand) rubbers = withHand(rubbers, hand, sheet.rules);
    const ends = wasOver ? "" : outcomeOf(rubbers, sheet.rules);
    if (!(await agreesToEnd(ends, sheet))) return;
    if (slip && (await ask(say("sendFinal", { score: tellSlip(slip, seat) }), [say("yesEnd")])) < 0) return;
    again.push(newChange(sheet, { kind, number: hand ? rubbers.flat().length : 0, hand, slip, ends }));
  }
  // They may have merged with the sheet while the question was open.
  if (held()?.changes.length === changes.length) replaceHeld(sheet.id, again);
}

/** Objects to the sheet in their place. Gives what to tell the user. */
export async function escalateHeld() {
  const { match, changes = [] } = held() ?? {};
  const refusal = await act("POST", `matches/${match}/dispute/`, { key: `held ${changes[0]?.key}` });
  if (!refusal) replaceHeld(match, []);
  return refusal;
}
