// What was typed and is not known to be saved. It outlives a reload, with the form that it was typed in.

import { one } from "../dom.js";

/**
 * @typedef {object} Typing
 * @property {string} what What was typed.
 * @property {string} [key] What dismisses a stop: one that is no part of what is being typed.
 * @property {HTMLFormElement} [form]
 */

const UNSAVED = `unsaved ${location.pathname}`;

/** @type {(typing: Typing, refusal?: string) => void} */
export function noteUnsaved({ what, key, form }, refusal) {
  const row = form?.closest(".table-row")?.id;
  const html = row || form?.matches("[data-hand]") ? form?.outerHTML : undefined;
  sessionStorage.setItem(UNSAVED, JSON.stringify({ what, key, refusal, row, html }));
}

export const forgetUnsaved = () => sessionStorage.removeItem(UNSAVED);

/**
 * Puts a form back on the page. If it was saved after all, the page has moved on to the next table or hand,
 * which must not get what is typed again.
 * @type {(html: string, row?: string) => HTMLFormElement | undefined}
 */
function putBack(html, row) {
  const form = /** @type {HTMLFormElement} */ (new DOMParser().parseFromString(html, "text/html").forms[0]);
  // Signing in again changes the token.
  const token = one("[name=csrfmiddlewaretoken]");
  if (token) one("[name=csrfmiddlewaretoken]", form)?.replaceWith(token.cloneNode());
  const shown = one(row ? `#${row} .slip` : "[data-hand]");
  if (shown) shown.replaceWith(form);
  else if (row) one(`#${row} .grow`)?.after(form);
  form.classList.remove("sending");
  form.reset();
  return form.isConnected ? form : undefined;
}

/** @returns {Typing & {refusal?: string} | null} */
export function recallUnsaved() {
  const { what, key, refusal, row, html } = JSON.parse(sessionStorage.getItem(UNSAVED) ?? "{}");
  return what ? { what, key, refusal, form: html && putBack(html, row) } : null;
}
