// What every page does: find a name, say when the site is out of reach, and guess a time zone.

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

const finder = document.querySelector("[data-find]");
function showFound() {
  const wanted = fold(finder.value.trim());
  for (const item of document.querySelectorAll("[data-findable]")) {
    item.hidden = !fold(item.textContent).includes(wanted);
  }
}
if (finder) {
  finder.addEventListener("input", showFound);
  document.addEventListener("htmx:afterSwap", showFound);
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const { status } = detail.xhr;
  document.getElementById("offline").hidden = status > 0 && status < 500;
});

// A refresh must not throw a wide table back to its first column under the reader's finger.
const scrollers = () => [...document.querySelectorAll("#live :is(.scroll, .bracket)")];
let offsets = [];
document.addEventListener("htmx:beforeSwap", () => {
  offsets = scrollers().map((scroller) => scroller.scrollLeft);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const [index, scroller] of scrollers().entries()) scroller.scrollLeft = offsets[index] ?? 0;
});

const zone = document.querySelector("[data-local-zone]");
const localZone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && !document.querySelector(".fault") && [...zone.options].some(({ value }) => value === localZone)) {
  zone.value = localZone;
}
