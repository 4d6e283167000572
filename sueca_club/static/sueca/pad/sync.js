// Sends the outbox, and keeps the view up to date. The sheet is fetched first, and each change is compared
// with it before it is sent.

import { Unreachable } from "../network.js";
import { follow } from "../stream.js";
import { amend, editOutbox, isSame, noteOwn, outbox, remove, waitingFor } from "./outbox.js";
import { draft } from "./play.js";
import { reconcile } from "./reconcile.js";
import { followSeats } from "./reseating.js";
import { agree } from "./scoring.js";
import { connection, handsOn, openEvents, request, saveView, seatsIn, view } from "./server.js";
import { load, save } from "./store.js";
import { describeSlip, say } from "./words.js";

/**
 * @typedef {import("./outbox.js").Change} Change
 * @typedef {import("./server.js").Sheet} Sheet
 * @typedef {import("./server.js").Answer} Answer
 */

const HIDDEN_POLL_MS = 30000;

let etag = "";
/** The time between polls, which the server lengthens in a large event. */
let pollMs = 3000;

/** Returns when this phone last found a new hand on a match's sheet. It is saved, to outlive a reload. */
export const arrivedAt = (/** @type {number} */ match) => load(`arrival ${match}`, 0);

/**
 * Records the time if a sheet from the server has a hand that is new to this phone, and warns if it has lost
 * something that this phone did not take back, whether by its outbox or by its own request.
 * @type {(sheet?: Sheet, isOwnDoing?: boolean) => void}
 */
function noteArrival(sheet, isOwnDoing = false) {
  const before = seatsIn(view()).find((seat) => seat.sheet.id === sheet?.id)?.sheet;
  /** @type {(sheet: Sheet) => number} */
  const newest = (sheet) => Math.max(0, ...handsOn(sheet).map(({ id }) => id ?? 0));
  if (!sheet) return;
  const movesOn = !before || newest(sheet) > newest(before) || (sheet.finished && !before.finished);
  if (movesOn && draft.warning === say("takenBackElsewhere")) draft.warning = "";
  if (!before) return;
  if (newest(sheet) > newest(before)) save(`arrival ${sheet.id}`, Date.now());
  const kept = handsOn(sheet).map(({ id }) => id);
  const hasLess =
    (before.finished && !sheet.finished) || handsOn(before).some(({ id }) => !kept.includes(id));
  if (hasLess && !isOwnDoing && waitingFor(sheet).every(({ kind }) => kind === "hand"))
    draft.warning = say("takenBackElsewhere");
}

async function poll() {
  const { reply, data } = await request("GET", "pad/", undefined, etag ? { "If-None-Match": etag } : {});
  if (reply.status !== 200) return;
  for (const seat of [data.next, data.last]) noteArrival(seat?.sheet);
  etag = reply.headers.get("ETag") ?? "";
  pollMs = 1000 * Number(reply.headers.get("Poll-Interval")) || pollMs;
  saveView(data);
}

/**
 * Puts a sheet from the server into the view. `addedId` is a hand that this phone has just added, and so may
 * take back.
 * @type {(sheet: Sheet, how?: {addedId?: number, isOwnDoing?: boolean}) => void}
 */
function remember(sheet, { addedId, isOwnDoing } = {}) {
  noteArrival(sheet, isOwnDoing);
  const known = view();
  for (const seat of seatsIn(known).filter((other) => other.sheet.id === sheet.id)) {
    seat.sheet = sheet;
    if (addedId) seat.may.strike.unshift(addedId);
  }
  saveView(known);
  etag = "";
}

/** @type {(change: Change) => Promise<Answer>} */
function send({ kind, key, match, number, revision, hand, handId, slip, playedAt }) {
  const path = `matches/${match}/`;
  if (kind === "hand")
    return request("POST", `${path}hands/`, { ...hand, key, number, revision, played_at: playedAt });
  if (kind === "cancel") return request("POST", `${path}hands/cancel/`, { key });
  if (kind === "undo") return request("DELETE", `${path}hands/${handId}/`);
  return kind === "result"
    ? request("PUT", `${path}result/`, { ...slip, revision })
    : request("DELETE", `${path}result/`);
}

/**
 * Takes a change out of the outbox, now that the sheet has it.
 * @type {(change: Change, sheet: Sheet) => void}
 */
function finish(change, sheet) {
  const { kind, match, number, revision, hand = {} } = change;
  const stored = handsOn(sheet)[number - 1];
  if (kind === "hand" && stored && agree(hand, stored, sheet.rules)) noteOwn(match, [stored]);
  // What this phone takes back raises the revision, which must not make its later changes look out of date.
  const tookBack = kind === "unslip" || (kind !== "hand" && handsOn(sheet).length === number - 1);
  const raised = tookBack && sheet.revision === revision + 1;
  editOutbox((changes) =>
    changes
      .filter((other) => !isSame(other, change))
      .map((other) =>
        raised && other.match === match && other.revision === revision
          ? { ...other, revision: revision + 1 }
          : other,
      ),
  );
}

/**
 * Holds a refused change for the user to decide.
 * @type {(change: Change, sheet: Sheet, refusal: string) => void}
 */
function holdBack(change, sheet, refusal) {
  // If a hand could not be taken back but was entered afresh, the new one is compared with the sheet instead.
  const replaced = waitingFor(sheet).some((other) => other.kind === "hand" && other.number === change.number);
  if (change.kind !== "hand" && replaced) remove(change);
  else amend(change, { refusal });
}

/**
 * Sends a hand as an objection, because the sheet has a different hand with its number.
 * @type {(change: Change, sheet: Sheet) => Promise<void>}
 */
async function sendObjection(change, sheet) {
  const { key, match, number, hand } = change;
  // Noted before the objection goes, so that a lost reply cannot let the hands after it through unasked.
  editOutbox((changes) =>
    changes.map((other) => (other.match === match ? { ...other, afterDifference: true } : other)),
  );
  const body = { key, number, hand, revision: sheet.revision };
  const { reply, data } = await request("POST", `matches/${match}/dispute/`, body);
  if (reply.ok || data.match) remember(reply.ok ? data : data.match);
  if (reply.ok) remove(change);
  else if (data.code !== "stale_revision") amend(change, { refusal: data.detail });
}

/**
 * Sends one change, and then finishes it, holds it or leaves it to be compared again.
 * @type {(change: Change, sheet: Sheet) => Promise<void>}
 */
async function deliver(change, sheet) {
  amend(change, { tried: true });
  const { reply, data } = await send(change);
  if (reply.ok) {
    const added = reply.status === 201 ? handsOn(data)[change.number - 1] : undefined;
    remember(data, { addedId: added?.id });
    return finish(change, data);
  }
  amend(change, { tried: false });
  const seat = seatsIn(view()).find((known) => known.sheet.id === sheet.id);
  if (change.slip && reply.status === 400 && seat) {
    // There is nothing to decide about a score that the rules do not allow: it is typed again.
    draft.warning = say("notFinal", { score: describeSlip(change.slip, seat) });
    return remove(change);
  }
  if (!data.match) return holdBack(change, sheet, data.detail);
  // Someone got in first, so it is compared again with the sheet that came back.
  remember(data.match);
  if (reconcile(change, data.match, waitingFor(data.match)).step === "send")
    holdBack(change, data.match, data.detail);
}

/**
 * Returns the sheet that a change belongs to, or the server's reason for refusing it.
 * @type {(change: Change) => Promise<Sheet | string>}
 */
async function sheetFor({ match }) {
  const known = seatsIn(view()).find((seat) => seat.sheet.id === match);
  if (known) return known.sheet;
  const { reply, data } = await request("GET", `matches/${match}/`);
  if (reply.status === 404) return say("matchGone");
  return reply.ok ? data : data.detail;
}

/** Sends changes in order, until none is left or one waits for a decision. */
async function flush() {
  while (outbox().length) {
    followSeats();
    if (outbox()[0].heldForSeats) return;
    const sheet = await sheetFor(outbox()[0]);
    const [change] = outbox();
    if (!change) return;
    if (typeof sheet === "string") return amend(change, { refusal: sheet });
    if (sheet.id !== change.match) continue;
    const { step, why = "" } = reconcile(change, sheet, waitingFor(sheet));
    // A hand whose reply was lost is sent again whatever has happened since: the server knows it by its key.
    const mayHaveArrived = change.kind === "hand" && change.tried !== false && why !== "wouldEnd";
    if (step === "drop") finish(change, sheet);
    else if (change.refusal) return;
    else if (step === "send" || (mayHaveArrived && !change.afterDifference)) await deliver(change, sheet);
    else if (step === "object") await sendObjection(change, sheet);
    else holdBack(change, sheet, say(why));
  }
}

/** Exchanges and stream events are chained on this, to run one at a time. */
let queue = Promise.resolve();
let timer = 0;
/** @type {ReturnType<typeof follow> | undefined} */
let stream;

/**
 * Sends the outbox, runs `also`, and fetches the view unless the stream will bring it.
 * @param {() => Promise<void>} [also]
 */
async function exchange(also) {
  const sent = outbox().length > 0;
  if (sent) {
    // With a live stream one new hand needs no poll first: if the sheet has moved on, the server refuses it.
    const [{ kind, tried }, ...others] = outbox();
    if (!(stream?.isLive() && etag && kind === "hand" && !tried && !others.length)) await poll();
    await flush();
  }
  await also?.();
  // The stream brings what follows from a change.
  if (!(sent && stream?.isLive())) await poll();
}

/** Polls after a while, unless the stream is working and the pad is known to be up to date. */
function planPoll() {
  clearTimeout(timer);
  const waiting = outbox().length > 0;
  if (stream?.isLive() && etag && !waiting && connection.online && !connection.faulty) return;
  timer = setTimeout(() => sync(), document.hidden && !waiting ? HIDDEN_POLL_MS : pollMs);
}

/**
 * Sends the outbox and updates the view. Calls run one at a time, so that an older reply never overwrites a
 * newer one.
 * @param {() => Promise<void>} [also] Run once the outbox is sent.
 */
export function sync(also) {
  const done = queue.then(async () => {
    clearTimeout(timer);
    try {
      await exchange(also);
      Object.assign(connection, { online: true, faulty: false });
    } catch (error) {
      const unreachable = error instanceof Unreachable;
      Object.assign(connection, { online: !unreachable, faulty: !unreachable });
      if (!unreachable) throw error;
    } finally {
      planPoll();
      connection.onChange();
    }
  });
  queue = done.catch((error) => console.error(error));
  return queue;
}

/**
 * Returns whether a view from the stream has an older version of a sheet than this phone has.
 * @type {(pad: import("./server.js").View) => boolean}
 */
const isOlder = (pad) =>
  seatsIn(pad).some(({ sheet }) =>
    seatsIn(view()).some(
      (known) => known.sheet.id === sheet.id && (known.sheet.version ?? 0) > (sheet.version ?? 0),
    ),
  );

/** Applies one event of the stream: a whole view, a new table, a new place, or a heartbeat. */
async function applyEvent(/** @type {any} */ event) {
  const { version, round, table, match, ...news } = event;
  const known = view();
  // An event can be overtaken by the reply to this phone's own hand.
  if (news.owner && isOlder(news))
    await poll().catch((error) => error instanceof Unreachable || Promise.reject(error));
  else if (news.owner) {
    for (const seat of seatsIn(news)) noteArrival(seat.sheet);
    saveView(news);
    etag = version;
  } else if (known && match && match !== known.next?.sheet.id) {
    saveView({ ...known, called: { round, table, match } });
    etag = "";
  } else if (known && "place" in news) saveView({ ...known, ...news });
  Object.assign(connection, { online: true, badKey: false });
  // Other news must not put off a poll that is due, or a change that waits to be sent.
  if ((news.owner || match) && !outbox().length) planPoll();
  connection.onChange();
}

/** @param {unknown} error */
function noteFault(error) {
  console.error(error);
  connection.faulty = true;
  planPoll();
  connection.onChange();
}

/** Opens the stream, or opens it again for a side that has been chosen since. */
export function listen() {
  if (stream) return void stream.reopen();
  /** @param {unknown} event */
  const queueEvent = (event) => {
    queue = queue
      .then(() => applyEvent(event))
      .catch(noteFault)
      .catch(console.error);
  };
  stream = follow(openEvents, queueEvent, () => (document.hidden ? planPoll() : sync()));
}

/**
 * Makes a request once, without the outbox, for an action that only makes sense online. Returns an error
 * message, or "".
 * @type {(method: string, path: string, body?: object) => Promise<string>}
 */
export async function requestOnce(method, path, body) {
  let outcome = say("notSent");
  await sync(async () => {
    const { reply, data } = await request(method, path, body);
    if (reply.ok) remember(data, { isOwnDoing: true });
    outcome = reply.ok ? "" : data.detail;
  });
  return outcome;
}
