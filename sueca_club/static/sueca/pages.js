// The script of every page. It filters lists by name, keeps the live part up to date, says when the site is
// out of reach, and preselects the local time zone.

import { showClocks } from "./clock.js";
import { all, byId, on, one } from "./dom.js";
import { findAsTyped } from "./find.js";
import { keepFresh } from "./fresh.js";

findAsTyped();

on("htmx:afterRequest", (_, { detail: { xhr, elt } }) => {
  const isAnswered = xhr.status > 0 && xhr.status < 429;
  byId("offline").hidden = isAnswered;
  // In a long list, the top of the page is out of sight.
  elt.querySelector(":scope > .unanswered")?.toggleAttribute("hidden", isAnswered);
  showClocks();
});

/** Has htmx fetch and swap in the part of the page that is live. */
async function refresh() {
  const source = /** @type {HTMLElement} */ (one("[data-poll-ms]"));
  /** @type {XMLHttpRequest[]} */
  const sent = [];
  source.addEventListener("htmx:beforeSend", (/** @type {any} */ event) => sent.push(event.detail.xhr), {
    once: true,
  });
  await /** @type {any} */ (window).htmx.ajax("GET", source.getAttribute("hx-get"), { source });
  if (sent[0].status >= 400) throw new Error(`HTTP ${sent[0].status}`);
  return Number(sent[0].getResponseHeader("Poll-Interval"));
}
if (one("[data-poll-ms]")) keepFresh(() => one("[data-poll-ms]")?.dataset ?? {}, refresh);

// A refresh must not throw a wide table back to its first column under the reader's finger.
const scrollers = () => all("#live .scroll, #live .bracket");
/** @type {number[]} */
let offsets = [];
on("htmx:beforeSwap", () => {
  offsets = scrollers().map((scroller) => scroller.scrollLeft);
});
on("htmx:afterSwap", () => {
  for (const [index, scroller] of scrollers().entries()) scroller.scrollLeft = offsets[index] ?? 0;
});

/** @type {HTMLSelectElement | null} */
const zone = one("[data-local-zone]");
const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && !one(".fault") && [...zone.options].some(({ value }) => value === localZone))
  zone.value = localZone;
