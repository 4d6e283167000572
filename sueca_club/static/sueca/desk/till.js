// Lets the desk be typed at like a shop's till, without waiting or looking up. While a form is being sent,
// keys and clicks are buffered, and are replayed once it is saved. If it is not saved they are dropped,
// because they were meant for what would have followed it.

import { all, byId, on, one } from "../dom.js";
import { afterEnter, BOXES, boxesIn, focusOn, timeCalledBox } from "./boxes.js";
import { isStopped, KEY_LABELS, pressWhileStopped, reasons, showStop } from "./stop.js";
import { forgetUnsaved, noteUnsaved, recallUnsaved } from "./unsaved.js";

/**
 * @typedef {import("./unsaved.js").Typing} Typing
 * @typedef {import("./stop.js").Stop} Stop
 * @typedef {{text?: string, key?: string, clicked?: HTMLInputElement}} Input
 */

const TIMEOUT_MS = 8000;

// Text typed ahead goes into a real box, so that accents and a phone's keyboard work as they do elsewhere.
const catcher = /** @type {HTMLInputElement} */ (byId("typed-ahead"));
/** @type {Input[]} */
let buffered = [];
let busy = false;

/**
 * The key handlers that a page adds. Each returns true if it has dealt with the key.
 * @type {((target: HTMLElement, key: string) => boolean)[]}
 */
export const keyHandlers = [];

/**
 * Stops at a digit that is typed outside any box: it would be lost, and its Enter could press a button.
 * Returns whether this key was one.
 * @type {(target: HTMLElement, key: string, resume: () => void) => boolean}
 */
export function stopAtStrayDigit(target, key, resume) {
  const isStray = /^\d$/.test(key) && !target.matches("input, select, textarea");
  if (isStray) stopTyping({ what: key, why: reasons.nowhere, resume });
  return isStray;
}

function emptyCatcher() {
  if (catcher.value) buffered.push({ text: catcher.value });
  catcher.value = "";
}

/**
 * Drops the buffered input, and shows the error dialog.
 * @param {Stop} stop
 */
export function stopTyping(stop) {
  const typed = buffered.map(({ text, key }) => text ?? KEY_LABELS[key ?? ""] ?? "");
  buffered = [];
  // Only the server's refusal is remembered. The script's own reasons may not hold after a reload.
  noteUnsaved(stop, Object.values(reasons).includes(stop.why) ? undefined : stop.why);
  const resume = () => {
    forgetUnsaved();
    stop.resume();
  };
  showStop({ ...stop, resume }, typed.map((text) => `${text} `).join(""));
}

/**
 * Shows the error dialog if the page was left, or loaded again, with something unsaved.
 * @param {() => void} placeCursor
 */
export function stopIfInterrupted(placeCursor) {
  const typing = recallUnsaved();
  const resume = () => (typing?.form ? focusOn(typing.form) : placeCursor());
  if (typing) stopTyping({ ...typing, why: typing.refusal ?? reasons.interrupted, resume });
}

/**
 * Posts a form and returns the reply, or null if the site does not answer.
 * @type {(form: HTMLFormElement, button: HTMLElement | null, accept: string) =>
 *   Promise<{reply: Response, text: string} | null>}
 */
export async function post(form, button, accept) {
  const body = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  if (button instanceof HTMLButtonElement && button.name) body.append(button.name, button.value);
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), TIMEOUT_MS);
  try {
    const reply = await fetch(form.action, {
      method: "POST",
      body,
      headers: { accept },
      signal: timeout.signal,
    });
    return { reply, text: await reply.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Buffers keys and clicks until `work` is done, and then replays them. `work` either places the cursor, or
 * returns a reason to stop, in which case they are dropped.
 * @type {(typing: Typing, work: () => Promise<Omit<Stop, "what"> | undefined>) => Promise<void>}
 */
export async function bufferInputDuring(typing, work) {
  busy = true;
  noteUnsaved(typing);
  catcher.inputMode = /** @type {HTMLElement} */ (document.activeElement).inputMode;
  catcher.hidden = false;
  catcher.focus({ preventScroll: true });
  const stop = await work().catch((error) => {
    console.error(error);
    return { why: reasons.unanswered, resume: () => location.reload() };
  });
  emptyCatcher();
  busy = false;
  catcher.hidden = true;
  if (stop) return stopTyping({ ...typing, ...stop });
  forgetUnsaved();
  for (let input = buffered.shift(); input; input = busy || isStopped() ? undefined : buffered.shift())
    replay(input);
}

/**
 * Handles the desk's own keys, such as Enter, and T for time called. Returns whether this was one.
 * @type {(target: HTMLElement, key: string) => boolean}
 */
function handleKey(target, key) {
  if (keyHandlers.some((handle) => handle(target, key))) return true;
  if (!(target instanceof HTMLInputElement && target.matches(BOXES))) return false;
  const time = key.toLowerCase() === "t" && timeCalledBox(target.form);
  if (time) time.checked = !time.checked;
  const next = key === "Enter" && afterEnter(target);
  if (next) focusOn(next);
  return Boolean(time || next);
}

/**
 * Does what the browser would have done with one buffered key, character or click.
 * @param {Input} input
 */
function replay({ text, key, clicked }) {
  if (clicked) return replayClick(clicked);
  const [typed, ...rest] = key ? [key] : [...(text ?? "")];
  if (rest.length) buffered.unshift({ text: rest.join("") });
  const target = /** @type {HTMLElement} */ (document.activeElement);
  if (handleKey(target, typed)) return;
  if (target instanceof HTMLInputElement && target.matches(BOXES)) return replayInBox(target, typed);
  // What was typed without seeing this page must not press its buttons.
  if (key === "Enter" && target.matches("a") && !buffered.length) return target.click();
  if (key && !buffered.length) return;
  buffered.unshift(key ? { key } : { text: typed });
  stopTyping({ what: "", why: reasons.nowhere, key: "Escape", resume: () => target.focus() });
}

/**
 * Applies one buffered key or character to a text box.
 * @type {(box: HTMLInputElement, typed: string) => void}
 */
function replayInBox(box, typed) {
  const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
  if (typed === "Enter") one("button", box.form)?.click();
  else if (typed.endsWith("Tab")) {
    const boxes = boxesIn(box.form);
    focusOn(boxes[boxes.indexOf(box) + (typed === "Tab" ? 1 : -1)] ?? byId("main"));
  } else if (typed === "Backspace") box.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end);
  else if (!(typed in KEY_LABELS)) box.setRangeText(typed, start, end, "end");
  if (!(typed in KEY_LABELS) || typed === "Backspace")
    box.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Replays a click. The page may have been replaced since, so the control may have to be found by name.
 * @param {HTMLInputElement} clicked
 */
function replayClick(clicked) {
  /** @type {HTMLInputElement[]} */
  const namesakes = clicked.name ? all(`[data-till]:not([data-till=slip]) [name="${clicked.name}"]`) : [];
  const isBox = clicked.matches(BOXES);
  const control = clicked.isConnected
    ? clicked
    : namesakes.find((other) => isBox || other.value === clicked.value);
  if (!control) stopTyping({ what: "", why: reasons.nowhere, key: "Escape", resume: () => {} });
  else if (isBox) focusOn(control);
  else control.click();
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  if (isStopped()) return pressWhileStopped(event);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !event.key) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key === "Tab" && event.shiftKey ? "ShiftTab" : event.key;
  // Holding Enter down counts as one press.
  if (key === "Enter" && event.repeat && !target.matches("textarea")) return event.preventDefault();
  if (!busy) return void (handleKey(target, key) && event.preventDefault());
  catcher.focus({ preventScroll: true });
  if (key in KEY_LABELS && !(key === "Backspace" && catcher.value)) {
    event.preventDefault();
    emptyCatcher();
    buffered.push({ key });
  }
}
document.addEventListener("keydown", keyDown, true);

const CONTROLS = "main :is(input, button)";
on("mousedown", (target, event) => busy && target.closest(CONTROLS) && event.preventDefault());
on("click", (target, event) => {
  const control = busy && event.isTrusted && event.detail && target.closest(CONTROLS);
  if (!control) return;
  event.preventDefault();
  emptyCatcher();
  buffered.push({ clicked: control });
});
window.addEventListener("beforeunload", (event) => busy && event.preventDefault());
