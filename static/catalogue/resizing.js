// The resizing page: buttons that fill in the form, and a preview that keeps the names typed into it.

const form = document.getElementById("resizing");
const { to } = form.elements;
const all = (selector) => [...form.querySelectorAll(selector)];
const names = new Map();

function mark() {
  for (const button of all("[data-to]")) button.ariaPressed = button.dataset.to === to.value;
  to.ariaInvalid = Boolean(form.querySelector("#to-error .bad"));
}

function preview(ticked) {
  // A search on its way would bring back the ticks as they were.
  if (ticked) htmx.trigger(form, "htmx:abort");
  mark();
  htmx.trigger("#previewing", "preview");
}

form.addEventListener("input", ({ target: { name } }) => ["of", "to"].includes(name) && preview(name === "of"));

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button[type=button]");
  if (!button) return;
  const { to: text, tick, leave } = button.dataset;
  if (text) to.value = text;
  for (const box of all("[name=of]")) {
    if (tick) box.checked = tick === "all";
    if (leave?.split(" ").includes(box.value)) box.checked = false;
  }
  preview(!text);
});

// Enter in the search would otherwise add the entries.
form.elements.q.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());

form.addEventListener("htmx:beforeSwap", () => {
  for (const { id, value, dataset } of all("[data-proposed]")) names.set(id, value === dataset.proposed ? "" : value);
});

document.addEventListener("htmx:afterSettle", () => {
  for (const input of all("[data-proposed]")) input.value = names.get(input.id) || input.value;
  mark();
});

// So that a reload, or Back from an original, finds the same choices.
form.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && history.replaceState(null, "", detail.xhr.responseURL));

mark();
form.querySelector("[aria-invalid=true]")?.focus();
