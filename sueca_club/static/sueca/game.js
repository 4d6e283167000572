// The practice table works as a plain form. When htmx swaps it in instead, this sets the address and the
// focus as a page load would.

document.addEventListener("htmx:afterSettle", (event) => {
  const { detail } = /** @type {CustomEvent<{ xhr: XMLHttpRequest }>} */ (event);
  // The address is the only record of the rubber, so a reload must find it there.
  history.replaceState(null, "", detail.xhr.responseURL);
  document.getElementById("prompt")?.focus({ preventScroll: true });
});

// A rubber that can no longer be rebuilt has a page of its own, which says so.
document.addEventListener("htmx:responseError", (event) => {
  const { detail } = /** @type {CustomEvent<{ xhr: XMLHttpRequest }>} */ (event);
  if (detail.xhr.status < 500) location.assign(detail.xhr.responseURL);
});
