// Opens the browser's print dialog, and remembers the paper that this browser's owner uses.

const form = document.querySelector("[data-print-choices]");
const button = form.querySelector("[data-print]");

if (button) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

// Beside the sheet there is room for every choice. Above it, they would push it off the screen.
const choices = form.querySelector("[data-open-if-wide]");
if (choices) choices.open = matchMedia("(min-width: 68.01rem)").matches;

try {
  form.elements.paper.value = localStorage.getItem("paper");
  form.addEventListener("change", () => localStorage.setItem("paper", form.elements.paper.value));
} catch {
  // Storage is blocked, so the paper is chosen each time.
}
