// Sends the forms that are typed one after another, such as names and hands, without a page load. The reply
// replaces the page's main part.

import { all, byId, on, one, setChildren } from "../dom.js";
import { askAboutTricks, boxesIn, focusOn } from "./boxes.js";
import { openRows } from "./slips.js";
import { reasons } from "./stop.js";
import { bufferInputDuring, keyHandlers, post, stopAtStrayDigit } from "./till.js";
import { forgetUnsaved } from "./unsaved.js";

/** Puts the cursor where typing starts on this page. */
export function placeCursor() {
  for (const form of all("[data-hand]")) askAboutTricks(form);
  // A refused pair is typed again from its first name, whichever of them was wrong.
  const invalid = one("[aria-invalid=true]");
  const faulty = invalid?.closest(".seats")
    ? invalid.closest("form")
    : (invalid ?? one("form [data-refusal]")?.closest("form") ?? null);
  // A draft's Publish is the only button of a round that takes the cursor, since no slip is typed on a draft.
  const start = one("[data-round]")
    ? (openRows()[0] ?? (one("[data-round=draft]") && one("[data-next]")))
    : (one("[data-start=first]") ?? one("[data-start]"));
  focusOn(faulty ?? start);
}

keyHandlers.push((target, key) => Boolean(one("[data-hand]")) && stopAtStrayDigit(target, key, placeCursor));

on("submit", (form, event) => {
  if (!form.matches("[data-till=names], [data-till=numbers]")) return;
  event.preventDefault();
  const what = boxesIn(form)
    .map(({ value }) => value)
    .filter(Boolean)
    .join(" · ");
  // The space bar usually dismisses an error, but names have spaces in them.
  const key = form.dataset.till === "names" ? "Escape" : " ";
  bufferInputDuring({ what, key, form }, async () => {
    const answer = await post(form, event.submitter, "text/html");
    const main = answer && new DOMParser().parseFromString(answer.text, "text/html").getElementById("main");
    if (!answer?.reply.ok || !main) {
      const why = one("[data-refused]", main)?.textContent ?? reasons.unanswered;
      return { why, resume: () => focusOn(form) };
    }
    if (new URL(answer.reply.url).pathname !== location.pathname) {
      return { why: reasons.signedOut, resume: () => [forgetUnsaved(), location.reload()] };
    }
    setChildren(byId("main"), main.childNodes);
    const refusals = all("[data-refusal]").map(({ textContent }) => textContent);
    if (refusals.length) return { why: refusals.join(" "), resume: placeCursor };
    placeCursor();
  });
});
