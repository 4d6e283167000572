// Typing a round's slips, table after table. No update from the server moves the cursor or takes a box away.

import { all, byId, on, one, setChildren } from "../dom.js";
import { boxesIn, focusOn, timeCalledBox } from "./boxes.js";
import { reasons } from "./stop.js";
import { bufferInputDuring, keyHandlers, post, stopAtStrayDigit, stopTyping } from "./till.js";
import { forgetUnsaved } from "./unsaved.js";

/** Returns the rows of the tables that still have boxes for a slip. */
export const openRows = () => all(".table-row").filter((row) => one(".slip", row));
/** @param {HTMLElement} row */
const isBeingTyped = (row) => boxesIn(row).some(({ value }) => value);

/**
 * Updates a table's row, but keeps its boxes. If they vanished when a phone finished the match, a typist who
 * is not looking would put that table's slip into the next.
 * @type {(row: HTMLElement, fresh: HTMLElement, keepBoxes?: boolean) => void}
 */
function updateRow(row, fresh, keepBoxes = true) {
  const isNewer = Number(fresh.dataset.version) > Number(row.dataset.version);
  if (!isNewer) return void (keepBoxes || one(".slip", row)?.remove());
  const inUse = row.contains(document.activeElement) || isBeingTyped(row);
  const slip = keepBoxes && (inUse || row.dataset.seated === fresh.dataset.seated) && one(".slip", row);
  const onLink = one(".open", row) === document.activeElement;
  row.className = fresh.className;
  for (const name of ["table", "version", "seated"]) row.dataset[name] = fresh.dataset[name];
  if (slip) {
    const [number, sides, ...rest] = [...fresh.children].filter((part) => !part.matches(".slip"));
    for (const part of [...row.children]) if (part !== slip) part.remove();
    slip.before(number, sides);
    slip.after(...rest);
  } else {
    setChildren(row, fresh.children);
  }
  if (onLink) one(".open", row)?.focus({ preventScroll: true });
}

on("htmx:oobBeforeSwap", (_, { detail }) => {
  const { target, fragment } = detail;
  const fresh = fragment.firstElementChild ?? fragment;
  if (target.matches(".table-row")) updateRow(target, fresh);
  const isOlder = Number(fresh.dataset.version) <= Number(target.dataset.version);
  if (target.matches(".table-row") || isOlder) detail.shouldSwap = false;
});

/**
 * Returns the next or the previous row that has boxes for a slip.
 * @type {(row: HTMLElement, step: 1 | -1) => HTMLElement | undefined}
 */
function neighbourOf(row, step) {
  const rows = all(".table-row").filter((other) => other === row || one(".slip", other));
  return rows[rows.indexOf(row) + step];
}

/**
 * Moves the cursor on from a saved slip, and shows its row and the next step from the reply.
 * @type {(row: HTMLElement, html: string) => void}
 */
function showSaved(row, html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  // After the last table the cursor goes where a stray key can neither draw a round nor enter a score.
  focusOn(neighbourOf(row, 1) ?? byId("after-last-table"));
  updateRow(row, /** @type {HTMLElement} */ (page.getElementById(row.id)), false);
  const [shown, step] = [byId("next-step"), /** @type {HTMLElement} */ (page.getElementById("next-step"))];
  if (Number(step.dataset.version) > Number(shown.dataset.version)) shown.replaceWith(step);
}

/**
 * Empties a refused slip's boxes, ready to be typed again.
 * @type {(row: HTMLElement, form: HTMLFormElement) => void}
 */
function resetSlip(row, form) {
  form.reset();
  /** @type {HTMLInputElement} */ (one("[name=seated]", form)).value = row.dataset.seated ?? "";
  focusOn(row);
}

/**
 * Sends a refused slip as an ordinary form, to open the page that shows what it would change.
 * @type {(form: HTMLFormElement, fields: Record<string, string>) => void}
 */
function sendForReview(form, fields) {
  for (const [name, value] of Object.entries(fields)) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  forgetUnsaved();
  form.submit();
}

on("submit", (form, event) => {
  if (!form.matches("[data-round] [data-till=slip]")) return;
  event.preventDefault();
  const row = form.closest(".table-row");
  const scores = all(".boxes", form).map((group) => boxesIn(group).map(({ value }) => value));
  const typed = scores.filter((score) => score.some(Boolean)).map((score) => score.join("–"));
  const what = [`${reasons.table} ${row.dataset.table}`, typed.join(", ")].filter(Boolean).join(": ");
  bufferInputDuring({ what, form }, async () => {
    form.classList.add("sending");
    const answer = await post(form, null, "application/json");
    form.classList.remove("sending");
    const isJson = answer?.reply.headers.get("Content-Type") === "application/json";
    const { html, refusal, review } = answer && isJson ? JSON.parse(answer.text) : {};
    if (html) return void showSaved(row, html);
    return {
      why: refusal ?? (answer?.reply.redirected ? reasons.signedOut : reasons.unanswered),
      mayBeTime: answer?.reply.status === 400 && !timeCalledBox(form)?.checked,
      resume: () => resetSlip(row, form),
      review: review ? () => sendForReview(form, review) : undefined,
    };
  });
});

/**
 * Moves the cursor to the table whose number is in the box, or says why it cannot.
 * @param {HTMLInputElement} box
 */
function jumpToTable(box) {
  const what = `${reasons.table} ${box.value.trim()}`;
  const row = one(`.table-row[data-table="${Number(box.value)}"]`);
  box.value = "";
  const whyNot = row?.matches(".over") ? reasons.hasResult : reasons.notNow;
  if (one(".slip", row)) focusOn(row);
  else stopTyping({ what, why: row ? whyNot : reasons.noTable, resume: () => focusOn(box) });
}

keyHandlers.push((target, key) => {
  /** @type {HTMLInputElement | null} */
  const jumpBox = one("[data-jump]");
  if (!jumpBox) return false;
  /** @type {HTMLElement | null} */
  const row = target.closest(".table-row");
  if (key === "Escape") focusOn(jumpBox);
  else if (key === "Enter" && target === jumpBox) jumpToTable(jumpBox);
  else if (row && (key === "ArrowDown" || key === "ArrowUp"))
    focusOn(neighbourOf(row, key === "ArrowUp" ? -1 : 1));
  else return stopAtStrayDigit(target, key, () => focusOn(jumpBox));
  return true;
});

// Ticking the box with the mouse must not take the cursor out of the score.
on("mousedown", (target, event) => target.closest(".slip .time") && event.preventDefault());
on(
  "change",
  (tick) =>
    tick.matches("[name=time_called]") &&
    focusOn(boxesIn(tick.form).find(({ value }) => !value) ?? tick.form),
);
