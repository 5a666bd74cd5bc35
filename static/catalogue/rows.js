// Keeps the rows that a list shows up to date, in their places. A box is never replaced.

import { announce } from "../live/outbox.js";
import { boxesIn, commit, results } from "./cells.js";

const LOOK_EVERY = 4000;
let busy = false;
let outdated = false; // An edit has landed since the rows were last asked for.

function closeBoxes(element) {
  for (const box of boxesIn(element)) {
    commit(box); // The tray then has what was typed, with the server's answer.
    box.remove();
  }
  element.querySelectorAll(".remark, .opener").forEach((each) => each.remove());
}

function renewCell(cell, fresh) {
  const [shown, freshShown] = [cell, fresh].map((each) => each.querySelector(".shown"));
  if (shown.innerHTML !== freshShown.innerHTML) shown.replaceChildren(...freshShown.childNodes);
  cell.className = fresh.className;
  const [[box], [freshBox]] = [cell, fresh].map(boxesIn);
  if (!box) return;
  if (!freshBox) return closeBoxes(cell);
  for (const name of ["data-saved", "aria-label", "placeholder"]) {
    if (freshBox.hasAttribute(name)) box.setAttribute(name, freshBox.getAttribute(name));
  }
}

function renew(rows, fresh) {
  for (const row of rows) {
    const now = fresh.querySelector(`[data-row="${row.dataset.row}"]`);
    row.classList.toggle("gone", !now);
    if (!now) {
      closeBoxes(row);
      continue;
    }
    for (const cell of row.cells) renewCell(cell, now.querySelector(`[data-column="${cell.dataset.column}"]`));
    Object.assign(row.dataset, now.dataset);
  }
}

async function look() {
  const body = results.querySelector("tbody:has([data-cell])");
  if (busy || !body || document.hidden) return;
  const rows = [...body.rows]; // One may be added while these are asked for.
  const asked = rows.map(({ dataset }) => ["row", dataset.row]);
  const query = new URLSearchParams([...asked, ["seen", body.querySelector(".landed") ? "" : body.dataset.seen]]);
  [busy, outdated] = [true, false];
  const markup = await fetch(`${results.dataset.rows}?${query}`, { signal: AbortSignal.timeout(15_000) })
    .then((reply) => (reply.status === 200 ? reply.text() : ""))
    .catch(() => "");
  busy = false;
  if (outdated) return look();
  if (!markup) return;
  const [fresh] = Object.assign(document.createElement("table"), { innerHTML: markup }).tBodies;
  body.dataset.seen = fresh.dataset.seen;
  renew(rows, fresh);
  announce("live:status");
}

setInterval(look, LOOK_EVERY);
document.addEventListener("visibilitychange", look);
document.addEventListener("outbox:answered", look);
document.addEventListener("live:behind", () => {
  outdated = true;
  look();
});
