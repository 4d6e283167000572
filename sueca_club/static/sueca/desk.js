// The desk by keyboard. Everything here is a convenience: the forms also work without it.

import { all, byId, on, one } from "./dom.js";

const BOXES = "input:not([type=hidden], [type=radio], [type=checkbox], details:not([open]) *)";

/**
 * @param {ParentNode | null | undefined} within
 * @returns {HTMLInputElement[]}
 */
const boxesIn = (within) => all(BOXES, within ?? null);

/** @param {HTMLElement | null | undefined} element */
function focusOn(element) {
  const target = element?.matches("form, .table-row") ? boxesIn(element)[0] : element;
  target?.focus();
  if (target instanceof HTMLInputElement) target.select();
}

// One side's card points give the other's.
on("input", (box) => {
  if (!box.dataset.sum) return;
  const rest = /^\d+$/.test(box.value) ? box.dataset.sum - box.value : -1;
  for (const other of boxesIn(box.form)) {
    if (other.dataset.sum && other !== box) other.value = rest >= 0 ? String(rest) : "";
  }
  askAboutTricks(box.form);
});

/** @param {HTMLElement} form */
function askAboutTricks(form) {
  const question = one("[data-all-tricks]", form);
  if (question) question.hidden = !boxesIn(form).some(({ value }) => value === "120");
}

/**
 * The next box of a slip that is still needed: another rubber, then the card points.
 * @param {HTMLElement} form
 */
function restOfSlip(form) {
  const rubbers = all("[data-first_to], [data-rubbers]", form);
  const typed = rubbers.map(boxesIn).filter(([a, b]) => a.value && b.value);
  const won = typed.filter(([a, b]) => Number(a.value) > Number(b.value)).length;
  const { first_to: firstTo, rubbers: exactly } = rubbers[0]?.dataset ?? {};
  const more = Math.max(won, typed.length - won) < Number(firstTo) || typed.length < Number(exactly);
  return boxesIn(more ? rubbers[typed.length] : one("[data-points]", form)).find((box) => !box.value);
}

/**
 * Enter goes on to the rest of a score, or to the partner's name, while that is empty.
 * @param {HTMLInputElement & {form: HTMLFormElement}} box
 */
function afterEnter(box) {
  if (box.matches("[data-jump]")) {
    const row = one(`[data-table="${Number(box.value)}"]`);
    box.value = "";
    return boxesIn(row)[0] ?? one("a", row) ?? box;
  }
  if (box.closest("[data-steps]") && box.value) {
    const group = box.closest(".boxes, .seats");
    const boxes = boxesIn(group);
    // A score that is being corrected still holds its old numbers, and those are typed over too.
    const waits = (/** @type {HTMLInputElement} */ { value, defaultValue }) =>
      !value || (group?.matches(".boxes") && box.form.matches("[data-start]") && value === defaultValue);
    const empty = boxes.slice(boxes.indexOf(box) + 1).find(waits);
    return empty ?? (group?.matches(".boxes") ? restOfSlip(box.form) : null);
  }
  const question = one("[data-all-tricks]:not([hidden])", box.form);
  return one(":checked", question) ? null : one("input", question);
}

on("keydown", (target, event) => {
  if (event.key === "Escape") focusOn(one("[data-jump]"));
  const next = event.key === "Enter" && target.matches(BOXES) && afterEnter(target);
  if (next) {
    event.preventDefault();
    focusOn(next);
  }
});

// Table after table: the next slip can be typed while the last is still on its way.
const openRows = () => all(".table-row:has(.slip:not(.htmx-request))");

on("htmx:beforeRequest", (form) => {
  if (!form.matches(".slip")) return;
  const row = form.closest(".table-row");
  const others = openRows().filter((open) => open !== row);
  focusOn(others.find((open) => Number(open.dataset.table) > Number(row.dataset.table)) ?? others[0]);
});

// A poll never replaces something newer, nor a slip that is being typed.
on("htmx:oobBeforeSwap", (_, { detail }) => {
  const { target, fragment } = detail;
  const incoming = fragment.firstElementChild ?? fragment;
  if (!("version" in target.dataset) || "answer" in incoming.dataset) return;
  const older = Number(incoming.dataset.version) <= Number(target.dataset.version);
  if (older || boxesIn(target).some((box) => box.value)) detail.shouldSwap = false;
});

on("htmx:afterRequest", () => {
  const active = document.activeElement;
  const refused = one(".table-row[data-answer]:has(.fault)");
  for (const row of all("[data-answer]")) delete row.dataset.answer;
  // Back to a refused slip, unless the next one is already under the fingers.
  if (refused && !(active instanceof HTMLInputElement && active.value)) focusOn(refused);
  else if (active === document.body && one("[data-round]")) startRound({ preventScroll: true });
});

/** @param {FocusOptions} [options] */
function startRound(options) {
  (boxesIn(openRows()[0])[0] ?? one("[data-next]"))?.focus(options);
}

// A preset fills in the house rules, and a format shows only the settings that it takes.
on("input", (chooser) => {
  if (!chooser.matches("[data-preset]")) return;
  const { elements } = chooser.form;
  const presets = JSON.parse(byId("presets").textContent ?? "");
  for (const [name, value] of Object.entries(presets[chooser.value])) {
    elements[name][elements[name].type === "checkbox" ? "checked" : "value"] = value ?? "";
  }
  elements.shown_preset.value = chooser.value;
});

/** @type {HTMLSelectElement | null} */
const format = one("[data-format]");
function showOptions() {
  for (const option of all("[data-formats]")) {
    option.hidden = !option.dataset.formats?.split(" ").includes(format?.value ?? "");
  }
}
format?.addEventListener("change", showOptions);
showOptions();

// A wrong value inside a closed section would stop the form with nothing to see.
on("invalid", (field) => field.closest("details")?.setAttribute("open", ""));

for (const form of all("[data-hand]")) askAboutTricks(form);
const faulty = one("[aria-invalid=true]") ?? one("form:has(.notice.error)");
if (faulty) focusOn(faulty);
else if (one("[data-round]")) startRound();
else focusOn(one("[data-start=first]") ?? one("[data-start]"));
