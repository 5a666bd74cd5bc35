// The dialog that asks how hard a check is. The server counts its chances, and rolls it.

import { remark } from "../live/controls.js";
import { pressed } from "../live/fresh.js";
import { formOf } from "../live/presses.js";

const dialog = document.getElementById("check");
const form = dialog.querySelector("form");
const title = document.getElementById("check-title");
const chances = document.getElementById("chances");

const askChances = () => htmx.trigger(chances, "check:asked");

function forgetChances() {
  for (const shown of [chances, ...form.querySelectorAll(".chance")]) shown.replaceChildren();
}

// What is mistyped is refused both by the chances and by the roll.
function refuseOnce() {
  if (chances.textContent.trim() === form.querySelector(".remark").textContent) remark(form, "");
}

function show() {
  if (!dialog.open) dialog.showModal();
  title.focus();
  refuseOnce();
  askChances();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.check) {
    form.reset();
    remark(form, "");
    forgetChances();
    form.elements.value.value = button.value;
    title.textContent = document.getElementById("roll-check").dataset.words = button.dataset.check;
    document.getElementById("difficulties").hidden = "fixed" in button.dataset;
    show();
    pressed(button); // Roll may now be under the finger.
  } else if (button?.matches("[data-close]") || target === dialog) {
    dialog.close();
  }
});

form.addEventListener("input", ({ target }) => {
  if (target.name === "theirs") form.elements.difficulty.value = "opposed";
  remark(form, "");
  askChances();
});
form.addEventListener("submit", () => dialog.close());

chances.addEventListener("htmx:afterSwap", refuseOnce);

// Chances that could not be fetched must not stand for another choice.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  chances.addEventListener(failure, forgetChances);
}

document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  // A refusal comes back with all that was chosen.
  if (state.error && edit && formOf(edit) === form) show();
  else if (dialog.open) askChances();
});
