// Look-ups that tell the type checker what they find.

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode | null} [within]
 * @returns {T[]}
 */
export const all = (selector, within = document) =>
  /** @type {T[]} */ ([...(within?.querySelectorAll(selector) ?? [])]);

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode | null} [within]
 * @returns {T | null}
 */
export const one = (selector, within = document) => within?.querySelector(selector) ?? null;

/**
 * An element that the page always has.
 * @param {string} id
 */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Listens on the whole page, so that it also hears what arrives later.
 * @param {string} name
 * @param {(target: any, event: any) => void} listener
 */
export function on(name, listener) {
  document.addEventListener(name, (event) => listener(event.target, event), name === "invalid");
}
