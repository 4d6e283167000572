// Shows and settles differences between this phone and the sheet: objections, and held changes, which wait in
// the outbox for the user to decide.

import { fill, list, make, show, write } from "./elements.js";
import { editOutbox, newChange, rubbersOf } from "./outbox.js";
import { storedScore } from "./reconcile.js";
import { other, outcomeOf, withHand } from "./scoring.js";
import { disputedSeats, held } from "./seats.js";
import { handsOn } from "./server.js";
import { load, save } from "./store.js";
import { requestOnce, sync } from "./sync.js";
import { agreesToEnd, ask, describeHand, describeSlip, say, weAndThey } from "./words.js";

/**
 * @typedef {import("./server.js").Seat} Seat
 * @typedef {import("./outbox.js").Change} Change
 */

/** @type {(seat: Seat, objection: import("./server.js").Objection) => HTMLElement} */
function objectionCard(seat, { id, by, number, hand }) {
  const card = make("div", "", "objection");
  card.dataset.objection = String(id);
  card.append(make("h2", number ? say("differs", { number }) : say("disputed")));
  const own = by === seat.side;
  if (number && hand) {
    card.append(make("p", say("onSheet", { hand: describeHand(handsOn(seat.sheet)[number - 1], seat) })));
    card.append(make("p", say(own ? "ownClaim" : "claimed", { hand: describeHand(hand, seat) })));
  }
  const version = own && !number && load(`version ${seat.sheet.id}`, "");
  if (version) card.append(make("p", say("phoneHad", { version })));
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
    disputedSeats().flatMap((seat) =>
      seat.sheet.objections.map((objection) => objectionCard(seat, objection)),
    ),
  );
}

/**
 * Withdraws or accepts the objection that a button belongs to. Returns an error message, or "".
 * @param {HTMLElement} button
 */
export async function answerObjection(button) {
  const id = Number(/** @type {HTMLElement} */ (button.closest("[data-objection]")).dataset.objection);
  const sheet = disputedSeats().find((seat) => seat.sheet.objections.some((each) => each.id === id))?.sheet;
  const objection = sheet?.objections.find((each) => each.id === id);
  if (!sheet || !objection) return "";
  const path = `matches/${sheet.id}/objections/${id}/`;
  if (button.matches(".withdraw")) return requestOnce("DELETE", path);
  const disputed = handsOn(sheet)[(objection.number ?? 0) - 1];
  const after = rubbersOf(sheet, []).map((hands) =>
    hands.map((hand) => (hand === disputed && objection.hand) || hand),
  );
  const outcome = sheet.ending === "played" ? outcomeOf(after, sheet.rules) : "";
  return (await agreesToEnd(outcome, sheet)) ? requestOnce("POST", `${path}accept/`) : "";
}

/** @type {(change: Change, seat: import("./words.js").Viewpoint) => string} */
function describeChange({ kind, number, hand = {}, slip }, seat) {
  const what = slip
    ? say("finalScore", { score: describeSlip(slip, seat) })
    : say("handLine", { number, hand: describeHand(hand, seat) });
  return kind === "hand" || kind === "result" ? what : say("takenBack", { what });
}

/**
 * Shows the held changes beside the sheet, with the choices that the user has.
 * @param {NonNullable<ReturnType<typeof held>>} stuck
 */
export function drawHeld({ why, seat, changes }) {
  write("stuck-why", why);
  const { seating, heldForSeats } = changes[0];
  show("stuck-lists", seat || seating);
  show("stuck-on-sheet", seat);
  const open = seat?.open && !seat.sheet.finished;
  const onlyHands = changes.every(({ kind }) => kind === "hand");
  show("resend", open && (onlyHands || changes[0].kind === "result"));
  const resend = heldForSeats ? "playedAgainstNew" : onlyHands ? "addAsNext" : "sendAnyway";
  write("resend", say(resend, { name: seat?.sheet[`name_${other(seat.side)}`] }));
  write("discard", say(seat && !heldForSeats ? "discardForSheet" : "discard"));
  show("escalate", seat?.may.object && !heldForSeats && !(open && onlyHands));
  if (!seat && seating) {
    const lines = changes.map((change) => describeChange(change, { side: seating.side, sheet: seating }));
    list("stuck-list", [say("against", { name: seating.against }), ...lines]);
  }
  if (!seat) return;
  const { sheet } = seat;
  const lines = handsOn(sheet).map((hand, at) =>
    say("handLine", { number: at + 1, hand: describeHand(hand, seat) }),
  );
  if (sheet.finished)
    lines.push(say("finalScore", { score: say("points", weAndThey(storedScore(sheet), seat.side)) }));
  list("stuck-sheet", lines.length ? lines : [say("noHands")]);
  list(
    "stuck-list",
    changes.map((change) => describeChange(change, seat)),
  );
}

/**
 * Replaces all of a match's changes in the outbox with others, and sends those.
 * @type {(match: number | undefined, instead: Change[]) => void}
 */
function replaceHeld(match, instead) {
  editOutbox((changes) => [...instead, ...changes.filter((change) => change.match !== match)]);
  sync();
}

/** Drops the held changes. It asks first if they are of a match that has no sheet to take their place. */
export async function discardHeld() {
  const { match, seat, changes = [] } = held() ?? {};
  const hasOwnSheet = seat && !changes[0].heldForSeats;
  if (hasOwnSheet || (await ask(say("discardOnlyCopy"), [say("yesDiscard")])) === 0) replaceHeld(match, []);
}

/** Sends the held changes again, to follow what the sheet has. It asks first if that ends the match. */
export async function resendHeld() {
  const { seat, changes = [] } = held() ?? {};
  if (!seat) return;
  const { sheet } = seat;
  let rubbers = rubbersOf(sheet, []);
  const again = [];
  for (const { kind, hand, slip, playedAt } of changes) {
    const wasOver = outcomeOf(rubbers, sheet.rules);
    if (hand) rubbers = withHand(rubbers, hand, sheet.rules);
    const ends = wasOver ? "" : outcomeOf(rubbers, sheet.rules);
    if (!(await agreesToEnd(ends, sheet))) return;
    if (slip && (await ask(say("sendFinal", { score: describeSlip(slip, seat) }), [say("yesEnd")])) < 0)
      return;
    again.push(
      newChange(sheet, { kind, number: hand ? rubbers.flat().length : 0, hand, slip, ends, playedAt }),
    );
  }
  // They may have merged with the sheet while the question was open.
  if (held()?.changes.length === changes.length) replaceHeld(sheet.id, again);
}

/** Drops the held changes, and objects to the sheet instead. Returns an error message, or "". */
export async function escalateHeld() {
  const { match, seat, changes = [] } = held() ?? {};
  // The desk will ask what this phone had.
  if (seat) save(`version ${match}`, changes.map((change) => describeChange(change, seat)).join("; "));
  const refusal = await requestOnce("POST", `matches/${match}/dispute/`, { key: `held ${changes[0]?.key}` });
  if (!refusal) replaceHeld(match, []);
  return refusal;
}
