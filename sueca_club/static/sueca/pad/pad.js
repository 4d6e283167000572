// The score pad's entry point: what each tap does, and starting up.

import { all, byId, on } from "../dom.js";
import { playersOf, setDealer } from "./dealer.js";
import { answerObjection, discardHeld, escalateHeld, resendHeld } from "./differences.js";
import { enterHand, noteBegun, noteContact, takeBack } from "./entering.js";
import { enqueue } from "./outbox.js";
import { fixedHands, onCardPoints, other, PACK, scoreFor } from "./scoring.js";
import { draft, draw, typedPoints } from "./screen.js";
import { seats, standingOf } from "./seats.js";
import { chosenSide, connection, key } from "./server.js";
import { save } from "./store.js";
import { listen, requestOnce, sync } from "./sync.js";
import { ignoreDoubleTaps } from "./taps.js";
import { ask, describeSlip, say, word } from "./words.js";

/**
 * @typedef {import("./server.js").Seat} Seat
 * @typedef {import("./scoring.js").Hand} Hand
 */

/** @type {(seat: Seat, who: string | undefined) => import("./scoring.js").Side} */
const sideOf = (seat, who) => (who === "we" ? seat.side : other(seat.side));

/**
 * Returns the hand in which `who` made the typed card points, or null if there can be none or the user backs
 * out.
 * @type {(seat: Seat, who: string | undefined) => Promise<Hand | null>}
 */
async function readPoints(seat, who) {
  const points = typedPoints(seat);
  if (points === null || points > PACK || points === 1 || points === PACK - 1) {
    Object.assign(draft, {
      digits: "",
      notice: points === null ? say("typeFirst") : say("impossible", { points }),
    });
    return null;
  }
  const answer = points % PACK ? 1 : await ask(say("allTricks"), [say("yesAllTricks"), say("notAllTricks")]);
  const [pointsA] = scoreFor(sideOf(seat, who), points, PACK - points);
  return answer < 0 ? null : { points_a: pointsA, all_tricks: answer === 0 };
}

/** @type {(seat: Seat) => Promise<Hand | null>} */
async function readRevoke(seat) {
  const answer = await ask(say("whoRevoked"), [say("we"), say("they")]);
  return answer < 0 ? null : { revoke_by: sideOf(seat, answer ? "they" : "we") };
}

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
  byId("final-boxes").replaceChildren(...rows);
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

/**
 * What a tap does to the match being played, by the selector of what was tapped.
 * @type {Record<string, (seat: Seat, button: HTMLElement) => unknown>}
 */
const CURRENT_MATCH_ACTIONS = {
  "#start": start,
  "[data-mode]": (_, { dataset }) => save("mode", dataset.mode),
  "[data-won]": (seat, { dataset }) =>
    enterHand(seat, () => ({ won_by: sideOf(seat, dataset.won), worth: dataset.worth })),
  "#tie": (seat) => enterHand(seat, () => ({ points_a: PACK / 2 })),
  "[data-digit], [data-count]": noteBegun,
  "[data-digit]": (_, { dataset }) =>
    Object.assign(draft, { digits: (draft.digits + dataset.digit).slice(0, 3) }),
  "#erase": () => Object.assign(draft, { digits: draft.digits.slice(0, -1) }),
  "[data-count]": (_, button) => {
    draft.counts[all("[data-points]").findIndex((row) => row.contains(button))] = Number(
      button.dataset.count,
    );
  },
  "[data-made]": (seat, { dataset }) => enterHand(seat, () => readPoints(seat, dataset.made)),
  "#undo": takeBack,
  "#revoke": (seat) => enterHand(seat, () => readRevoke(seat)),
  "#dealer": async (seat) => {
    const player = await ask(say("whoDeals"), playersOf(seat.sheet));
    if (player >= 0) setDealer(seat.sheet, standingOf(seat).hands.length, player);
  },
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
  "#object": ({ sheet }) =>
    showNotice(requestOnce("POST", `matches/${sheet.id}/dispute/`, { revision: sheet.revision })),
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
  draft.notice = "";
  for (const [selector, action] of Object.entries(CURRENT_MATCH_ACTIONS)) {
    if (next && target.closest(selector)) await action(next, target.closest(selector));
  }
  for (const [selector, action] of Object.entries(LAST_MATCH_ACTIONS)) {
    if (last && target.closest(selector)) await action(last, target.closest(selector));
  }
  for (const [selector, action] of Object.entries(OTHER_ACTIONS)) {
    if (target.closest(selector)) await action(next ?? last, target.closest(selector));
  }
  draw();
});

byId("final-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { next } = seats();
  if (next) await sendFinalScore(next);
  draw();
});

ignoreDoubleTaps();
connection.onChange = () => {
  if (connection.online) noteContact();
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

// Only https has a service worker. It is sent the list of this page's files, to cache for use offline.
navigator.serviceWorker?.register("/pad/worker.js");
navigator.serviceWorker?.ready.then(({ active }) => {
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  active?.postMessage(["/pad/", ...files.filter((name) => name.includes("/static/"))]);
});
