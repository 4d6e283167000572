// Counts down from the seconds that the server gave, so that a wrong time of day does no harm.

/** @type {WeakMap<Element, number>} */
const deadlines = new WeakMap();

export function showClocks() {
  for (const clock of document.querySelectorAll("[data-clock]")) {
    const deadline = deadlines.get(clock) ?? Date.now() + 1000 * Number(clock.getAttribute("data-clock"));
    deadlines.set(clock, deadline);
    const left = Math.max(0, Math.round((deadline - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.classList.toggle("up", left === 0);
  }
}

showClocks();
setInterval(showClocks, 1000);
