// Keeps a page up to date: when its tournament's stream says so, or by polling while there is no stream.

import { noteServerTime } from "./clock.js";
import { follow } from "./stream.js";

const HIDDEN_POLL_MS = 30_000;
/** A page that is slow to make is asked for less often. */
const REST_FOR_A_MS = 4;
const MAX_REST_MS = 3_000;

/**
 * @param {() => DOMStringMap} settings The page's `events` address, if any, its `pollMs` while there is no
 *   stream, and its `idleMs` if it also changes with time alone.
 * @param {() => Promise<number>} refresh Fetches the page's news, and throws if it cannot. Gives the seconds
 *   after which to ask again, or 0 if what it fetched was the latest.
 */
export function keepFresh(settings, refresh) {
  let [timer, dueAt, restsUntil, spreadMs] = [0, Infinity, 0, 0];
  let [version, isBusy] = ["", false];

  /** Refreshes after so long, unless a refresh is due sooner. */
  function plan(/** @type {number} */ ms) {
    dueAt = Math.min(dueAt, performance.now() + ms);
    clearTimeout(timer);
    if (!isBusy && dueAt < Infinity) timer = setTimeout(run, Math.max(dueAt, restsUntil) - performance.now());
  }

  async function run() {
    [dueAt, isBusy] = [Infinity, true];
    const began = performance.now();
    const behindSeconds = await refresh().catch(() => null);
    const ended = performance.now();
    [restsUntil, isBusy] = [ended + Math.min(REST_FOR_A_MS * (ended - began), MAX_REST_MS), false];
    const { pollMs, idleMs = Infinity } = settings();
    if (behindSeconds === null || !stream?.isLive()) plan(document.hidden ? HIDDEN_POLL_MS : Number(pollMs));
    else plan(behindSeconds ? Math.max(1000 * behindSeconds, 2 * spreadMs) : Number(idleMs));
  }

  /** @param {{version: string, spread?: number}} event */
  function hear(event) {
    if (event.version === version) return;
    [version, spreadMs] = [event.version, 1000 * (event.spread ?? 0)];
    plan(Math.random() * spreadMs);
  }

  function fallBack() {
    version = "";
    plan(
      document.hidden ? HIDDEN_POLL_MS : Math.random() * Math.min(Number(settings().pollMs), 1000 + spreadMs),
    );
  }

  /** @param {AbortSignal} signal */
  async function open(signal) {
    const reply = await fetch(settings().events ?? "", { signal, cache: "no-store" });
    noteServerTime(reply.headers.get("Date"));
    return reply;
  }

  const stream = settings().events ? follow(open, hear, fallBack) : null;
  document.addEventListener("visibilitychange", () => document.hidden || plan(0));
  plan(Number(settings().pollMs));
}
