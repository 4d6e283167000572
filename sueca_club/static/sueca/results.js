// The "Copy as text" button. Without this script the text is still there, to select and copy by hand.

import { all, byId, on, one } from "./dom.js";

/**
 * Copies a box's text to the clipboard, and returns whether that worked.
 * @param {HTMLTextAreaElement} box
 */
async function copy(box) {
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, box.value.length);
  // Try the older API first: plain http on a hall's network has no navigator.clipboard.
  if (document.execCommand("copy")) return true;
  try {
    await navigator.clipboard.writeText(box.value);
    return true;
  } catch {
    return false;
  }
}

function offerButton() {
  for (const button of all("[data-copy][hidden]")) {
    button.hidden = false;
    button.addEventListener("click", async () => {
      /** @type {HTMLTextAreaElement | null} */
      const box = one("#as-text");
      const status = byId("copied");
      status.textContent = (box && (await copy(box)) ? status.dataset.done : status.dataset.failed) ?? "";
    });
  }
}
offerButton();
on("htmx:afterSwap", offerButton);
