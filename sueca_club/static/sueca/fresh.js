// Keeps a page up to date. It refreshes when the tournament's stream reports a change, and polls while there
// is no stream.

import { noteServerTime } from "./clock.js";
import { follow } from "./stream.js";

const HIDDEN_POLL_MS = 30000;
/** After a refresh the page rests for this many times as long as it took, so a slow one is asked for less. */
const REST_FACTOR = 4;
const MAX_REST_MS = 3000;

/**
 * Calls `refresh` whenever the page may be out of date.
 * @param {() => DOMStringMap} settings The page's `events` address, if any, its `pollMs` while there is no
 *   stream, and its `idleMs` if it also changes with time alone.
 * @param {() => Promise<number>} refresh Updates the page, and throws if it cannot. Returns the seconds
 *   after which to ask again, or 0 if what it fetched was the latest.
 */
export function keepFresh(settings, refresh) {
  let [timer, dueAt, restsUntil, spreadMs] = [0, Infinity, 0, 0];
  /** Until then the server keeps its copy of a long page, whatever scores come in. */
  let keptUntil = 0;
  let [version, isBusy] = ["", false];

  /** Schedules a refresh in `ms`, unless one is due sooner. */
  function schedule(/** @type {number} */ ms) {
    dueAt = Math.min(dueAt, performance.now() + ms);
    clearTimeout(timer);
    if (!isBusy && dueAt < Infinity) timer = setTimeout(run, Math.max(dueAt, restsUntil) - performance.now());
  }

  async function run() {
    [dueAt, isBusy] = [Infinity, true];
    const began = performance.now();
    const behindSeconds = await refresh().catch(() => null);
    const ended = performance.now();
    [restsUntil, isBusy] = [ended + Math.min(REST_FACTOR * (ended - began), MAX_REST_MS), false];
    const behindMs = 1000 * (behindSeconds ?? 0);
    keptUntil = ended + behindMs;
    const { pollMs, idleMs = Infinity } = settings();
    if (behindSeconds === null || !stream?.isLive())
      schedule(document.hidden ? HIDDEN_POLL_MS : Number(pollMs));
    else if (!behindMs) schedule(Number(idleMs));
    // The copy ends at the same moment for every reader, and a crowd must not all ask then.
    else schedule(behindMs + Math.random() * (spreadMs && Math.max(spreadMs, behindMs)));
  }

  /**
   * Refreshes for a new version, at a random moment within the `spread` seconds that the server asks for.
   * @param {{version: string, spread?: number, scores_only?: boolean}} event
   */
  function onEvent(event) {
    if (event.version === version) return;
    [version, spreadMs] = [event.version, 1000 * (event.spread ?? 0)];
    const waitMs = event.scores_only ? Math.max(keptUntil - performance.now(), 0) : 0;
    schedule(waitMs + Math.random() * spreadMs);
  }

  /** Starts polling, because the stream has broken. */
  function fallBack() {
    version = "";
    schedule(
      document.hidden ? HIDDEN_POLL_MS : Math.random() * Math.min(Number(settings().pollMs), 1000 + spreadMs),
    );
  }

  /** @param {AbortSignal} signal */
  async function open(signal) {
    const reply = await fetch(settings().events ?? "", { signal, cache: "no-store" });
    noteServerTime(reply.headers.get("Date"));
    return reply;
  }

  const stream = settings().events ? follow(open, onEvent, fallBack) : null;
  document.addEventListener("visibilitychange", () => document.hidden || schedule(0));
  schedule(Number(settings().pollMs));
}
