// What a page draws only once, such as its menus, can be outdated by a new role or a renamed game.
// The page then loads again, as soon as that interrupts nothing and loses nothing.

import { isTouched } from "./controls.js";
import { outbox } from "./link.js";
import { refused, storage } from "./outbox.js";

const AT_REST_AFTER = 3000;
const { frame } = document.querySelector("[data-live]").dataset;
let touched = 0;
let waiting;

for (const name of ["pointerdown", "keydown"]) document.addEventListener(name, () => (touched = Date.now()), true);
// Someone who comes back from another tab is in the middle of nothing.
document.addEventListener("visibilitychange", () => (touched = 0));

function loadAgain() {
  const inField = document.activeElement.matches("input, select, textarea");
  if (touched && (inField || Date.now() - touched < AT_REST_AFTER)) return;
  if (outbox.edits.length || (refused.length && !storage.durable)) return;
  if (document.querySelector("dialog[open], :popover-open, [aria-invalid=true]")) return;
  if ([...document.querySelectorAll("form :is([type=text], textarea):not([data-field])")].some(isTouched)) return;
  clearInterval(waiting);
  location.reload();
}

document.addEventListener("live:changed", ({ detail: { state } }) => {
  if (state.frame && state.frame !== frame) waiting ??= setInterval(loadAgain, 250);
});
