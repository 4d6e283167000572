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
   * Whether this click is the second of two, even if the first was on the page before.
   * @type {(event: MouseEvent, button: HTMLButtonElement) => boolean}
   */
  const isSecondClick = ({ detail, screenX: x, screenY: y, timeStamp }, button) => {
    // When it was made: a computer that is busy with the first click gets to the second one late.
    const at = Date.now() - (performance.now() - timeStamp);
    const what = [button.formAction, button.name, button.value, button.textContent].join();
    const last = JSON.parse(sessionStorage.getItem("last click") ?? "null");
    const near = last?.what === what && Math.hypot(x - last.x, y - last.y) < NEAR_PX;
    if (detail > 1 || (near && Math.abs(at - last.at) < DOUBLE_CLICK_MS)) return true;
    sessionStorage.setItem("last click", JSON.stringify({ what, x, y, at }));
    return false;
  };

  /** @param {MouseEvent} event */
  const ignoreSecondClick = (event) => {
    const target = /** @type {Element} */ (event.target);
    if (event.detail > 1 && target.closest("a")) return event.preventDefault();
    const button = target.closest("button");
    // A keyboard's click has no detail.
    if (button?.form?.method !== "post" || !event.detail || button.matches("[data-repeats]")) return;
    if (isSecondClick(event, button)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
  };
  document.addEventListener("click", ignoreSecondClick, true);
}
