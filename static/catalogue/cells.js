// A list's cells as controls. Each edit joins the outbox of its entry's own page, and a cell shows
// whatever the outbox has for it, so that a reload or a search loses nothing.

import { deliver } from "../live/courier.js";
import { announce, dismiss, newId, outboxOf, refused } from "../live/outbox.js";

export const results = document.getElementById("results");
const begun = new Map(); // for a box that is being typed in, the revision that its row showed

export const boxesIn = (element) => [...element.querySelectorAll("[data-cell]")];
export const isBegun = (box) => begun.has(box);
const rowOf = (box) => box.closest("tr").dataset;
const waitingFor = (box) => outboxOf(rowOf(box).url).to(box.dataset.cell).at(-1);
const refusalsOf = (box) => refused.filter(({ url, values }) => url === rowOf(box).url && values.field === box.dataset.cell);

export function send(edit) {
  const id = newId();
  outboxOf(edit.url).add({ ...edit, id, run: id, due: 0 });
  announce("live:status");
  deliver();
  return outboxOf(edit.url).edits.at(-1);
}

export function begin(box) {
  if (!begun.has(box)) begun.set(box, refusalsOf(box)[0]?.base ?? Number(rowOf(box).revision));
}

export function commit(box) {
  if (!begun.has(box)) return;
  const { url, name, revision } = rowOf(box);
  const base = begun.get(box);
  if (box.value === (waitingFor(box)?.values.value ?? box.dataset.saved)) return revert(box);
  begun.delete(box);
  refusalsOf(box).forEach(dismiss);
  const words = `${box.dataset.label}: ${box.selectedOptions?.[0].text ?? (box.value || "empty")}`;
  announce("list:sent", send({ url, name, base, revision: Number(revision), words, values: { field: box.dataset.cell, value: box.value } }));
}

export function commitAll() {
  [...begun.keys()].forEach(commit);
}

export function revert(box) {
  begun.delete(box);
  refusalsOf(box).forEach(dismiss);
  announce("live:status");
}

function write(box, text) {
  if (box.value === text) return;
  box.value = text;
  if (box === document.activeElement) box.select?.();
}

function remark(box, refusal) {
  const reason = refusal?.reason;
  const cell = box.parentElement;
  let note = cell.querySelector(".remark");
  if (!reason) {
    note?.remove();
    box.removeAttribute("aria-invalid");
    return box.removeAttribute("aria-describedby");
  }
  note ??= cell.appendChild(Object.assign(document.createElement("span"), { className: "remark error", id: newId() }));
  note.setAttribute("role", "alert");
  note.classList.toggle("latest", refusal === refused.at(-1));
  if (note.textContent !== reason) note.textContent = reason;
  box.setAttribute("aria-invalid", "true");
  box.setAttribute("aria-describedby", note.id);
}

function draw() {
  for (const edit of refused) edit.placed = false;
  for (const box of boxesIn(results)) {
    const waiting = waitingFor(box);
    const refusals = refusalsOf(box);
    const refusal = waiting ? undefined : refusals.at(-1);
    for (const edit of refusals) edit.placed = true;
    box.parentElement.toggleAttribute("data-waiting", Boolean(waiting));
    remark(box, refusal);
    if (!begun.has(box)) write(box, (waiting ?? refusal)?.values.value ?? box.dataset.saved);
  }
}

// Until its row comes again, a cell shows what was typed. What was refused before it is past.
document.addEventListener("live:behind", ({ detail: { edit } }) => {
  const box = boxesIn(results).find((each) => rowOf(each).url === edit.url && each.dataset.cell === edit.values.field);
  if (!box) return;
  refusalsOf(box).forEach(dismiss);
  box.dataset.saved = edit.values.value;
  box.parentElement.classList.add("landed");
});

// On the window, so that it is ahead of the tray, which lists the refusals that have no cell.
addEventListener("live:status", draw, true);
