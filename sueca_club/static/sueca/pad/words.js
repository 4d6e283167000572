// The pad's translated sentences and its questions. Scores are always given from the reader's side of the
// table.

import { byId, setChildren } from "../dom.js";
import { closeModal, openModal } from "../modal.js";
import { make } from "./elements.js";
import { cardPoints, figureOf, gamesFor, other } from "./scoring.js";

/** @typedef {{side: import("./scoring.js").Side, sheet: {rules: import("./scoring.js").Rules}}} Viewpoint */

/** @type {Record<string, string>} */
const WORDS = JSON.parse(byId("words").textContent ?? "");
/** The club's own words, once they are known. */
export const club = { words: /** @type {Record<string, string> | undefined} */ (undefined) };

/**
 * Returns the word with this name. The club's own word for games or rubbers takes the place of the usual one.
 * @param {string} name
 */
export const word = (name) =>
  club.words?.[name]?.replace(/^./u, (first) => first.toUpperCase()) ?? WORDS[name];

/**
 * Returns the sentence with this name, with each `{field}` filled in from `values` or else by `word`.
 * @type {(name: string, values?: Record<string, unknown>) => string}
 */
export const say = (name, values = {}) =>
  WORDS[name].replace(/\{(\w+)\}/g, (_, field) => String(field in values ? values[field] : word(field)));

/** @type {(score: import("./scoring.js").Score, side: import("./scoring.js").Side) => {we: number, they: number}} */
export const weAndThey = (score, side) => ({ we: figureOf(side, score), they: figureOf(other(side), score) });

/** @type {(hand: import("./scoring.js").Hand, seat: Viewpoint) => string} */
export function describeHand(hand, { side, sheet }) {
  if (hand.revoke_by) return say(hand.revoke_by === side ? "weRevoked" : "theyRevoked");
  const points = cardPoints(hand);
  if (points) return say(hand.all_tricks ? "pointsAllTricks" : "points", weAndThey(points, side));
  return say(hand.won_by === side ? "weWon" : "theyWon", { count: gamesFor(hand, sheet.rules) });
}

/** @type {(slip: import("./outbox.js").Slip, seat: Viewpoint) => string} */
export const describeSlip = ({ games = [], card_points: points }, { side }) =>
  [...games, ...(points ? [points] : [])].map((score) => say("points", weAndThey(score, side))).join("; ");

/**
 * Asks a question in a dialog that fills the screen. Returns the index of the answer, or -1 if it was closed.
 * @type {(question: string, answers: string[]) => Promise<number>}
 */
export function ask(question, answers) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("question"));
  byId("question-text").textContent = question;
  let chosen = -1;
  const buttons = [...answers, say("back")].map((text, place) => {
    const button = make("button", text, place < answers.length ? "" : "quiet");
    button.addEventListener("click", (event) => {
      // The page's own handlers must not take the answer for a tap on the pad.
      event.stopPropagation();
      chosen = place < answers.length ? place : -1;
      closeModal(dialog);
    });
    return button;
  });
  setChildren(byId("answers"), buttons);
  openModal(dialog);
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(chosen), { once: true }));
}

/**
 * Asks the user to confirm an outcome that ends the match. With no outcome, returns true without asking.
 * @type {(outcome: import("./scoring.js").Side | "level" | "", sheet: import("./server.js").Sheet) => Promise<boolean>}
 */
export async function agreesToEnd(outcome, sheet) {
  if (!outcome) return true;
  const question =
    outcome === "level" ? say("endsLevel") : say("endsMatch", { name: sheet[`name_${outcome}`] });
  return (await ask(question, [say("yesEnd")])) === 0;
}
