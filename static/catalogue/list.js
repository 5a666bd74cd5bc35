// A game's list, edited in place: its keys, its undo, and saying whether all is saved.

import { announce, everyOutbox, refused } from "../live/outbox.js";
import { say } from "../live/tray.js";
import { tell } from "../web/site.js";
import { begin, boxesIn, commit, commitAll, isBegun, results, revert, send } from "./cells.js";
import "./adding.js";
import "./rows.js";

const nameBox = document.getElementById("new-name");
const status = document.getElementById("list-status");
const isBox = (element) => element.matches("[data-cell]");

// Typing, and leaving

results.addEventListener("input", ({ target }) => {
  if (!isBox(target)) return;
  begin(target);
  if (target.matches("select")) commit(target);
});

let entered; // A click that enters a box must not undo the selecting of its text.
results.addEventListener("focusin", ({ target }) => isBox(target) && !isBegun(target) && target.select?.());
results.addEventListener("mousedown", ({ target }) => (entered = target !== document.activeElement && target));
results.addEventListener("click", ({ target }) => {
  if (target === entered && isBox(target)) target.select?.();
  if (target.matches(".opener")) target.setAttribute("aria-expanded", target.getAttribute("aria-expanded") === "false");
});

results.addEventListener("focusout", ({ target }) => commit(target));
addEventListener("pagehide", commitAll);
document.addEventListener("visibilitychange", commitAll);
results.addEventListener("htmx:beforeSwap", commitAll);
results.addEventListener("htmx:afterSwap", () => announce("live:status"));

// Moving

function inColumn(box, by) {
  const column = [...results.querySelectorAll(`[data-cell="${box.dataset.cell}"]`)];
  return column[column.indexOf(box) + by] ?? (by < 0 ? nameBox : null);
}

// Left and right move the caret until it is at that end, or while all is still selected.
function inRow(box, by) {
  const { selectionStart: start, selectionEnd: end, value } = box;
  const whole = start === 0 && end === value.length;
  const atEdge = start === end && end === (by < 0 ? 0 : value.length);
  if (!box.matches("select") && !whole && !atEdge) return undefined;
  const row = boxesIn(box.closest("tr"));
  return row[row.indexOf(box) + by] ?? null;
}

function next(box, { key, shiftKey }) {
  if (key === "Enter") return inColumn(box, shiftKey ? -1 : 1);
  if (shiftKey) return undefined;
  if (key === "ArrowUp" || key === "ArrowDown") return inColumn(box, key === "ArrowUp" ? -1 : 1);
  if (key === "ArrowLeft" || key === "ArrowRight") return inRow(box, key === "ArrowLeft" ? -1 : 1);
  return undefined;
}

results.addEventListener("keydown", (event) => {
  const { target: box, key } = event;
  if (!isBox(box) || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === "Escape") return revert(box);
  if (key === "F2") return box.setSelectionRange?.(box.value.length, box.value.length);
  const other = next(box, event);
  if (other === undefined) return;
  event.preventDefault();
  commit(box);
  if (other?.offsetParent) other.focus();
  else box.select?.();
});

// Undo goes to the entry that this tab changed last. That entry's history does the rest.

const past = { undo: [], redo: [] };
const stands = (edit) => edit.changed || everyOutbox().some(({ edits }) => edits.includes(edit));

document.addEventListener("list:sent", ({ detail: edit }) => {
  past.undo.push(edit);
  past.redo = [];
});

document.addEventListener("live:behind", ({ detail: { edit, answer } }) => {
  Object.assign(edit, { changed: answer.revision !== edit.revision, revision: answer.revision });
  if (answer.message) tell(`${edit.name}. ${answer.message}`);
});

function goBack(act) {
  commitAll();
  past[act] = past[act].filter(stands);
  const last = past[act].pop();
  if (!last) return tell(`There is nothing to ${act} in this list. Each entry has its own history.`);
  const { url, name, revision, id } = last;
  const words = act === "undo" ? "Undo" : "Redo";
  past[act === "undo" ? "redo" : "undo"].push(send({ url, name, base: revision, revision, words, values: { act, behind: id } }));
}

status.parentElement.addEventListener("click", ({ target }) => target.dataset.back && goBack(target.dataset.back));

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  // The browser's own undo serves text that is being typed.
  if (isBox(target) ? isBegun(target) : target.matches("input")) return;
  event.preventDefault();
  goBack(key === "y" || event.shiftKey ? "redo" : "undo");
});

function standing() {
  const waiting = everyOutbox().filter(({ edits }) => edits.length);
  if (waiting.some(({ trouble, question }) => trouble || question)) return ["failing", "Not saved"];
  if (waiting.length) return ["saving", "Saving…"];
  if (refused.length) return ["failing", refused.some(({ placed }) => placed) ? "A cell needs fixing" : "Not saved"];
  return ["saved", "Saved"];
}

document.addEventListener("live:status", () => {
  const [state, words] = standing();
  say(status, words);
  status.dataset.state = state;
  if (past.undo.length) status.parentElement.hidden = false;
});

// On a slow connection the list can be typed in before this script arrives.
for (const box of boxesIn(results).filter((each) => each.value !== each.dataset.saved)) {
  begin(box);
  if (box !== document.activeElement) commit(box);
}
announce("live:status");
