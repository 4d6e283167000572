// What the phone remembers. Every read goes to storage, so that two tabs share one outbox.

/** @type {Map<string, string>} */
const unsaved = new Map();

/** False once the browser has refused to save something. */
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

/** Plain http has no `crypto.randomUUID`. */
export const newId = () =>
  [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("-");
