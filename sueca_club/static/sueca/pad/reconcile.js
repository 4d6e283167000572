// Compares a change in the outbox with the sheet as it is now, and decides what to do with it.

import { rubbersOf } from "./outbox.js";
import { agree, outcomeOf, quotedScore, scoreMatch, withHand } from "./scoring.js";
import { handsOn } from "./server.js";

/**
 * @typedef {import("./outbox.js").Change} Change
 * @typedef {import("./server.js").Sheet} Sheet
 * @typedef {{step: "drop" | "send" | "object" | "hold", why?: string}} Verdict `why` names one of the pad's words.
 */

/** @type {(why: string) => Verdict} */
const hold = (why) => ({ step: "hold", why });

/**
 * Returns the score that people would quote for the match, as the server has it.
 * @param {Sheet} sheet
 */
export const storedScore = (sheet) =>
  quotedScore(sheet.rules, sheet.card_points, sheet.rubbers_won, sheet.games);

/** @type {(change: Change, sheet: Sheet, waiting: Change[]) => Verdict} */
function reconcileHand({ number, hand = {}, revision, ends, afterDifference }, sheet, waiting) {
  const { rules } = sheet;
  const hands = handsOn(sheet);
  if (number <= hands.length) return { step: agree(hand, hands[number - 1], rules) ? "drop" : "object" };
  if (sheet.finished) {
    const own = scoreMatch(rubbersOf(sheet, waiting), rules);
    const score = quotedScore(rules, own.current.points, own.won, own.current.games);
    const same = sheet.ending === "typed" && own.finished && String(score) === String(storedScore(sheet));
    return same ? { step: "drop" } : hold("hasResult");
  }
  if (afterDifference) return hold("afterDifference");
  if (revision !== sheet.revision || number > hands.length + 1) return hold("sheetChanged");
  const outcome = outcomeOf(withHand(rubbersOf(sheet, []), hand, rules), rules);
  return outcome && ends !== undefined && ends !== outcome ? hold("wouldEnd") : { step: "send" };
}

/** @type {(change: Change, sheet: Sheet) => Verdict} */
function reconcileUndo({ number, hand = {}, handId }, sheet) {
  const stored = handsOn(sheet).find(({ id }, at) => (handId ? id === handId : at + 1 === number));
  if (!stored || (!handId && !agree(hand, stored, sheet.rules))) return { step: "drop" };
  // An earlier release did not note whose hand it meant, and it may be the other phone's.
  return handId && agree(hand, stored, sheet.rules) ? { step: "send" } : hold("sheetChanged");
}

/** @type {(change: Change, sheet: Sheet) => boolean} */
function sheetHasSlip({ slip: { games = [], card_points: points } = {} }, sheet) {
  const stored = sheet.rubbers.filter(({ counted }) => counted).map((rubber) => rubber.typed ?? rubber.games);
  const sameGames = !games.length || String(games) === String(stored);
  return sheet.finished && sameGames && (!points || String(points) === String(sheet.card_points));
}

/**
 * Returns the step to take: drop a change that is no longer needed, send it, object to the sheet's different
 * hand, or hold it for the user to decide.
 * @param {Change} change
 * @param {Sheet} sheet
 * @param {Change[]} waiting All the changes to this sheet, this one first.
 * @returns {Verdict}
 */
export function reconcile(change, sheet, waiting) {
  switch (change.kind) {
    case "hand":
      return reconcileHand(change, sheet, waiting);
    case "undo":
      return reconcileUndo(change, sheet);
    case "cancel":
      return { step: "send" };
    case "unslip":
      return { step: sheet.ending === "typed" && sheetHasSlip(change, sheet) ? "send" : "drop" };
    case "result":
      if (sheetHasSlip(change, sheet)) return { step: "drop" };
      if (sheet.finished) return hold("hasResult");
      return change.revision === sheet.revision ? { step: "send" } : hold("sheetChanged");
  }
}
