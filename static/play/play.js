// Shows a roll once the server has made it, and tells of presses that waited here in vain.

import { outbox } from "../live/link.js";

const { live: url, user } = document.querySelector("[data-live]").dataset;
const dialog = document.getElementById("roll");
const unsaved = document.getElementById("unsaved");
const ROLLS = ["attack", "check", "fall", "ram"];
const waited = new Set(outbox.edits);

async function showRoll(edit) {
  await htmx.ajax("GET", `${url}rolls/${edit.id}/`, { source: dialog, target: dialog }).catch(() => {});
  if (!dialog.children.length) return;
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
}

function listUnsaved({ words, values }, reason) {
  const { act, field, value, ...more } = values;
  const entered = Object.entries(more).filter(([, text]) => text).map((pair) => pair.join(": "));
  const what = [words ?? `${act ?? field} ${value ?? ""}`.trim(), ...entered].join(", ");
  const row = document.createElement("li");
  row.textContent = `“${what}”. ${reason}`;
  unsaved.querySelector("ul").append(row);
  unsaved.hidden = false;
}

document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  if (state.error && waited.has(edit)) listUnsaved(edit, state.error);
  if (!ROLLS.includes(edit?.values.act)) return;
  // A refusal is told on the page, which an open dialog would cover.
  if (state.error) dialog.close();
  else showRoll(edit);
});

// Release 1 played each copy at an address under this one. What waits for those cannot be sent.
function strandedKeys() {
  const keys = outbox.durable ? Object.keys(localStorage) : [];
  return keys.filter((key) => key.startsWith(`mano ${user} ${url}`) && !key.startsWith(outbox.prefix));
}

for (const key of strandedKeys().sort()) {
  const copy = parseInt(key.slice(`mano ${user} ${url}`.length));
  listUnsaved(JSON.parse(localStorage[key]), `It was for copy ${copy}, on a page that is gone, and may have landed there.`);
}

// navigator.clipboard does not exist on plain HTTP.
function copyChat(button) {
  dialog.querySelector(".chat input").select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-copy]")) copyChat(button);
  if (button?.matches("[data-close]")) dialog.close();
  if (button?.matches("#unsaved button")) {
    strandedKeys().forEach((key) => localStorage.removeItem(key));
    unsaved.hidden = true;
  }
});

dialog.addEventListener("close", () => dialog.replaceChildren());
