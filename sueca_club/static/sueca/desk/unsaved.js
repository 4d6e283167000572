// Remembers what was typed and is not known to be saved, with its form, so that it outlives a reload.

import { one } from "../dom.js";

/**
 * @typedef {object} Typing
 * @property {string} what What was typed.
 * @property {string} [key] The key that dismisses the error dialog. It is never part of what is typed.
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
 * Puts a remembered form back on the page, empty. If it was saved after all, the page has moved on to the
 * next table or hand, which must not receive what is typed again.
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

/**
 * Returns what was left unsaved on this page, if anything, and puts its form back.
 * @returns {Typing & {refusal?: string} | null}
 */
export function recallUnsaved() {
  const { what, key, refusal, row, html } = JSON.parse(sessionStorage.getItem(UNSAVED) ?? "{}");
  return what ? { what, key, refusal, form: html && putBack(html, row) } : null;
}
