// Draws the pad from what the phone knows.

import { byId } from "../dom.js";
import { drawHeld, drawObjections } from "./differences.js";
import { show, write } from "./elements.js";
import { outbox, waitingFor } from "./outbox.js";
import { clearDraft, draft, drawPlay, sentences } from "./play.js";
import { storedScore } from "./reconcile.js";
import { figureOf, other, quotedScore } from "./scoring.js";
import { disputedSeats, held, seats, standingOf, undoable } from "./seats.js";
import { chosenSide, connection, key, view } from "./server.js";
import { canSave, load } from "./store.js";
import { club, describeSlip, say } from "./words.js";

/** @typedef {import("./server.js").Seat} Seat */

/**
 * Draws the match that is about to start: its table and the opponents.
 * @type {(seat: Seat, state: {canStart: boolean}) => void}
 */
function drawNext(seat, { canStart }) {
  const { sheet, side, open } = seat;
  show("table", sheet.table);
  write("table-number", sheet.table);
  const knowsSide = chosenSide(seat);
  const opponents = say("against", { name: sheet[`name_${other(side)}`] });
  write("against", knowsSide ? opponents : `${sheet.name_a} – ${sheet.name_b}`);
  const partner =
    knowsSide && sheet.entries_a.length !== 1 && say("withPartner", { name: sheet[`name_${side}`] });
  write("next-note", sentences(partner, describeWhen(sheet) || (!open && say("notOpen")), sheet.note));
  show("start", open && canStart);
}

/**
 * Says when and where a match is to be played, if that is known.
 * @param {import("./server.js").Sheet} sheet
 */
function describeWhen({ date, time, venue, awaits_date }) {
  if (!date) return awaits_date ? say("awaitsDate") : "";
  const day = new Date(`${date}T12:00`).toLocaleDateString(document.documentElement.lang, {
    weekday: "long",
    day: "numeric",
    month: "long",
    year: "numeric",
  });
  return say("onDay", { date: [day, time?.slice(0, 5), venue].filter(Boolean).join(" · ") });
}

/** @param {Seat} seat */
function describeResult(seat) {
  const { sheet, side } = seat;
  const local = standingOf(seat);
  if (local.slip) return say("finalScore", { score: describeSlip(local.slip, seat) });
  if (sheet.ending === "double_no_show") return say("neitherCame");
  if (sheet.ending === "walkover") return say(sheet.winner === side ? "wonWalkover" : "lostWalkover");
  const isAsStored = sheet.finished && !(sheet.ending === "played" && waitingFor(sheet).length);
  const [score, winner] = isAsStored
    ? [storedScore(sheet), sheet.winner]
    : [quotedScore(sheet.rules, local.current.points, local.won, local.current.games), local.winner];
  return say(winner ? (winner === side ? "won" : "lost") : "drew", {
    score: `${figureOf(side, score)}–${figureOf(other(side), score)}`,
  });
}

/**
 * Draws the result of the match that has just ended, and what the user can do about it.
 * @type {(seat: Seat, confirmedBy: string) => void}
 */
function drawLast(seat, confirmedBy) {
  const { sheet, side, may } = seat;
  write("last-result", describeResult(seat));
  const waiting = sheet.finished && !sheet.counts && !sheet.objections.length;
  const ourTurn = waiting && may.confirm;
  const wait = say(ourTurn ? "pleaseConfirm" : confirmedBy === "opponents" ? "waitOpponents" : "waitDesk");
  const unplayed = ["walkover", "double_no_show"].includes(sheet.ending);
  const opponents = say(unplayed ? "against" : "played", { name: sheet[`name_${other(side)}`] });
  write("last-note", sentences(opponents, waiting && wait));
  show("confirm", ourTurn);
  const canTakeBack = undoable(seat);
  show("undo-last", canTakeBack);
  write("undo-last", say(canTakeBack === "slip" ? "takeBackSlip" : "takeBackHand"));
  const objected = sheet.objections.some(({ by, number }) => by === side && !number);
  show("object", may.object && !objected && !waitingFor(sheet).length);
}

/**
 * Draws the line that says whether everything has been sent, and if not, why.
 * @param {import("./server.js").View | null} known
 */
function drawStatus(known) {
  const waiting = outbox().length;
  const fine = connection.online && !connection.faulty;
  const state = draft.notice || (waiting ? say("unsent", { count: waiting }) : fine && say("sent"));
  const cause = connection.diskFull && waiting ? "diskFull" : !connection.online && "offline";
  const trouble = connection.faulty ? say("faulty") : cause && say(cause);
  write("status", known ? sentences(trouble, state, !canSave() && say("notSaved")) : "");
  byId("status").classList.toggle("behind", Boolean(known && (waiting || !fine || draft.notice)));
}

/**
 * Draws the pair's place in the tournament, and what comes next for it.
 * @type {(known: import("./server.js").View, next: Seat | null, last: Seat | null) => void}
 */
function drawStanding(known, next, last) {
  // A place that leaves out the result above it would seem to contradict it.
  const hasPlace = known.place && (!last || last.sheet.counts);
  write(
    "place",
    hasPlace ? say(known.over ? "finalPlace" : known.shared ? "sharedPlace" : "place", known) : "",
  );
  const bye = (next ?? last)?.in_league ? "byeInLeague" : "bye";
  // Until the server has this phone's result, it cannot say what follows it.
  const prospect = !next && !known.next && !known.called && !known.over && say(known.prospect ?? "plays_on");
  const idle = known.bye && !known.called ? say(bye, { round: known.bye }) : prospect;
  write("standing-note", known.status === "active" ? idle || "" : say(known.status));
  byId("follow").setAttribute("href", `/tournaments/${known.tournament}/`);
  byId("own-page").setAttribute("href", `/entries/${known.owner.split(" ")[1]}/`);
  show("own-page", known.public);
  show("follow", known.public);
}

export function draw() {
  const known = connection.badKey ? null : view();
  club.words = known?.words;
  const { next, last } = known ? seats() : { next: null, last: null };
  const stuck = known && held();
  const friendly = known && !known.tournament && (next ?? last);
  // All that the pad says is from one side of the table, so a friendly shows no score until it knows which.
  const side = !friendly || chosenSide(friendly);
  const playing =
    next?.open &&
    !stuck &&
    side &&
    (standingOf(next).hands.length > 0 || load("started", 0) === next.sheet.id);
  if (draft.begun && draft.begun.match !== next?.sheet.id) clearDraft();

  show("warning", draft.warning);
  write("warning", draft.warning);
  show("message", !known);
  write(
    "message",
    say(connection.badKey ? "badKey" : connection.faulty ? "faulty" : key ? "connecting" : "noKey"),
  );
  show("code-form", known ? !playing && byId("other-code").hasAttribute("open") : connection.badKey || !key);
  show("other-code", known && !playing);
  show("own-code", known?.code && !playing);
  write("code", known?.code ?? "");
  show("stuck", stuck);
  show("dispute", known && side && disputedSeats().length);
  show("play", playing);
  const called = !next && known?.called;
  show("called", called);
  // A change that is held back for another match must not hide where the pair sits now.
  show("next", next && !playing && stuck?.match !== next.sheet.id);
  show("last", last && side && !stuck && (!playing || (last.sheet.finished && !last.sheet.counts)));
  show("side", friendly && (side || last));
  drawStatus(known);
  if (!known) return show("standing", false);

  write("name", known.name);
  // A change that is held back may belong to the match before.
  const seat = stuck ? stuck.seat : next;
  write(
    "where",
    seat?.sheet.round ? say(seat.in_league ? "whereInLeague" : "where", seat.sheet) : known.title,
  );
  if (called) write("called-number", called.table);
  if (stuck) drawHeld(stuck);
  drawObjections();
  if (next && playing) {
    const standing = standingOf(next);
    drawPlay(next, standing, { canUndo: Boolean(undoable(next)), dealt: standing.hands.length });
  } else if (next) drawNext(next, { canStart: !stuck });
  if (last) drawLast(last, known.confirmed_by);
  if (friendly) {
    write(
      "choose-side",
      side ? say("changeSide", { name: friendly.sheet[`name_${friendly.side}`] }) : say("whichSide"),
    );
    byId("choose-side").classList.toggle("quiet", Boolean(side));
  }
  drawStanding(known, next, last);
  const hasNews = known.public || byId("place").textContent || byId("standing-note").textContent;
  show("standing", known.tournament && !playing && hasNews);
}
