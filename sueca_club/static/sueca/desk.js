// The desk by keyboard. Everything here is a convenience: the forms also work without it.

const BOXES = "input:not([type=hidden], [type=radio], [type=checkbox], details:not([open]) *)";

function focusOn(element) {
  const target = element?.matches("form, .table-row") ? element.querySelector(BOXES) : element;
  target?.focus();
  target?.select?.();
}

// One side's card points give the other's.
document.addEventListener("input", ({ target }) => {
  if (!target.dataset.sum) return;
  const other = [...target.form.querySelectorAll("[data-sum]")].find((box) => box !== target);
  const rest = /^\d+$/.test(target.value) ? target.dataset.sum - target.value : -1;
  other.value = rest >= 0 ? rest : "";
  askAboutTricks(target.form);
});

function askAboutTricks(form) {
  const question = form.querySelector("[data-all-tricks]");
  if (question) question.hidden = ![form.elements.a.value, form.elements.b.value].includes("120");
}

// The next box of a slip that is still needed: another rubber, then the card points.
function restOfSlip(form) {
  const rubbers = [...form.querySelectorAll("[data-first_to], [data-rubbers]")];
  const scores = rubbers.map((rubber) => [...rubber.querySelectorAll("input")].map(({ value }) => value));
  const typed = scores.filter(([a, b]) => a && b);
  const won = typed.filter(([a, b]) => Number(a) > Number(b)).length;
  const { first_to: firstTo, rubbers: exactly } = rubbers[0]?.dataset ?? {};
  const more = Math.max(won, typed.length - won) < firstTo || typed.length < exactly;
  const boxes = (more ? rubbers[typed.length] : form.querySelector("[data-points]"))?.querySelectorAll("input");
  return [...(boxes ?? [])].find((box) => !box.value);
}

// Enter goes on to the rest of a score, or to the partner's name, while that is empty.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") focusOn(document.querySelector("[data-jump]"));
  if (key !== "Enter" || !target.matches(BOXES)) return;
  let next = null;
  if (target.matches("[data-jump]")) {
    const row = document.querySelector(`[data-table="${Number(target.value)}"]`);
    next = row?.querySelector(BOXES) ?? row?.querySelector("a") ?? target;
    target.value = "";
  } else if (target.closest("[data-steps]") && target.value) {
    const group = target.closest(".boxes, .seats");
    const boxes = [...(group?.querySelectorAll(BOXES) ?? [])];
    next = boxes.slice(boxes.indexOf(target)).find((box) => !box.value) ?? (group?.matches(".boxes") && restOfSlip(target.form));
  } else if (target.closest("[data-hand]")) {
    const question = target.form.querySelector("[data-all-tricks]:not([hidden])");
    next = question?.querySelector(":checked") ? null : question?.querySelector("input");
  }
  if (next) {
    event.preventDefault();
    focusOn(next);
  }
});

// Table after table: the next slip can be typed while the last is still on its way.
const openRows = () => [...document.querySelectorAll(".table-row:has(.slip:not(.htmx-request))")];

function focusAfter(row) {
  const others = openRows().filter((open) => open !== row);
  const later = others.find((open) => Number(open.dataset.table) > Number(row?.dataset.table));
  focusOn(later ?? others[0]);
}

document.addEventListener("htmx:beforeRequest", ({ target }) => {
  if (target.matches(".slip")) focusAfter(target.closest(".table-row"));
});

// A poll never replaces something newer, nor a slip that is being typed.
document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const incoming = detail.fragment.firstElementChild ?? detail.fragment;
  const { target } = detail;
  if (!("version" in target.dataset) || "answer" in incoming.dataset) return;
  const typing = [...target.querySelectorAll(BOXES)].some((box) => box.value);
  if (typing || Number(incoming.dataset.version) <= Number(target.dataset.version)) detail.shouldSwap = false;
});

document.addEventListener("htmx:afterRequest", () => {
  const active = document.activeElement;
  const refused = document.querySelector(".table-row[data-answer]:has(.fault)");
  for (const row of document.querySelectorAll("[data-answer]")) delete row.dataset.answer;
  // Back to a refused slip, unless the next one is already under the fingers.
  if (refused && !active.value) focusOn(refused);
  else if (active === document.body && document.querySelector("[data-round]")) startRound({ preventScroll: true });
});

function startRound(options) {
  (openRows()[0]?.querySelector(BOXES) ?? document.querySelector("[data-next]"))?.focus(options);
}

// A preset fills in the house rules, and a format shows only the settings that it takes.
document.querySelector("[data-preset]")?.addEventListener("input", ({ target }) => {
  const { elements } = target.form;
  for (const [name, value] of Object.entries(JSON.parse(document.getElementById("presets").textContent)[target.value])) {
    elements[name][elements[name].type === "checkbox" ? "checked" : "value"] = value ?? "";
  }
  elements.shown_preset.value = target.value;
});

const format = document.querySelector("[data-format]");
function showOptions() {
  for (const option of document.querySelectorAll("[data-formats]")) {
    option.hidden = !option.dataset.formats.split(" ").includes(format.value);
  }
}
if (format) {
  format.addEventListener("change", showOptions);
  showOptions();
}

// A wrong value inside a closed section would stop the form with nothing to see.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);

for (const form of document.querySelectorAll("[data-hand]")) askAboutTricks(form);
const faulty = document.querySelector("[aria-invalid=true]") ?? document.querySelector("form:has(.notice.error)");
if (faulty) focusOn(faulty);
else if (document.querySelector("[data-round]")) startRound();
else focusOn(document.querySelector("[data-start]"));
