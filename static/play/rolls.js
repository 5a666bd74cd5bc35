// Opens a roll in the dialog. The server throws the dice and does every sum.

import { outbox } from "../live/link.js";
import { act } from "../live/presses.js";

const dialog = document.getElementById("roll");
const WAIT_FOR_EDITS = 2000;
let again;

async function roll(values) {
  again = values;
  // A position or weapon chosen a moment ago must count.
  const until = Date.now() + WAIT_FOR_EDITS;
  while (outbox.edits.length && Date.now() < until) await new Promise((done) => setTimeout(done, 20));
  if (!dialog.open) dialog.replaceChildren();
  const request = { source: dialog, target: dialog, values };
  await htmx.ajax("GET", dialog.dataset.url, request).catch(() => {});
  if (!dialog.children.length) return;
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
  if (!dialog.querySelector(".die")) return;
  // Each throw of the die is a shot, and uses up an aim.
  const { shoots, aim } = document.querySelector(`[data-roll="${CSS.escape(values.roll)}"]`)?.dataset ?? {};
  if (shoots) act({ act: "shoot", value: shoots }, `A shot from ${shoots}`);
  if (aim) act({ act: "shot", value: aim }, "The aim is used");
}

// navigator.clipboard does not exist on plain HTTP.
function copy(button) {
  dialog.querySelector(".chat input").select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.detail > 1 && button?.dataset.roll) return;
  if (button?.dataset.roll) roll({ roll: button.dataset.roll });
  else if (button?.matches("[data-again]")) roll(again);
  else if (button?.matches("[data-copy]")) copy(button);
  else if (button?.matches("[data-close]")) dialog.close();
});

document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-rolls]")) return;
  event.preventDefault();
  roll(Object.fromEntries(new FormData(event.target, event.submitter)));
});
