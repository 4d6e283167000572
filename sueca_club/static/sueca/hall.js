// The hall screen: turns its pages, and keeps up with the news whether or not the server answers.

import { showClocks } from "./clock.js";
import { all, byId } from "./dom.js";
import { keepFresh } from "./fresh.js";

const TURN_MS = 10_000;
const PATIENCE_MS = 8_000;

const showing = () => all(".screen").findIndex((screen) => !screen.hidden);

/** @param {number} index */
function show(index) {
  const screens = all(".screen");
  const wanted = (index + screens.length) % screens.length;
  for (const [at, screen] of screens.entries()) screen.hidden = at !== wanted;
}

/** @param {Response} reply */
async function showNews(reply) {
  const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("live");
  if (!reply.ok || !fresh) throw new Error(`HTTP ${reply.status}`);
  const before = all(".screen").map(({ id }) => id);
  const shown = before[showing()];
  byId("live").replaceWith(fresh);
  const after = all(".screen").map(({ id }) => id);
  // A new round starts from its seating. Otherwise the page that people are reading stays.
  show(before.includes(after[0]) ? Math.max(after.indexOf(shown), 0) : 0);
  showClocks();
}

async function refresh() {
  try {
    const headers = JSON.parse(byId("live").dataset.headers ?? "{}");
    const reply = await fetch(location.href, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
    if (reply.status !== 304) await showNews(reply);
    byId("offline").hidden = true;
    return Number(reply.headers.get("Poll-Interval"));
  } catch (error) {
    byId("offline").hidden = false;
    throw error;
  }
}

let turning = 0;
/** @param {number} step */
function turn(step) {
  show(showing() + step);
  clearTimeout(turning);
  turning = setTimeout(turn, TURN_MS, 1);
}

document.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowRight" || key === "ArrowLeft") turn(key === "ArrowRight" ? 1 : -1);
});
turn(0);
keepFresh(() => byId("live").dataset, refresh);
