// Makes the Print button of a printout work.

document.getElementById("print")?.addEventListener("click", () => window.print());
