// Says what has not been saved yet: in the bar, and where it was entered.

import { controlFor } from "./controls.js";
import { outbox } from "./link.js";
import { formOf } from "./presses.js";
import { say, wordsOf } from "./tray.js";
import { isUndecided } from "./typing.js";

const status = document.getElementById("save-status");
let marked = new Map();

function standing() {
  const { trouble, question, edits } = outbox;
  if (trouble === "ended") return ["failing", edits.length ? "Not saved" : "Closed"];
  if (edits.length && (trouble || question)) return ["failing", "Not saved"];
  if (edits.length || isUndecided()) return ["saving", "Saving…"];
  if (document.querySelector("[data-field][aria-invalid]")) return ["refused", "A field needs fixing"];
  return ["saved", "Saved"];
}

function placeOf(edit) {
  const { field, act, value } = edit.values;
  if (field) return controlFor(field)?.closest(".field");
  const buttons = [...document.querySelectorAll(`button[data-act="${CSS.escape(act)}"]`)];
  return formOf(edit) ?? buttons.find((button) => button.value === (value ?? ""));
}

function mark() {
  const places = new Map();
  for (const edit of outbox.edits) {
    const place = placeOf(edit);
    if (place) places.set(place, [...(places.get(place) ?? []), edit]);
  }
  for (const place of marked.keys()) if (!places.has(place)) delete place.dataset.waiting;
  for (const [place, edits] of places) {
    const words = place.matches("form") ? edits.map(wordsOf).join("; ") : edits.length;
    if (place.dataset.waiting !== `${words}`) place.dataset.waiting = words;
  }
  marked = places;
}

document.addEventListener("live:status", () => {
  if (!status) return;
  const [state, words] = standing();
  say(status, words);
  status.dataset.state = state;
  mark();
});
