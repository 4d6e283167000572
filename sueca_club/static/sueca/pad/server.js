// Requests to the server, and the saved copy of its last reply. That copy is the "view". A "seat" in it is
// one match as this pair sees it: the sheet, the pair's side and what the pair may do.

import { fetchText, Unreachable } from "../network.js";
import { load, save } from "./store.js";

/**
 * @typedef {import("./scoring.js").Hand} Hand
 * @typedef {import("./scoring.js").Side} Side
 * @typedef {import("./scoring.js").Score} Score
 * @typedef {{id: number, by: Side | null, number: number | null, hand: Hand | null}} Objection
 * @typedef {{id: number, version?: number, revision: number, finished: boolean, counts: boolean, winner: Side | null,
 *   ending: string, round: number | null, table: number | null, date: string | null, time?: string | null,
 *   venue?: string, awaits_date?: boolean, note?: string, name_a: string,
 *   name_b: string, players_a: {name: string}[], players_b: {name: string}[], entries_a: number[],
 *   entries_b: number[], stage?: number,
 *   sent_by: Side | null, games: Score, rubbers_won: Score, card_points: Score, reopened: number[],
 *   rules: import("./scoring.js").Rules, rubbers: {hands: Hand[], games: Score, typed: Score | null,
 *   counted: boolean}[],
 *   objections: Objection[]}} Sheet
 * @typedef {{strike: number[], take_back_slip: boolean, confirm: boolean, object: boolean,
 *   withdraw: number[], accept: number[]}} Rights
 * @typedef {{sheet: Sheet, side: Side, open: boolean, may: Rights, needs_card_points: boolean,
 *   in_league: boolean}} Seat
 * @typedef {{owner: string, code?: string, name: string, title: string, tournament: number | null, confirmed_by: string,
 *   status: string, over: boolean, place: number | null, shared: boolean, bye: number | null,
 *   prospect?: string, public?: boolean, next: Seat | null, last: Seat | null,
 *   words?: Record<string, string>, called?: {round: number, table: number | null, match: number}}} View
 *   `called` is a new table that the stream has announced ahead of its sheet.
 * @typedef {{reply: Response, data: any}} Answer
 */

/** The pair's secret key, from the link on its card or else from the last visit. */
export const key = location.hash.slice(1) || load("key", "");
if (key) save("key", key);

/** The state of the connection to the server. `onChange` is called whenever the pad needs redrawing. */
export const connection = {
  online: true,
  faulty: false,
  diskFull: false,
  badKey: !/^[\w-]*$/.test(key),
  onChange: () => {},
};

/**
 * Returns the saved view, or null if the server has never answered.
 * @returns {View | null}
 */
export function view() {
  /** @type {View | null} */
  const known = load(`view ${key}`, null);
  // An earlier release saved neither `may` nor `objections`.
  for (const seat of seatsIn(known)) {
    seat.may = seat.may ?? {
      strike: [],
      take_back_slip: false,
      confirm: false,
      object: false,
      withdraw: [],
      accept: [],
    };
    seat.sheet.objections = seat.sheet.objections ?? [];
  }
  return known;
}

/** @type {(known: View | null) => Seat[]} */
export const seatsIn = (known) => [known?.next, known?.last].flatMap((seat) => seat ?? []);

/** @param {View | null} known */
export const saveView = (known) => save(`view ${key}`, known);

/** @param {Sheet} sheet */
export const handsOn = (sheet) => sheet.rubbers.flatMap((rubber) => rubber.hands);

/**
 * Returns this phone's side, or null if it has yet to be chosen. A friendly has one key for both sides, so
 * each phone is asked.
 * @type {(seat: Seat) => Side | null}
 */
export const chosenSide = (seat) => (seat.sheet.round ? seat.side : load(`side ${seat.sheet.id}`, null));

/** @param {string} path */
function addressOf(path) {
  const [seat] = seatsIn(view());
  const side = seat && !seat.sheet.round && chosenSide(seat);
  return `/api/v1/${path}${side ? `?side=${side}` : ""}`;
}

/** @param {AbortSignal} signal */
export const openEvents = (signal) =>
  fetch(addressOf("pad/events/"), {
    method: "GET",
    headers: { Authorization: `Entry ${key}` },
    signal,
    cache: "no-store",
  });

/**
 * Makes a REST request with the pair's key. It returns refusals, and throws `Unreachable` if there is no
 * usable reply.
 * @type {(method: string, path: string, body?: object, headers?: object) => Promise<Answer>}
 */
export async function request(method, path, body, headers) {
  const { reply, text } = await fetchText(addressOf(path), {
    method,
    headers: { Authorization: `Entry ${key}`, "Content-Type": "application/json", ...headers },
    body: body && JSON.stringify(body),
    cache: "no-store",
  });
  connection.badKey = reply.status === 401;
  if (method !== "GET") connection.diskFull = reply.status === 507;
  if (reply.status >= 500 || reply.status === 429 || connection.badKey)
    throw new Unreachable(`HTTP ${reply.status}`);
  return { reply, data: reply.status === 304 ? null : parseReply(text) };
}

/**
 * Parses a reply. A Wi-Fi's own sign-in page is not JSON, and so counts as no network.
 * @param {string} text
 */
function parseReply(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Unreachable(String(error));
  }
}

/**
 * Asks for the key that a short code stands for. The answer has it as `key`, or else says why not in `detail`.
 * @type {(code: string) => Promise<{key?: string, detail?: string}>}
 */
export async function askForKey(code) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ code }),
  };
  return parseReply((await fetchText("/api/v1/pad/key/", request)).text);
}
