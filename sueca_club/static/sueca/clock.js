// Counts each round clock down. It goes by the server's time, in case this device's own clock is wrong.

/** @type {WeakMap<Element, number>} */
const firstSeen = new WeakMap();
/** How far the server's clock is ahead of this one's, once a reply has shown it. */
let serverAheadMs = -Infinity;

/** @param {string | null} date A reply's `Date` header. */
export function noteServerTime(date) {
  if (date) serverAheadMs = Date.parse(date) - Date.now();
}

export function showClocks() {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const seenAt = firstSeen.get(clock) ?? Date.now();
    firstSeen.set(clock, seenAt);
    // The seconds left date from when the page was rendered, so a cached page would give too many.
    const bySecondsLeft = seenAt + 1000 * Number(clock.getAttribute("data-clock"));
    const deadline = Math.min(bySecondsLeft, 1000 * Number(clock.getAttribute("data-ends")) - serverAheadMs);
    const left = Math.max(0, Math.round((deadline - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("up", left === 0);
  }
}

showClocks();
setInterval(showClocks, 1000);
