// An unsteady finger taps twice, and by the second tap another button may lie under it.

export const DOUBLE_TAP_MS = 700;
const FINGER_PX = 30;

/** Stops a second tap on one spot before anything hears of it. Only the keypad is meant to be tapped so. */
export function ignoreDoubleTaps() {
  let last = { at: -Infinity, x: 0, y: 0, typed: false };
  /** @param {MouseEvent} event */
  function judge(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    // A keyboard's click has no place.
    if (!button || !event.detail) return;
    const typed = button.matches("[data-digit], #erase");
    const tap = { at: Date.now(), x: event.clientX, y: event.clientY, typed };
    const again = tap.at - last.at < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < FINGER_PX;
    if (again && !(typed && last.typed)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      last = tap;
    }
  }
  document.addEventListener("click", judge, true);
}
