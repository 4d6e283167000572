// The text boxes of a hand, a slip or a pair's names, and where Enter moves the cursor from each.

import { all, on, one } from "../dom.js";

export const BOXES = "input:not([type=hidden], [type=radio], [type=checkbox], details:not([open]) *)";

/**
 * @param {ParentNode | null | undefined} within
 * @returns {HTMLInputElement[]}
 */
export const boxesIn = (within) => all(BOXES, within ?? null);

/**
 * Puts the cursor on an element, or in the first box of a form or a table's row, ready to be typed over.
 * @param {HTMLElement | null | undefined} element
 */
export function focusOn(element) {
  const target = element?.matches("form, .table-row") ? boxesIn(element)[0] : element;
  target?.focus();
  if (target instanceof HTMLInputElement) target.select();
}

/** @type {(form: HTMLElement | null) => HTMLInputElement | null} */
export const timeCalledBox = (form) => one("[name=time_called]", form);

// Typing one side's card points fills in the other's, unless time cut the match short.
on("input", (box) => {
  if (!box.dataset.sum || timeCalledBox(box.form)?.checked) return;
  const rest = /^\d+$/.test(box.value) ? box.dataset.sum - box.value : -1;
  for (const other of boxesIn(box.form)) {
    if (other.dataset.sum && other !== box) other.value = rest >= 0 ? String(rest) : "";
  }
  askAboutTricks(box.form);
});

/**
 * Shows the question about all ten tricks only while a side has 120 card points.
 * @param {HTMLElement} form
 */
export function askAboutTricks(form) {
  const question = one("[data-all-tricks]", form);
  if (question) question.hidden = !boxesIn(form).some(({ value }) => value === "120");
}

/**
 * Returns whether a match needs another rubber after these.
 * @param {HTMLElement[]} rubbers
 */
function needsAnotherRubber(rubbers) {
  const won = rubbers.map(boxesIn).filter(([a, b]) => Number(a.value) > Number(b.value)).length;
  const lost = rubbers.length - won;
  const { first_to: firstTo, rubbers: exactly } = rubbers[0].dataset;
  return firstTo ? Math.max(won, lost) < Number(firstTo) : rubbers.length < Number(exactly) || won === lost;
}

/**
 * Returns the box that follows in a slip, and empties the rubbers that are not needed. No box is skipped, so
 * that a correction types over all of them.
 * @type {(box: HTMLInputElement, group: HTMLElement) => HTMLElement | undefined}
 */
function nextInSlip(box, group) {
  const [first, second] = boxesIn(group);
  const timeCalled = timeCalledBox(box.form)?.checked;
  if (box === first && box.value) return box.dataset.sum && !timeCalled ? undefined : second;
  const rubbers = all(".boxes:not(.names, [data-points])", box.form);
  const at = rubbers.indexOf(group);
  // An empty rubber ends a slip that time cut short. Any other empty box is for the server to refuse.
  const cutShort = timeCalled && at > 0 && box === first;
  if (at < 0 || !(box.value || cutShort)) return undefined;
  if (!cutShort && rubbers[at + 1] && needsAnotherRubber(rubbers.slice(0, at + 1)))
    return boxesIn(rubbers[at + 1])[0];
  for (const unused of rubbers.slice(cutShort ? at : at + 1).flatMap(boxesIn)) unused.value = "";
  return boxesIn(one("[data-points]", box.form))[0];
}

/**
 * Returns the element that Enter moves the cursor to, or nothing if the form is complete and is to be sent.
 * @type {(box: HTMLInputElement) => HTMLElement | null | undefined}
 */
export function afterEnter(box) {
  /** @type {HTMLElement | null} */
  const group = box.closest("[data-steps] :is(.boxes, .seats)");
  if (group?.matches(".boxes")) return nextInSlip(box, group);
  const names = boxesIn(group);
  if (group) return box.value ? names[names.indexOf(box) + 1] : null;
  const question = one("[data-all-tricks]:not([hidden])", box.form);
  return one(":checked", question) ? null : one("input", question);
}
