// The pad's local storage. Every read goes to storage, so that two tabs share one outbox.

/**
 * The values that the browser refused to store, which last only as long as the page.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/** Returns false while the browser has refused to store something. */
export const canSave = () => unsaved.size === 0;

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function load(name, otherwise) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(`sueca ${name}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** @type {(name: string, value: unknown) => void} */
export function save(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`sueca ${name}`, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}

/** Returns a random id. Plain http has no `crypto.randomUUID`. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
