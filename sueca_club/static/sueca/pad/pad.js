// The score pad's entry point: what each tap does, and starting up.

import { all, byId, on, setChildren } from "../dom.js";
import { Unreachable } from "../network.js";
import { answerObjection, discardHeld, escalateHeld, resendHeld } from "./differences.js";
import { write } from "./elements.js";
import { enterHand, noteBegun, noteContact, takeBack } from "./entering.js";
import { keepOffline } from "./offline.js";
import { enqueue } from "./outbox.js";
import { draft, keyActions, runActions } from "./play.js";
import { fixedHands, onCardPoints, scoreFor } from "./scoring.js";
import { draw } from "./screen.js";
import { seats, standingOf } from "./seats.js";
import { askForKey, chosenSide, connection, key } from "./server.js";
import { save } from "./store.js";
import { listen, requestOnce, sync } from "./sync.js";
import { ignoreDoubleTaps } from "./taps.js";
import { ask, describeSlip, say, word } from "./words.js";

/** @typedef {import("./server.js").Seat} Seat */

/** @param {Seat} seat */
async function chooseSide({ sheet }) {
  const answer = await ask(say("whichSide"), [sheet.name_a, sheet.name_b]);
  if (answer < 0) return;
  save(`side ${sheet.id}`, answer ? "b" : "a");
  listen();
  sync();
}

/** @param {Seat} seat */
async function start(seat) {
  if (!chosenSide(seat)) await chooseSide(seat);
  if (chosenSide(seat)) save("started", seat.sheet.id);
}

/**
 * Shows the message that an action ends with.
 * @param {Promise<string>} outcome
 */
async function showNotice(outcome) {
  draft.notice = await outcome;
}

/**
 * Builds the boxes for a final score: a row for each possible rubber, and one for card points if needed.
 * @param {Seat} seat
 */
function layOutFinalScore({ sheet: { rules }, needs_card_points: needsPoints }) {
  const rubbers = fixedHands(rules)
    ? 1
    : rules.match_shape === "first_to"
      ? 2 * rules.match_length - 1
      : rules.match_length + Number(rules.decider);
  const titles = Array.from({ length: onCardPoints(rules) ? 0 : rubbers }, (_, at) =>
    rubbers > 1 ? say("rubberNumber", { number: at + 1 }) : word("games"),
  );
  const rows = [...titles, ...(needsPoints ? [say("cardPoints")] : [])].map((title, at) => {
    const row = Object.assign(document.createElement("div"), { className: "keys three", textContent: title });
    row.dataset.score = at < titles.length ? "games" : "points";
    for (const who of [say("we"), say("they")]) {
      const box = Object.assign(document.createElement("input"), {
        type: "number",
        min: 0,
        placeholder: who,
      });
      box.setAttribute("aria-label", `${title}: ${who}`);
      row.append(box);
    }
    return row;
  });
  setChildren(byId("final-boxes"), rows);
}

/** @param {Seat} seat */
async function sendFinalScore(seat) {
  /** @type {import("./outbox.js").Slip} */
  const slip = {};
  for (const row of all("[data-score]")) {
    /** @type {HTMLInputElement[]} */
    const [we, they] = all("input", row);
    if (!we.value && !they.value) continue;
    if (!we.value || !they.value) return void Object.assign(draft, { notice: say("bothScores") });
    const score = scoreFor(seat.side, Number(we.value), Number(they.value));
    if (row.dataset.score === "games") slip.games = [...(slip.games ?? []), score];
    else slip.card_points = score;
  }
  if (!slip.games && !slip.card_points) return void Object.assign(draft, { notice: say("bothScores") });
  if ((await ask(say("sendFinal", { score: describeSlip(slip, seat) }), [say("yesEnd")])) < 0) return;
  byId("final").removeAttribute("open");
  enqueue(seat.sheet, { kind: "result", number: 0, slip });
  sync();
}

/** @param {Seat} seat */
async function objectToResult({ sheet: { id, revision } }) {
  if ((await ask(say("objectToResult"), [say("yesObject")])) < 0) return;
  await showNotice(requestOnce("POST", `matches/${id}/dispute/`, { revision }));
}

/**
 * What a tap does to the match being played, by the selector of what was tapped.
 * @type {Record<string, (seat: Seat, button: HTMLElement) => unknown>}
 */
const CURRENT_MATCH_ACTIONS = {
  "#start": start,
  "[data-digit], [data-count]": noteBegun,
  ...keyActions(enterHand, (seat) => standingOf(seat).hands.length),
  "#undo": takeBack,
  "#final summary": layOutFinalScore,
};

/**
 * What a tap does to the match that has just ended.
 * @type {Record<string, (seat: Seat, button: HTMLElement) => unknown>}
 */
const LAST_MATCH_ACTIONS = {
  "#undo-last": takeBack,
  "#confirm": ({ sheet: { id, revision } }) =>
    showNotice(requestOnce("POST", `matches/${id}/confirm/`, { revision, end_objections: false })),
  "#object": objectToResult,
};

/**
 * The taps that work with either match, or with none.
 * @type {Record<string, (seat: Seat | null, button: HTMLElement) => unknown>}
 */
const OTHER_ACTIONS = {
  "#choose-side": (seat) => seat && chooseSide(seat),
  "[data-objection] button": (_, button) => showNotice(answerObjection(button)),
  "#resend": resendHeld,
  "#discard": discardHeld,
  "#escalate": () => showNotice(escalateHeld()),
};

on("click", async (target) => {
  if (target.closest("dialog")) return;
  const { next, last } = seats();
  Object.assign(draft, { notice: "", warning: "" });
  if (next) await runActions(CURRENT_MATCH_ACTIONS, next, target);
  if (last) await runActions(LAST_MATCH_ACTIONS, last, target);
  await runActions(OTHER_ACTIONS, next ?? last, target);
  draw();
});

byId("final-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { next } = seats();
  if (next) await sendFinalScore(next);
  draw();
});

byId("code-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const typed = /** @type {HTMLInputElement} */ (byId("typed-code")).value;
  // The whole link may be pasted in place of the code.
  const pasted = typed.split("/pad/#")[1]?.trim();
  try {
    const answer = pasted ? { key: pasted } : await askForKey(typed);
    write("code-fault", answer.detail ?? "");
    if (answer.key === key) location.reload();
    else if (answer.key) location.hash = answer.key;
  } catch (error) {
    if (!(error instanceof Unreachable)) throw error;
    write("code-fault", say("codeNotSent"));
  }
});

byId("other-code").addEventListener("toggle", draw);

ignoreDoubleTaps();
connection.onChange = () => {
  if (connection.online) noteContact();
  if (connection.online && draft.notice === say("notSent")) draft.notice = "";
  draw();
};
window.addEventListener("storage", draw);
window.addEventListener("hashchange", () => location.reload());
draw();
if (key && !connection.badKey) {
  window.addEventListener("online", () => sync());
  on("visibilitychange", () => document.hidden || sync());
  sync().then(listen);
}

keepOffline();
