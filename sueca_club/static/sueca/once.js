// The browser's part in making every form act only once. web/submit_once.py is the server's.
// It is not a module, so that it runs before the page is drawn: a double click's second click may land on it.

{
  const DOUBLE_CLICK_MS = 700;
  const NEAR_PX = 10;

  // Back reloads a page with a new CSRF token. This id survives that, so the server can still spot a repeat.
  if (!history.state?.pageId) {
    history.replaceState({ pageId: crypto.getRandomValues(new Uint32Array(4)).join("-") }, "");
  }
  document.addEventListener("submit", (event) => {
    const form = /** @type {HTMLFormElement} */ (event.target);
    const loadsPage = form.method === "post" && !form.matches("[hx-post], [data-till]");
    if (loadsPage && history.state?.pageId && !form.elements.namedItem("page_id")) {
      const field = { type: "hidden", name: "page_id", value: history.state.pageId };
      form.append(Object.assign(document.createElement("input"), field));
    }
  });

  /**
   * Cancels the second of two clicks, even if the first was on the page before. It may land on the same
   * button, or on a link of the page that the first one led to. Its press must not take the cursor either.
   * @param {MouseEvent} event
   */
  const ignoreSecondClick = (event) => {
    const { detail, screenX: x, screenY: y, timeStamp } = event;
    const target = /** @type {Element} */ (event.target);
    const button = target.closest("button");
    const posts = button?.form?.method === "post" && !button.matches("[data-repeats]");
    // A keyboard's click has no detail.
    if (!detail || !(posts || target.closest("a"))) return;
    // Use the time of the click itself: a computer that is busy with the first click handles the second late.
    const at = Date.now() - (performance.now() - timeStamp);
    const what = posts && [button.formAction, button.name, button.value, button.textContent].join();
    const last = JSON.parse(sessionStorage.getItem("last click") ?? "null");
    const isNear = last && Math.hypot(x - last.x, y - last.y) < NEAR_PX;
    const follows = isNear && Math.abs(at - last.at) < DOUBLE_CLICK_MS && (!posts || last.what === what);
    if (detail > 1 || follows) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (posts && event.type === "click")
      sessionStorage.setItem("last click", JSON.stringify({ what, x, y, at }));
  };
  document.addEventListener("mousedown", ignoreSecondClick, true);
  document.addEventListener("click", ignoreSecondClick, true);
}
