// Ignores double taps. An unsteady finger taps twice, and by the second tap another button may lie under it.

export const DOUBLE_TAP_MS = 700;
const FINGER_PX = 30;

/** Cancels a second tap on one spot before any handler sees it. The keypad is exempt, for repeated digits. */
export function ignoreDoubleTaps() {
  let last = { at: -Infinity, x: 0, y: 0, typed: false };
  /** @param {MouseEvent} event */
  function judge(event) {
    const button = /** @type {Element} */ (event.target).closest("button");
    // A click made with the keyboard has no position.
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
