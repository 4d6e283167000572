// The message that stops the line. Until its one key is pressed, nothing that is typed does anything.

import { all, byId, one } from "../dom.js";

/**
 * @typedef {import("./unsaved.js").Typing & Reason} Stop
 * @typedef {object} Reason
 * @property {string} why
 * @property {boolean} [mayBeTime] Whether to say how a slip shows that time was called.
 * @property {() => void} resume Makes the boxes ready again.
 * @property {() => void} [review] Opens the preview of a change that needs agreeing to.
 */

const dialog = /** @type {HTMLDialogElement} */ (byId("stop"));
/** @type {Stop | null} */
let current = null;
/** @type {AudioContext | undefined} */
let audio;

/** The reasons that the script itself can give. */
export const reasons = /** @type {Record<string, string>} */ (dialog.dataset);
export const isStopped = () => current !== null;

function buzz() {
  audio ??= new AudioContext();
  audio.resume();
  const tone = new OscillatorNode(audio, { type: "square", frequency: 220 });
  tone.connect(new GainNode(audio, { gain: 0.2 })).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.35);
}

/** @type {(stop: Stop, typedAfter: string) => void} */
export function showStop(stop, typedAfter) {
  current = { ...stop, key: stop.key ?? " " };
  const isUnsure = [reasons.unanswered, reasons.interrupted].includes(stop.why);
  byId("stop-title").textContent = isUnsure ? reasons.unsureTitle : reasons.title;
  byId("stop-what").textContent = stop.what;
  byId("stop-why").textContent = stop.why;
  byId("stop-after").hidden = !typedAfter;
  /** @type {HTMLElement} */ (one("#stop-after b")).textContent = typedAfter;
  byId("stop-time").hidden = !stop.mayBeTime;
  byId("stop-review").hidden = !stop.review;
  for (const button of all("[data-dismiss]")) button.hidden = button.dataset.dismiss !== current.key;
  dialog.showModal();
  dialog.focus();
  buzz();
}

/** @param {"resume" | "review"} how */
function dismiss(how) {
  const stop = current;
  current = null;
  dialog.close();
  stop?.[how]?.();
}

/** @param {KeyboardEvent} event */
export function pressWhileStopped(event) {
  // The browser's own keys, such as those that load the page again, still work.
  if (event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key)) return;
  event.preventDefault();
  if (event.key === current?.key) dismiss("resume");
  else if (!event.repeat && event.key !== "Shift") buzz();
}

dialog.addEventListener("click", ({ target }) => {
  if (target === byId("stop-review")) dismiss("review");
  else if (target instanceof HTMLButtonElement) dismiss("resume");
});
// A phone's Back gesture closes a dialog too.
dialog.addEventListener("close", () => dialog.open || dismiss("resume"));
