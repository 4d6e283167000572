// The outbox. Each change is saved on the phone first, and stays there until the server's sheet has it or the
// user gives it up.

import { agree, other, withHand } from "./scoring.js";
import { connection, view } from "./server.js";
import { load, newId, save } from "./store.js";

/**
 * @typedef {import("./scoring.js").Hand} Hand
 * @typedef {import("./server.js").Sheet} Sheet
 * @typedef {{games?: import("./scoring.js").Score[], card_points?: import("./scoring.js").Score}} Slip
 */

/**
 * How a pair sat in a round. `entries` lists the ids on its side, and then those on the other.
 * @typedef {{stage?: number, round: number, side: import("./scoring.js").Side, entries: string,
 *   against: string, rules: import("./scoring.js").Rules}} Seating
 */

/**
 * One change to a sheet. Earlier releases saved no `tried` or `ends`: those count as tried, and as agreed to.
 * @typedef {object} Change
 * @property {string} key
 * @property {number} match
 * @property {number} revision The sheet's revision when the change was made.
 * @property {"hand" | "undo" | "cancel" | "result" | "unslip"} kind An undo takes back a hand that is on the
 *   sheet, a cancel one that may or may not have reached it, and an unslip a final score.
 * @property {number} number
 * @property {Hand} [hand]
 * @property {string} [playedAt] When the hand was entered, by this phone's clock.
 * @property {Slip} [slip]
 * @property {number} [handId]
 * @property {boolean} [tried] It has been sent, and may have arrived.
 * @property {string} [ends] The winner that was agreed to, or "level", if this hand ends the match.
 * @property {boolean} [afterDifference] An earlier hand differs from the sheet, so this may be out of step.
 * @property {Seating} [seating] As it was when the change was made. Not for a friendly, or an earlier release.
 * @property {string} [refusal] Why it is held for the user to decide.
 * @property {boolean} [heldForSeats] It is held because the pair has other opponents now.
 */

/**
 * Returns the changes to send, oldest first. They are stored by pair and not by key, so that a new card sends
 * what a lost one could not.
 */
export const outbox = () => /** @type {Change[]} */ (load(`outbox ${view()?.owner}`, []));

/** @param {Sheet} sheet */
export const waitingFor = (sheet) => outbox().filter((change) => change.match === sheet.id);

/**
 * Replaces the outbox with what `edit` makes of it, and redraws the pad.
 * @param {(changes: Change[]) => Change[]} edit
 */
export function editOutbox(edit) {
  save(`outbox ${view()?.owner}`, edit(outbox()));
  connection.onChange();
}

/** @type {(first: Change, second: Change) => boolean} */
export const isSame = (first, second) => first.key === second.key && first.kind === second.kind;

/** @type {(change: Change, values: Partial<Change>) => void} */
export const amend = (change, values) =>
  editOutbox((changes) => changes.map((each) => (isSame(each, change) ? { ...each, ...values } : each)));

/** @param {Change} change */
export const remove = (change) => editOutbox((changes) => changes.filter((each) => !isSame(each, change)));

/** @type {(sheet: Sheet) => Seating | undefined} */
export function seatingAt(sheet) {
  const { stage, round, rules } = sheet;
  if (!round) return undefined;
  const side = sheet.entries_a.includes(Number(view()?.owner.split(" ")[1])) ? "a" : "b";
  const entries = [sheet[`entries_${side}`], sheet[`entries_${other(side)}`]].map((ids) => [...ids].sort());
  return { stage, round, side, entries: entries.join(" v "), against: sheet[`name_${other(side)}`], rules };
}

/** @type {(sheet: Sheet, change: Pick<Change, "kind" | "number"> & Partial<Change>) => Change} */
export const newChange = (sheet, change) => ({
  key: newId(),
  match: sheet.id,
  revision: sheet.revision,
  seating: seatingAt(sheet),
  tried: false,
  ...change,
});

/** @type {(sheet: Sheet, change: Pick<Change, "kind" | "number"> & Partial<Change>) => void} */
export const enqueue = (sheet, change) => editOutbox((changes) => [...changes, newChange(sheet, change)]);

/**
 * Returns the sheet's rubbers as they will be once these changes are sent. An unsent hand has no id.
 * @type {(sheet: Sheet, changes?: Change[]) => Hand[][]}
 */
export function rubbersOf(sheet, changes = waitingFor(sheet)) {
  let rubbers = sheet.rubbers.map((rubber) => rubber.hands);
  for (const { kind, number, hand, refusal } of changes) {
    if (refusal) break;
    const hands = rubbers.flat();
    if (kind === "hand" && hand && number === hands.length + 1)
      rubbers = withHand(rubbers, hand, sheet.rules);
    const takesBack = (kind === "undo" || kind === "cancel") && number === hands.length;
    if (takesBack && hand && agree(hand, hands[number - 1], sheet.rules)) {
      const played = rubbers.filter((some) => some.length);
      rubbers = [...played.slice(0, -1), played[played.length - 1].slice(0, -1)];
    }
  }
  return rubbers;
}

/**
 * Returns the final score that is waiting to be sent, null if one is waiting to be taken back, and otherwise
 * undefined.
 * @param {Sheet} sheet
 */
export function unsentSlip(sheet) {
  const last = waitingFor(sheet)
    .filter(({ slip, refusal }) => slip && !refusal)
    .pop();
  return last?.kind === "unslip" ? null : last?.slip;
}

/**
 * Returns the ids of the hands that this phone entered, or has been asked about. Any other hand is another
 * phone's, which the user might enter a second time.
 * @type {(match: number) => number[]}
 */
export const ownHands = (match) => load(`own ${match}`, []);

/** @type {(match: number, hands: Hand[]) => void} */
export const noteOwn = (match, hands) =>
  save(`own ${match}`, [...new Set([...ownHands(match), ...hands.flatMap(({ id }) => id ?? [])])]);
