// The outbox. A change is saved on the phone first, then sent in order until the server has answered it.

import { agree, withHand } from "./scoring.js";
import { load, newId, save } from "./store.js";

/**
 * @typedef {import("./scoring.js").Hand} Hand
 * @typedef {import("./scoring.js").Side} Side
 * @typedef {import("./scoring.js").Score} Score
 * @typedef {{id: number, revision: number, finished: boolean, counts: boolean, winner: Side | null,
 *   ending: string, round: number | null, table: number | null, date: string | null, name_a: string,
 *   name_b: string, players_a: {name: string}[], players_b: {name: string}[], entries_a: number[],
 *   sent_by: Side | null, games: Score, rubbers_won: Score, card_points: Score, reopened: number[],
 *   rules: import("./scoring.js").Rules, rubbers: {hands: (Hand & {id: number})[]}[],
 *   dispute: {by: Side | null, number: number | null, hand: Hand | null} | null}} Sheet
 * @typedef {{sheet: Sheet, side: Side, open: boolean, needs_card_points: boolean, in_league: boolean}} Seat
 * @typedef {{owner: string, name: string, title: string, tournament: number | null, confirmed_by: string,
 *   status: string, over: boolean, place: number | null, shared: boolean, bye: number | null,
 *   next: Seat | null, last: Seat | null, words?: Record<string, string>}} View
 * @typedef {{games?: Score[], card_points?: Score}} Slip
 * @typedef {{key: string, match: number, revision: number, kind: "hand" | "undo" | "result", number: number,
 *   hand?: Hand, slip?: Slip, handId?: number, refusal?: string}} Change
 */

const HIDDEN_POLL_MS = 30_000;
const TIMEOUT_MS = 8_000;

export const key = location.hash.slice(1) || load("key", "");
if (key) save("key", key);

export const link = { online: true, badKey: !/^[\w-]*$/.test(key), onChange: () => {} };

/** The last that the server said. */
export const view = () => /** @type {View | null} */ (load(`view ${key}`, null));
/** Kept by pair and not by key, so that a new card sends what the lost one could not. */
export const outbox = () => /** @type {Change[]} */ (load(`outbox ${view()?.owner}`, []));

/** @param {(changes: Change[]) => Change[]} edit */
export function editOutbox(edit) {
  save(`outbox ${view()?.owner}`, edit(outbox()));
  link.onChange();
}

/** @param {Sheet} sheet */
export const handsOn = (sheet) => sheet.rubbers.flatMap((rubber) => rubber.hands);

/**
 * The sheet's rubbers as they will be once the outbox is sent.
 * @param {Sheet} sheet
 */
export function rubbersOf(sheet) {
  /** @type {Hand[][]} */
  let rubbers = sheet.rubbers.map((rubber) => rubber.hands);
  for (const { match, kind, number, hand, refusal } of outbox()) {
    if (refusal) break;
    const count = match === sheet.id ? rubbers.flat().length : Number.NaN;
    if (kind === "hand" && hand && number === count + 1) rubbers = withHand(rubbers, hand, sheet.rules);
    if (kind === "undo" && number === count) {
      const played = rubbers.filter((hands) => hands.length);
      rubbers = [...played.slice(0, -1), played[played.length - 1].slice(0, -1)];
    }
  }
  return rubbers;
}

/** @type {(sheet: Sheet, change: Pick<Change, "kind" | "number" | "hand" | "slip">) => void} */
export function post(sheet, change) {
  editOutbox((changes) => [
    ...changes,
    { ...change, key: newId(), match: sheet.id, revision: sheet.revision },
  ]);
  sync();
}

/**
 * Throws where trying again later may help.
 * @type {(method: string, path: string, body?: object, headers?: object) => Promise<{reply: Response, data: any}>}
 */
async function request(method, path, body, headers) {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), TIMEOUT_MS);
  try {
    const reply = await fetch(`/api/v1/${path}`, {
      method,
      headers: { Authorization: `Entry ${key}`, "Content-Type": "application/json", ...headers },
      body: body && JSON.stringify(body),
      cache: "no-store",
      signal: late.signal,
    });
    link.badKey = reply.status === 401;
    if (reply.status >= 500 || reply.status === 429 || link.badKey) throw new Error(`HTTP ${reply.status}`);
    // A Wi-Fi's own sign-in page is not JSON, and so counts as no network.
    return { reply, data: reply.status === 304 ? null : await reply.json() };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Sheet} sheet */
function remember(sheet) {
  const known = view();
  for (const seat of [known?.next, known?.last]) if (seat?.sheet.id === sheet.id) seat.sheet = sheet;
  save(`view ${key}`, known);
  etag = "";
}

/** @type {(change: Change) => Promise<{reply: Response, data: any}>} */
async function send(change) {
  const { key: handKey, match, number, revision, hand, slip } = change;
  if (change.kind === "result") return request("PUT", `matches/${match}/result/`, { ...slip, revision });
  if (change.kind === "undo") return undo(change);
  const answer = await request("POST", `matches/${match}/hands/`, {
    ...hand,
    key: handKey,
    number,
    revision,
  });
  if (answer.data.code !== "hand_differs" || !hand) return answer;
  /** @type {Sheet} */
  const sheet = answer.data.match;
  return agree(hand, handsOn(sheet)[number - 1], sheet.rules)
    ? request("GET", `matches/${match}/`)
    : request("POST", `matches/${match}/dispute/`, { number, hand });
}

/** @type {(change: Change) => Promise<{reply: Response, data: any}>} */
async function undo(change) {
  let { handId } = change;
  if (!handId) {
    const answer = await request("GET", `matches/${change.match}/`);
    const hand = answer.reply.ok && handsOn(answer.data)[change.number - 1];
    // Someone else has taken it back already, or has entered another hand in its place.
    if (!hand || !change.hand || !agree(hand, change.hand, answer.data.rules)) return answer;
    handId = hand.id;
    // Saved first, so that a lost reply never leads to a second hand being taken back.
    editOutbox((changes) => changes.map((one) => (one.key === change.key ? { ...one, handId } : one)));
  }
  return request("DELETE", `matches/${change.match}/hands/${handId}/`);
}

async function flush() {
  for (let [change] = outbox(); change && !change.refusal; [change] = outbox()) {
    const { reply, data } = await send(change);
    const { key: sent, match, kind, revision } = change;
    if (reply.ok || data.match) remember(reply.ok ? data : data.match);
    // This phone's own undo raises the revision, which must not make its later hands look out of date.
    const own = reply.ok && kind === "undo" && data.revision === revision + 1;
    editOutbox((changes) =>
      changes.flatMap(
        /** @returns {Change[]} */ (one) => {
          if (one.key === sent) return reply.ok ? [] : [{ ...one, refusal: data.detail }];
          return own && one.match === match ? [{ ...one, revision: data.revision }] : [one];
        },
      ),
    );
  }
}

let etag = "";
/** The server lengthens it in a large event. */
let pollMs = 3_000;
/** When a hand last arrived from another phone or the desk. */
export const arrival = { match: 0, number: 0, at: 0 };

async function poll() {
  const { reply, data } = await request("GET", "pad/", undefined, etag ? { "If-None-Match": etag } : {});
  if (reply.status !== 200) return;
  const before = view()?.next?.sheet;
  const now = data.next?.sheet;
  if (now && handsOn(now).length > (before && before.id === now.id ? handsOn(before).length : Infinity)) {
    Object.assign(arrival, { match: now.id, number: handsOn(now).length, at: Date.now() });
  }
  etag = reply.headers.get("ETag") ?? "";
  pollMs = 1000 * Number(reply.headers.get("Poll-Interval")) || pollMs;
  save(`view ${key}`, data);
}

let turn = Promise.resolve();
let timer = 0;

/**
 * One exchange at a time, so that an older reply never lands on a newer one.
 * @param {() => Promise<void>} [also] Done once the outbox is sent.
 */
export function sync(also) {
  turn = turn.then(async () => {
    clearTimeout(timer);
    try {
      await flush();
      await also?.();
      await poll();
      link.online = true;
    } catch {
      link.online = false;
    }
    link.onChange();
    timer = setTimeout(() => sync(), document.hidden && !outbox().length ? HIDDEN_POLL_MS : pollMs);
  });
  return turn;
}

/**
 * What only makes sense with the network: it is tried once. Gives the server's refusal, if any.
 * @type {(method: string, path: string, body?: object) => Promise<string | null>}
 */
export async function act(method, path, body) {
  /** @type {string | null} */
  let refusal = null;
  await sync(async () => {
    const { reply, data } = await request(method, path, body);
    refusal = reply.ok ? "" : data.detail;
  });
  return refusal;
}
