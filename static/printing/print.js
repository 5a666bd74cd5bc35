// Opens the browser's print dialog, and remembers the paper that this browser's owner uses.

const form = document.querySelector("[data-print-choices]");
const button = form.querySelector("[data-print]");

if (button) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

try {
  form.elements.paper.value = localStorage.getItem("paper");
  form.addEventListener("change", () => localStorage.setItem("paper", form.elements.paper.value));
} catch {
  // Storage is blocked, so the paper is chosen each time.
}
