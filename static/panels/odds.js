// Keeps the open table of odds and its opponent in the browser's history, for coming back from a duel.

const panel = document.getElementById("numbers");
const kept = history.state?.odds;

function keep() {
  const opponent = panel.querySelector("#opponent")?.value ?? kept?.opponent;
  history.replaceState({ ...history.state, odds: { open: panel.open, opponent } }, "");
}

// A click counts too, since a jump to a section starts a new entry in the history.
for (const name of ["toggle", "input", "click"]) panel?.addEventListener(name, keep);

panel?.addEventListener("htmx:afterSwap", ({ target }) => {
  const option = [...target.querySelectorAll("#opponent option")].find(({ value }) => value === kept?.opponent);
  if (!option) return;
  option.selected = true;
  option.closest("select").dispatchEvent(new Event("input", { bubbles: true }));
});

// Not before htmx is listening for the panel to open.
addEventListener("load", () => {
  if (kept?.open) panel.open = true;
});
