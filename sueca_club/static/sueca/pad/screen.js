// Draws the pad from what the phone knows. It changes only what differs, so no button moves under a finger.

import { all, byId } from "../dom.js";
import { dealerOf } from "./dealer.js";
import { fixedHands, of, onCardPoints, other, scoreMatch } from "./scoring.js";
import { canSave, load } from "./store.js";
import { handsOn, key, link, outbox, rubbersOf, view } from "./sync.js";
import { ours, say, tellHand, tellSlip } from "./words.js";

/** @typedef {import("./sync.js").Seat} Seat */

/** What is being keyed in, and a word about the last tap. */
export const draft = { digits: "", counts: [0, 0, 0, 0, 0], notice: "" };

const ARMS = [
  [20, 5.5],
  [34.5, 20],
  [20, 34.5],
  [5.5, 20],
];

/** @type {(id: string, shown: unknown) => void} */
function show(id, shown) {
  byId(id).hidden = !shown;
}

/** @type {(id: string, text: unknown) => void} */
function write(id, text) {
  if (byId(id).textContent !== String(text)) byId(id).textContent = String(text);
}

/** @type {(id: string, lines: string[]) => void} */
function list(id, lines) {
  if (byId(id).textContent === lines.join("")) return;
  byId(id).replaceChildren(
    ...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
}

/** @param {unknown[]} parts */
const sentences = (...parts) => parts.filter(Boolean).join(" ");

/** @param {Seat} seat */
export function standingOf(seat) {
  const { sheet } = seat;
  const rubbers = rubbersOf(sheet);
  const slip = outbox().find((one) => one.match === sheet.id && !one.refusal && one.slip)?.slip;
  const score = scoreMatch(rubbers, sheet.rules);
  const byHands = sheet.ending === "played" || !sheet.finished;
  return {
    ...score,
    slip,
    rubbers,
    hands: rubbers.flat(),
    finished: !byHands || score.finished || Boolean(slip),
  };
}

/** A friendly has one key for both sides, so each phone is asked which it is. */
const chosenSide = (/** @type {Seat} */ seat) =>
  seat.sheet.round ? seat.side : load(`side ${seat.sheet.id}`, null);

function knownSeats() {
  return [view()?.next, view()?.last].map((seat) =>
    seat ? { ...seat, side: chosenSide(seat) ?? seat.side } : null,
  );
}

/** The match on the pad and the one just ended, counting what is not yet sent. */
export function seats() {
  const [next, last] = knownSeats();
  if (last && !standingOf(last).finished) return { next: last, last: null };
  return next && standingOf(next).finished ? { next: null, last: next } : { next, last };
}

/** @param {Seat} seat */
export const modeFor = (seat) => {
  const mode = load("mode", "winner");
  return mode === "winner" && seat.needs_card_points ? "points" : mode;
};

/** @param {Seat} seat */
export function typedPoints(seat) {
  if (modeFor(seat) === "points") return draft.digits ? Number(draft.digits) : null;
  return all("[data-points]").reduce(
    (sum, row, at) => sum + Number(row.dataset.points) * draft.counts[at],
    0,
  );
}

/** @type {(id: string, games: number, target: number) => void} */
function drawCross(id, games, target) {
  const dots = Array.from({ length: target && Math.max(games, target) }, (_, at) => {
    const [x, y] = ARMS[at % 4];
    return `<circle cx="${x}" cy="${y}" ${at < games ? 'r="5" class="won"' : 'r="1.6"'}/>`;
  });
  const crosses = Array.from({ length: Math.ceil(dots.length / 4) }, (_, at) =>
    dots.slice(4 * at, 4 * at + 4),
  );
  byId(id).innerHTML = crosses
    .map((four) => `<svg viewBox="0 0 40 40"><path d="M20 6v28M6 20h28"/>${four.join("")}</svg>`)
    .join("");
  byId(id).setAttribute("aria-label", say("gamesCount", { count: games }));
  show(id, target);
}

/** @param {Seat} seat */
function drawPlay(seat) {
  const { sheet, side } = seat;
  const { rules } = sheet;
  const { current, won, hands } = standingOf(seat);
  for (const [who, games] of Object.entries(
    ours(onCardPoints(rules) ? current.points : current.games, side),
  )) {
    write(`${who}-figure`, games);
    drawCross(`${who}-cross`, games, fixedHands(rules) ? 0 : rules.games_to_win);
  }
  write("they-name", sheet[`name_${other(side)}`]);
  write(
    "play-note",
    sentences(
      fixedHands(rules) && say("handOf", { number: hands.length + 1, count: fixedHands(rules) }),
      !fixedHands(rules) && rules.match_length > 1 && say("rubbersWon", ours(won, side)),
      current.carry && say(rules.tie === "double" ? "double" : "carry", { count: current.carry }),
      sheet.reopened.length && say("reopened", { number: sheet.reopened[0] }),
    ),
  );
  const mode = modeFor(seat);
  for (const button of all("[data-mode]")) {
    button.setAttribute("aria-pressed", String(button.dataset.mode === mode));
    button.hidden = button.dataset.mode === "winner" && seat.needs_card_points;
    show(button.dataset.mode ?? "", button.dataset.mode === mode);
  }
  for (const button of all("[data-worth=risca]")) button.hidden = !rules.double_from;
  for (const button of all("[data-worth=bandeira]")) button.hidden = rules.sweep === "off";
  for (const [at, row] of all("[data-points]").entries()) {
    for (const button of all("button", row)) {
      button.setAttribute("aria-pressed", String(Number(button.dataset.count) === draft.counts[at]));
    }
  }
  show("made", mode !== "winner");
  for (const total of all("[data-total]")) total.textContent = String(typedPoints(seat) ?? "…");
  write("dealer", say("dealer", { name: dealerOf(sheet, hands.length) }));
  byId("undo").toggleAttribute("disabled", hands.length === 0);
  list(
    "hands",
    hands.map((hand, at) => say("handLine", { number: at + 1, hand: tellHand(hand, seat) })).reverse(),
  );
}

/** @param {Seat} seat */
function drawNext({ sheet, side, open }) {
  show("table", sheet.table);
  write("table-number", sheet.table);
  write("against", say("against", { name: sheet[`name_${other(side)}`] }));
  const day =
    sheet.date &&
    new Date(`${sheet.date}T12:00`).toLocaleDateString(document.documentElement.lang, { dateStyle: "long" });
  const partner = sheet.entries_a.length !== 1 && say("withPartner", { name: sheet[`name_${side}`] });
  write("next-note", sentences(partner, !open && (day ? say("onDay", { date: day }) : say("notOpen"))));
  show("start", open);
}

/** @type {(seat: Seat, confirmedBy: string) => void} */
function drawLast(seat, confirmedBy) {
  const { sheet, side, open } = seat;
  const { rules } = sheet;
  const local = standingOf(seat);
  const unsent = outbox().some((one) => one.match === sheet.id);
  const [points, rubbers, games, winner] = sheet.finished
    ? [sheet.card_points, sheet.rubbers_won, sheet.games, sheet.winner]
    : [local.current.points, local.won, local.current.games, local.winner];
  const score = onCardPoints(rules) ? points : !fixedHands(rules) && rules.match_length > 1 ? rubbers : games;
  const verdict = say(winner ? (winner === side ? "won" : "lost") : "drew", {
    score: `${of(side, score)}–${of(other(side), score)}`,
  });
  write("last-result", local.slip ? say("finalScore", { score: tellSlip(local.slip, seat) }) : verdict);
  const waiting = sheet.finished && !sheet.counts && !sheet.dispute;
  const ourTurn = waiting && confirmedBy === "opponents" && sheet.sent_by !== side;
  const wait = say(ourTurn ? "pleaseConfirm" : confirmedBy === "opponents" ? "waitOpponents" : "waitDesk");
  write("last-note", sentences(say("played", { name: sheet[`name_${other(side)}`] }), waiting && wait));
  show("confirm", ourTurn);
  show("object", open && !unsent && !sheet.dispute && sheet.sent_by === other(side));
  show("undo-last", open && sheet.ending === "played" && !local.slip && sheet.sent_by !== other(side));
}

/** @param {Seat} seat */
function drawDispute(seat) {
  const { by = null, number = null, hand = null } = seat.sheet.dispute ?? {};
  const own = by === seat.side;
  write("dispute-title", number ? say("differs", { number }) : say("disputed"));
  const stored = number && handsOn(seat.sheet)[number - 1];
  list(
    "dispute-list",
    stored && hand
      ? [
          say("onSheet", { hand: tellHand(stored, seat) }),
          say(own ? "ownClaim" : "claimed", { hand: tellHand(hand, seat) }),
        ]
      : [],
  );
  write("withdraw", say("sheetIsRight"));
  write("accept", say("claimIsRight"));
  show("withdraw", own || !by);
  show("accept", hand && !own);
}

/** The changes that the server would not take, with the seat that they belong to. */
export function refused() {
  const [first] = outbox();
  if (!first?.refusal) return null;
  const seat = knownSeats().find((one) => one?.sheet.id === first.match) ?? null;
  return {
    why: first.refusal,
    match: first.match,
    seat,
    changes: outbox().filter((one) => one.match === first.match),
  };
}

/** @param {NonNullable<ReturnType<typeof refused>>} stuck */
function drawRefused({ why, seat, changes }) {
  write("stuck-why", why);
  const lines = changes.map(({ kind, number, hand, slip }) => {
    if (!seat || kind === "undo") return "";
    if (slip) return say("finalScore", { score: tellSlip(slip, seat) });
    return say("handLine", { number, hand: hand && tellHand(hand, seat) });
  });
  list("stuck-list", lines.filter(Boolean));
  show("resend", seat?.open && !seat.sheet.finished && changes.every(({ kind }) => kind === "hand"));
  show("escalate", seat?.sheet.finished);
}

export const disputedSeat = () => knownSeats().find((seat) => seat?.sheet.dispute) ?? null;

export function draw() {
  const known = link.badKey ? null : view();
  const { next, last } = known ? seats() : { next: null, last: null };
  const stuck = known && refused();
  const disputed = known && disputedSeat();
  const playing =
    next?.open &&
    !stuck &&
    chosenSide(next) &&
    (standingOf(next).hands.length > 0 || load("started", 0) === next.sheet.id);

  show("message", !known);
  write("message", say(link.badKey ? "badKey" : key ? "connecting" : "noKey"));
  for (const [id, shown] of Object.entries({ stuck, dispute: disputed, play: playing })) show(id, shown);
  show("next", next && !playing && !stuck);
  show("last", last && !stuck && (!playing || (last.sheet.finished && !last.sheet.counts)));
  show("standing", known?.tournament && !playing);
  const waiting = outbox().length;
  const state = waiting ? say("unsent", { count: waiting }) : link.online && say("sent");
  write(
    "status",
    known
      ? draft.notice || sentences(!link.online && say("offline"), state, !canSave() && say("notSaved"))
      : "",
  );
  byId("status").classList.toggle("behind", Boolean(known && (waiting || !link.online || draft.notice)));
  if (!known) return;

  write("name", known.name);
  write(
    "where",
    next?.sheet.round ? say(next.in_league ? "whereInLeague" : "where", next.sheet) : known.title,
  );
  if (stuck) drawRefused(stuck);
  if (disputed) drawDispute(disputed);
  if (next) (playing ? drawPlay : drawNext)(next);
  if (last) drawLast(last, known.confirmed_by);
  write(
    "place",
    known.place ? say(known.over ? "finalPlace" : known.shared ? "sharedPlace" : "place", known) : "",
  );
  const bye = (next ?? last)?.in_league ? "byeInLeague" : "bye";
  const idle = known.bye ? say(bye, { round: known.bye }) : !next && !known.over && say("waitForDraw");
  write("standing-note", known.status === "active" ? idle || "" : say(known.status));
  byId("follow").setAttribute("href", `/tournaments/${known.tournament}/`);
}
