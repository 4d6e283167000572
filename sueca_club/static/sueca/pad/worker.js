// Keeps the pad's own files, so that it opens with no network. Scores never pass through here.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const CACHE = "sueca-pad";
const PATIENCE_MS = 3_000;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => {
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([...new Set(event.data)])));
});

worker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (pathname === "/pad/" || pathname.startsWith("/static/")) event.respondWith(freshOrKept(pathname));
});

/**
 * The network first, so that a new version arrives as soon as it can.
 * @param {string} path
 */
async function freshOrKept(path) {
  const kept = await caches.match(path, { ignoreVary: true });
  const fresh = fetch(path).then((reply) => (reply.ok || !kept ? reply : kept));
  if (!kept) return fresh;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fresh.catch(() => kept), late]);
}
