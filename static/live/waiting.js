// Says what has not been saved yet: in the bar, where it was entered, and in a list.

import { controlFor } from "./controls.js";
import { discard, link, outbox } from "./link.js";
import { formOf } from "./presses.js";
import { isUndecided } from "./typing.js";

const status = document.getElementById("save-status");
const trouble = document.getElementById("trouble");
const dialog = document.getElementById("waiting");
let marked = new Map();
let listed = "";

const wordsOf = (edit) => edit.words ?? "An edit from an earlier visit";

function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

function standing() {
  if (link.trouble === "ended") return ["failing", outbox.edits.length ? "Not saved" : "Closed"];
  if (outbox.edits.length && link.trouble) return ["failing", "Not saved"];
  if (outbox.edits.length || isUndecided()) return ["saving", "Saving…"];
  if (document.querySelector("[data-field][aria-invalid]")) return ["refused", "A field needs fixing"];
  return ["saved", "Saved"];
}

function troubleWords() {
  const { length } = outbox.edits;
  const waiting = length ? `${length} ${length === 1 ? "edit waits" : "edits wait"} in this browser.` : "";
  if (link.trouble === "ended") return `This page is no longer open to you: you were signed out, or your access has ended. ${waiting}`;
  if (link.trouble === "full") return `The server’s disk is full. Tell whoever runs this site. ${waiting}`;
  return link.trouble ? `The server cannot be reached. ${waiting || "This page may be out of date."}` : "";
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

function list() {
  const ids = outbox.edits.map(({ id }) => id).join();
  if (!ids) dialog.close();
  if (ids === listed) return;
  listed = ids;
  const rows = outbox.edits.map((edit) => {
    const row = dialog.querySelector("template").content.cloneNode(true);
    row.querySelector(".title").textContent = wordsOf(edit);
    row.querySelector("button").setAttribute("aria-label", `Discard ${wordsOf(edit)}`);
    row.querySelector("button").addEventListener("click", () => discard([edit]));
    return row;
  });
  dialog.querySelector("ul").replaceChildren(...rows);
}

document.addEventListener("live:status", () => {
  say(trouble.querySelector("p"), troubleWords().trim());
  if (trouble.dataset.state !== (link.trouble ?? "")) trouble.dataset.state = link.trouble ?? "";
  if (!status) return;
  const [state, words] = standing();
  say(status, words);
  status.dataset.state = state;
  document.getElementById("see-waiting").hidden = !link.trouble || !outbox.edits.length;
  mark();
  if (dialog.open) list();
});

document.addEventListener("click", ({ target: { id } }) => {
  if (id === "reload") location.reload();
  if (id === "discard") discard(outbox.edits);
  if (id === "keep-waiting") dialog.close();
  if (id === "see-waiting") {
    list();
    dialog.showModal();
  }
});
