// The desk as a till. While a form is on its way, keys and clicks are kept, and are played once it is saved.
// If it is not saved they are dropped, because they were meant for what would have followed it.

import { all, byId, on } from "../dom.js";
import { afterEnter, BOXES, boxesIn, focusOn, timeTick } from "./boxes.js";
import { isStopped, pressWhileStopped, reasons, SHOWN, showStop } from "./stop.js";
import { forgetUnsaved, noteUnsaved, recallUnsaved } from "./unsaved.js";

/**
 * @typedef {import("./unsaved.js").Typing} Typing
 * @typedef {import("./stop.js").Stop} Stop
 * @typedef {{text?: string, key?: string, clicked?: HTMLInputElement}} Input
 */

const TIMEOUT_MS = 8_000;

// A real box, so that accents and a phone's keyboard work as they do anywhere else.
const catcher = /** @type {HTMLInputElement} */ (byId("typed-ahead"));
/** @type {Input[]} */
let ahead = [];
let busy = false;

/**
 * What a page adds to the keys. Each gives true if it has dealt with one.
 * @type {((target: HTMLElement, key: string) => boolean)[]}
 */
export const keyHandlers = [];

function emptyCatcher() {
  if (catcher.value) ahead.push({ text: catcher.value });
  catcher.value = "";
}

/** @param {Stop} stop */
export function stopLine(stop) {
  const typed = ahead.map(({ text, key }) => text ?? SHOWN[key ?? ""] ?? "");
  ahead = [];
  // The site's refusal still holds after a reload, and the script's own reasons may not.
  noteUnsaved(stop, Object.values(reasons).includes(stop.why) ? undefined : stop.why);
  const resume = () => {
    forgetUnsaved();
    stop.resume();
  };
  showStop({ ...stop, resume }, typed.map((text) => `${text} `).join(""));
}

/**
 * Says so if the page was left, or loaded again, with something unsaved.
 * @param {() => void} placeCursor
 */
export function stopIfInterrupted(placeCursor) {
  const typing = recallUnsaved();
  const resume = () => (typing?.form ? focusOn(typing.form) : placeCursor());
  if (typing) stopLine({ ...typing, why: typing.refusal ?? reasons.interrupted, resume });
}

/**
 * Posts a form. Gives null if the site does not answer.
 * @type {(form: HTMLFormElement, button: HTMLElement | null, accept: string) =>
 *   Promise<{reply: Response, text: string} | null>}
 */
export async function post(form, button, accept) {
  const body = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  if (button instanceof HTMLButtonElement && button.name) body.append(button.name, button.value);
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), TIMEOUT_MS);
  try {
    const reply = await fetch(form.action, {
      method: "POST",
      body,
      headers: { accept },
      signal: late.signal,
    });
    return { reply, text: await reply.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Keeps whatever is typed until `work` is done. That places the cursor, or else gives the reason to stop.
 * @type {(typing: Typing, work: () => Promise<Omit<Stop, "what"> | undefined>) => Promise<void>}
 */
export async function hold(typing, work) {
  busy = true;
  noteUnsaved(typing);
  catcher.inputMode = /** @type {HTMLElement} */ (document.activeElement).inputMode;
  catcher.hidden = false;
  catcher.focus({ preventScroll: true });
  const stop = await work().catch((error) => {
    reportError(error);
    return { why: reasons.unanswered, resume: () => location.reload() };
  });
  emptyCatcher();
  busy = false;
  catcher.hidden = true;
  if (stop) return stopLine({ ...typing, ...stop });
  forgetUnsaved();
  for (let input = ahead.shift(); input; input = busy || isStopped() ? undefined : ahead.shift()) play(input);
}

/** @type {(target: HTMLElement, key: string) => boolean} */
function press(target, key) {
  if (keyHandlers.some((handle) => handle(target, key))) return true;
  if (!(target instanceof HTMLInputElement && target.matches(BOXES))) return false;
  const time = key.toLowerCase() === "t" && timeTick(target.form);
  if (time) time.checked = !time.checked;
  const next = key === "Enter" && afterEnter(target);
  if (next) focusOn(next);
  return Boolean(time || next);
}

/**
 * Does what the browser would have done with something that was kept.
 * @param {Input} input
 */
function play({ text, key, clicked }) {
  if (clicked) return click(clicked);
  const [typed, ...rest] = key ? [key] : [...(text ?? "")];
  if (rest.length) ahead.unshift({ text: rest.join("") });
  const target = /** @type {HTMLElement} */ (document.activeElement);
  if (press(target, typed)) return;
  if (target instanceof HTMLInputElement && target.matches(BOXES)) return edit(target, typed);
  // What was typed without seeing this page must not press its buttons.
  if (key === "Enter" && target.matches("a") && !ahead.length) return target.click();
  if (key && !ahead.length) return;
  ahead.unshift(key ? { key } : { text: typed });
  stopLine({ what: "", why: reasons.nowhere, key: "Escape", resume: () => target.focus() });
}

/** @type {(box: HTMLInputElement, typed: string) => void} */
function edit(box, typed) {
  const [start, end] = [box.selectionStart ?? 0, box.selectionEnd ?? 0];
  if (typed === "Enter") box.form?.requestSubmit();
  else if (typed.endsWith("Tab")) {
    const boxes = boxesIn(box.form);
    focusOn(boxes[boxes.indexOf(box) + (typed === "Tab" ? 1 : -1)] ?? byId("main"));
  } else if (typed === "Backspace") box.setRangeText("", start === end ? Math.max(start - 1, 0) : start, end);
  else if (!(typed in SHOWN)) box.setRangeText(typed, start, end, "end");
  if (!(typed in SHOWN) || typed === "Backspace") box.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * The page may have been drawn again since the click, so the control is found by its name.
 * @param {HTMLInputElement} clicked
 */
function click(clicked) {
  /** @type {HTMLInputElement[]} */
  const namesakes = clicked.name ? all(`[data-till]:not([data-till=slip]) [name="${clicked.name}"]`) : [];
  const isBox = clicked.matches(BOXES);
  const control = clicked.isConnected
    ? clicked
    : namesakes.find((one) => isBox || one.value === clicked.value);
  if (!control) stopLine({ what: "", why: reasons.nowhere, key: "Escape", resume: () => {} });
  else if (isBox) focusOn(control);
  else control.click();
}

/** @param {KeyboardEvent} event */
function keyDown(event) {
  if (isStopped()) return pressWhileStopped(event);
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || !event.key) return;
  const target = /** @type {HTMLElement} */ (event.target);
  const key = event.key === "Tab" && event.shiftKey ? "ShiftTab" : event.key;
  // A finger that rests on Enter has pressed it once.
  if (key === "Enter" && event.repeat && !target.matches("textarea")) return event.preventDefault();
  if (!busy) return void (press(target, key) && event.preventDefault());
  catcher.focus({ preventScroll: true });
  if (key in SHOWN && !(key === "Backspace" && catcher.value)) {
    event.preventDefault();
    emptyCatcher();
    ahead.push({ key });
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
  ahead.push({ clicked: control });
});
window.addEventListener("beforeunload", (event) => busy && event.preventDefault());
