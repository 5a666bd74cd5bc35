// The dialog in which something is given, and the name of a thing that a search did not find.

import { tell } from "../web/site.js";

const dialog = document.getElementById("give");
const form = dialog.querySelector("form");
const { what, amount } = form.elements;
const purse = document.querySelector(".coins [name=amount]");

function open({ give, name, most = "1" }) {
  what.value = give;
  // All of a stack is the likely gift. All of one's own money is not.
  amount.value = give === "coins" && "ownPurse" in dialog.dataset ? "" : most;
  if (give === "coins" && purse?.value) [amount.value, purse.value] = [purse.value, ""];
  amount.required = give === "coins";
  amount.closest("p").hidden = most === "1" && give !== "coins";
  dialog.querySelector("h2 span").textContent = name;
  document.getElementById("give-most").textContent = most;
  form.querySelector(".remark").textContent = "";
  // Another gift to the same person is a new press, even while the last one waits.
  what.dispatchEvent(new Event("input", { bubbles: true }));
  dialog.showModal();
  if (!amount.value) amount.focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-give]");
  if (button) open(button.dataset);
  else if (target.matches("#give, #give [data-cancel]")) dialog.close();
});

// Enter would press the first receiver's button.
amount.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  form.querySelector("[name=to]")?.focus();
});

form.addEventListener("submit", () => dialog.close());

// Others may take from a stack while the dialog is open, or before a press is refused.
document.addEventListener("live:changed", () => {
  const button = document.getElementById(`give-${what.value}`);
  if (button) document.getElementById("give-most").textContent = button.dataset.most;
  else if (dialog.open) {
    dialog.close();
    tell("That is no longer here.");
  }
});

// A refusal is written into the form, which still holds what was typed.
document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  if (edit?.values.act !== "give" || !state.error || edit.values.what !== what.value || dialog.open) return;
  if (document.getElementById(`give-${what.value}`)) dialog.showModal();
  else tell(state.error);
});

document.addEventListener("input", ({ target }) => {
  const name = target.matches(".picker [type=search]") && document.getElementById("write-in");
  if (name) name.value = target.value;
});
