// The browser's part in making every form act once. The server does the rest.
// It is not a module, so that it runs before the page is drawn: a double click's second half may land on it.

{
  const DOUBLE_CLICK_MS = 700;
  const NEAR_PX = 10;

  // Back brings a page afresh, with a new token. This id stays with it, and shows a form sent again as that.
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
   * The second of two clicks does nothing, even if the first was on the page before. It may land on the same
   * button, or on a link of the page that the first one led to.
   * @param {MouseEvent} event
   */
  const ignoreSecondClick = (event) => {
    const { detail, screenX: x, screenY: y, timeStamp } = event;
    const target = /** @type {Element} */ (event.target);
    const button = target.closest("button");
    const posts = button?.form?.method === "post" && !button.matches("[data-repeats]");
    // A keyboard's click has no detail.
    if (!detail || !(posts || target.closest("a"))) return;
    // When it was made: a computer that is busy with the first click gets to the second one late.
    const at = Date.now() - (performance.now() - timeStamp);
    const what = posts && [button.formAction, button.name, button.value, button.textContent].join();
    const last = JSON.parse(sessionStorage.getItem("last click") ?? "null");
    const isNear = last && Math.hypot(x - last.x, y - last.y) < NEAR_PX;
    const follows = isNear && Math.abs(at - last.at) < DOUBLE_CLICK_MS && (!posts || last.what === what);
    if (detail > 1 || follows) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (posts) sessionStorage.setItem("last click", JSON.stringify({ what, x, y, at }));
  };
  document.addEventListener("click", ignoreSecondClick, true);
}
