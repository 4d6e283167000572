// The score pad: what each tap does.

import { all, byId, on } from "../dom.js";
import { playersOf, setDealer } from "./dealer.js";
import { agree, fixedHands, onCardPoints, other, PACK, scoreFor, scoreMatch, withHand } from "./scoring.js";
import { disputedSeat, draft, draw, refused, seats, standingOf, typedPoints } from "./screen.js";
import { newId, save } from "./store.js";
import { act, arrival, editOutbox, handsOn, key, link, outbox, post, sync } from "./sync.js";
import { DOUBLE_TAP_MS, ignoreDoubleTaps } from "./taps.js";
import { ask, say, tellHand, tellSlip, word } from "./words.js";

/**
 * @typedef {import("./sync.js").Seat} Seat
 * @typedef {import("./scoring.js").Hand} Hand
 * @typedef {import("./scoring.js").Score} Score
 */

// No hand is dealt and played this fast, so one that follows another phone's so soon is probably the same.
const SAME_HAND_MS = 45_000;
let enteredAt = -Infinity;
// A phone that was asleep or offline cannot tell how old the hands are that it finds when it is back.
const contact = { lastAt: -Infinity, backAt: -Infinity };

/** @type {(seat: Seat, who: string | undefined) => import("./scoring.js").Side} */
const sideOf = (seat, who) => (who === "we" ? seat.side : other(seat.side));

/** @type {(seat: Seat, hand: Hand) => Promise<void>} */
async function enter(seat, hand) {
  if (Date.now() - enteredAt < DOUBLE_TAP_MS) return;
  const { sheet } = seat;
  const { hands, rubbers } = standingOf(seat);
  let number = hands.length + 1;
  if (
    arrival.match === sheet.id &&
    arrival.number === hands.length &&
    Date.now() - arrival.at < SAME_HAND_MS
  ) {
    const theirs = hands[hands.length - 1];
    const agreed = arrival.at > contact.backAt && agree(hand, theirs, sheet.rules);
    const question = say("sameOrNext", { number: hands.length, hand: tellHand(theirs, seat) });
    const answer = agreed ? 0 : await ask(question, [say("sameHand"), say("nextHand")]);
    if (answer < 0) return;
    arrival.at = 0;
    if (answer === 0) number -= 1;
    if (agreed) draft.notice = say("alreadyIn");
  }
  const after = scoreMatch(withHand(rubbers, hand, sheet.rules), sheet.rules);
  if (number > hands.length && after.finished) {
    const question = after.winner
      ? say("endsMatch", { name: sheet[`name_${after.winner}`] })
      : say("endsLevel");
    if ((await ask(question, [say("yesEnd")])) < 0) return;
  }
  enteredAt = Date.now();
  Object.assign(draft, { digits: "", counts: draft.counts.map(() => 0) });
  post(sheet, { kind: "hand", number, hand });
}

/** @type {(seat: Seat, who: string | undefined) => Promise<void>} */
async function enterPoints(seat, who) {
  const points = typedPoints(seat);
  if (points === null || points > PACK || points === 1 || points === PACK - 1) {
    Object.assign(draft, {
      digits: "",
      notice: points === null ? say("typeFirst") : say("impossible", { points }),
    });
    return;
  }
  const answer = points % PACK ? 1 : await ask(say("allTricks"), [say("yesAllTricks"), say("notAllTricks")]);
  const [pointsA] = scoreFor(sideOf(seat, who), points, PACK - points);
  if (answer >= 0) await enter(seat, { points_a: pointsA, all_tricks: answer === 0 });
}

/** @param {Seat} seat */
async function start({ sheet }) {
  if (!sheet.round) {
    const answer = await ask(say("whichSide"), [sheet.name_a, sheet.name_b]);
    if (answer < 0) return;
    save(`side ${sheet.id}`, answer ? "b" : "a");
  }
  save("started", sheet.id);
}

/** @param {Seat} seat */
async function undo(seat) {
  const { hands } = standingOf(seat);
  const [number, hand] = [hands.length, hands[hands.length - 1]];
  if ((await ask(say("undoHand", { number, hand: tellHand(hand, seat) }), [say("yesUndo")])) < 0) return;
  save("started", seat.sheet.id);
  // A hand that is taken back is never sent, where it could be set against another phone's.
  const changes = outbox();
  const unsent = changes[changes.length - 1];
  if (unsent?.kind === "hand" && unsent.match === seat.sheet.id && unsent.number === number) {
    editOutbox((waiting) => waiting.filter((one) => one.key !== unsent.key));
    // Only the first in line can have reached the server with its reply lost.
    if (changes.length > 1) return;
  }
  post(seat.sheet, { kind: "undo", number, hand });
}

/** @type {(method: string, seat: Seat | null, path: string, body?: object) => Promise<boolean>} */
async function tell(method, seat, path, body) {
  const refusal = await act(method, `matches/${seat?.sheet.id}/${path}/`, body);
  draft.notice = refusal ?? say("offline");
  return refusal === "";
}

function discardRefused() {
  const match = refused()?.match;
  editOutbox((changes) => changes.filter((change) => change.match !== match));
}

function resendRefused() {
  const { seat, changes = [] } = refused() ?? {};
  if (!seat) return;
  const { revision } = seat.sheet;
  const first = handsOn(seat.sheet).length + 1;
  const again = changes.map((one, at) => ({
    ...one,
    key: newId(),
    number: first + at,
    revision,
    refusal: "",
  }));
  editOutbox((others) => [...again, ...others.filter((one) => one.match !== seat.sheet.id)]);
  sync();
}

/** @param {Seat} seat */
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
  /** @type {import("./sync.js").Slip} */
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
  if ((await ask(say("sendFinal", { score: tellSlip(slip, seat) }), [say("yesEnd")])) < 0) return;
  byId("final").removeAttribute("open");
  post(seat.sheet, { kind: "result", number: 0, slip });
}

/** @type {Record<string, (seat: Seat, button: HTMLElement) => unknown>} */
const ON_THE_PAD = {
  "#start": start,
  "[data-mode]": (_, { dataset }) => save("mode", dataset.mode),
  "[data-won]": (seat, { dataset }) =>
    enter(seat, { won_by: sideOf(seat, dataset.won), worth: dataset.worth }),
  "#tie": (seat) => enter(seat, { points_a: PACK / 2 }),
  "[data-digit]": (_, { dataset }) =>
    Object.assign(draft, { digits: (draft.digits + dataset.digit).slice(0, 3) }),
  "#erase": () => Object.assign(draft, { digits: draft.digits.slice(0, -1) }),
  "[data-count]": (_, button) => {
    draft.counts[all("[data-points]").findIndex((row) => row.contains(button))] = Number(
      button.dataset.count,
    );
  },
  "[data-made]": (seat, { dataset }) => enterPoints(seat, dataset.made),
  "#undo": undo,
  "#revoke": async (seat) => {
    const answer = await ask(say("whoRevoked"), [say("we"), say("they")]);
    if (answer >= 0) await enter(seat, { revoke_by: sideOf(seat, answer ? "they" : "we") });
  },
  "#dealer": async (seat) => {
    const player = await ask(say("whoDeals"), playersOf(seat.sheet));
    if (player >= 0) setDealer(seat.sheet, standingOf(seat).hands.length, player);
  },
  "#final summary": layOutFinalScore,
};

/** @type {Record<string, (last: Seat | null) => unknown>} */
const AROUND_IT = {
  "#undo-last": (last) => last && undo(last),
  "#confirm": (last) => tell("POST", last, "confirm", { revision: last?.sheet.revision }),
  "#object": (last) => tell("POST", last, "dispute", {}),
  "#withdraw": () => tell("DELETE", disputedSeat(), "dispute"),
  "#accept": () => tell("POST", disputedSeat(), "dispute/accept"),
  "#resend": resendRefused,
  "#discard": discardRefused,
  "#escalate": async () => (await tell("POST", refused()?.seat ?? null, "dispute", {})) && discardRefused(),
};

on("click", async (target) => {
  if (target.closest("dialog")) return;
  const { next, last } = seats();
  draft.notice = "";
  for (const [selector, action] of Object.entries(ON_THE_PAD)) {
    if (next && target.closest(selector)) await action(next, target.closest(selector));
  }
  for (const [selector, action] of Object.entries(AROUND_IT))
    if (target.closest(selector)) await action(last);
  draw();
});

byId("final-form").addEventListener("submit", async (event) => {
  event.preventDefault();
  const { next } = seats();
  if (next) await sendFinalScore(next);
  draw();
});

ignoreDoubleTaps();
link.onChange = () => {
  if (link.online) {
    if (Date.now() - contact.lastAt > SAME_HAND_MS) contact.backAt = Date.now();
    contact.lastAt = Date.now();
  }
  draw();
};
window.addEventListener("storage", draw);
window.addEventListener("hashchange", () => location.reload());
draw();
if (key && !link.badKey) {
  window.addEventListener("online", () => sync());
  on("visibilitychange", () => document.hidden || sync());
  sync();
}

// Only https has a service worker. It is told what this page is made of, to keep for when there is no network.
navigator.serviceWorker?.register("/pad/worker.js");
navigator.serviceWorker?.ready.then(({ active }) => {
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  active?.postMessage(["/pad/", ...files.filter((name) => name.includes("/static/"))]);
});
