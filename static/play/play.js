// Shows a roll: as the server has it or, if that is slow or away, as the page can work it out.

import { outbox } from "../live/link.js";
import { isAway } from "../live/outbox.js";
import { wordsOf } from "../live/tray.js";
import { tell } from "../web/site.js";
import "./ahead/ahead.js";
import { dialogOf } from "./ahead/dice.js";

const dialog = document.getElementById("roll");
const ROLLS = ["attack", "check", "fall", "ram"];
const PATIENCE = 600;
const AWAITED_FOR = 60_000; // After this, nobody is looking out for a roll.
const seen = new WeakSet();
let lacking; // the edit whose roll is in view, with less than the server will say of it

function open() {
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
}

async function showAnswer(edit) {
  lacking = null;
  await htmx.ajax("GET", `${outbox.url}rolls/${edit.id}/`, { source: dialog, target: dialog }).catch(() => {});
  if (dialog.children.length) open();
}

function showWaiting() {
  const edit = outbox.edits.find((each) => each.values.thrown && !each.late && !seen.has(each));
  const content = edit && !outbox.question && dialogOf(edit);
  if (!content) return;
  seen.add(edit);
  lacking = content.querySelector(".lacking") && edit;
  dialog.replaceChildren(content);
  open();
}

document.addEventListener("live:pressing", () => setTimeout(showWaiting, isAway() ? 0 : PATIENCE));
document.addEventListener("live:away", showWaiting);

document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  if (!ROLLS.includes(edit?.values.act)) return;
  // A refusal is told on the page, which an open dialog would cover.
  if (state.error) return dialog.close();
  if (edit === lacking && dialog.open) return showAnswer(edit);
  if (seen.has(edit) || (edit.late && edit.values.thrown)) return;
  if (Date.now() - edit.order < AWAITED_FOR) showAnswer(edit);
  else tell(`“${wordsOf(edit)}” has now been rolled. What it cost is in the history.`);
});

// navigator.clipboard does not exist on plain HTTP.
function copyChat(button) {
  dialog.querySelector(".chat input").select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-copy]")) copyChat(button);
  if (button?.matches("[data-close]")) dialog.close();
});

dialog.addEventListener("close", () => dialog.replaceChildren());
