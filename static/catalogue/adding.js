// Adds names to a list without leaving the page, so that the next can be typed at once.

import { announce } from "../live/outbox.js";
import { boxesIn, results } from "./cells.js";

const box = document.getElementById("new-name");
const byId = (id, page = document) => page.getElementById(id);
let queue = Promise.resolve();
let waiting = 0;

// `page` is the list, with the new entry at its head.
function showRow(page) {
  const [body, fresh] = [results, page].map((each) => each.querySelector(".entries tbody"));
  const [row] = fresh.rows;
  if (body?.rows[0].cells.length === row.cells.length) {
    body.querySelector(`[data-row="${row.dataset.row}"]`)?.remove();
    body.prepend(row);
    body.rows[results.dataset.most]?.remove();
  } else {
    results.replaceChildren(...byId("results", page).childNodes);
  }
  const narrowed = [...new FormData(byId("finder"))].some(([name, value]) => value && name !== "sort");
  if (!narrowed) byId("tally").textContent = byId("tally", page).textContent;
  byId("finding").hidden = false;
  // With the old token, the same name again would be taken for a repeat.
  box.form.csrfmiddlewaretoken.value = byId("new-name", page).form.csrfmiddlewaretoken.value;
  announce("live:status");
}

function showRefusal(name, page) {
  const error = page?.getElementById("name-error");
  const reason = (error?.firstChild ?? page?.querySelector(".lede"))?.textContent.trim();
  const sure = error?.querySelector("[name=sure]")?.value;
  const line = byId("unadded-name").content.firstElementChild.cloneNode(true);
  const again = line.querySelector("[data-again]");
  line.firstChild.append(`“${name}” was not added. ${reason ?? "The server did not answer."} `, error?.querySelector("a") ?? "");
  again.textContent = sure ? "Add it anyway" : "Try again";
  again.hidden = Boolean(error && !sure);
  line.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    if (target === again) add(name, sure);
    line.remove();
    box.focus();
  });
  byId("unadded").append(line);
}

async function send(name, sure) {
  const body = new FormData(box.form);
  for (const [key, value] of Object.entries({ name, sure, stay: "" })) body.set(key, value);
  const page = await fetch(box.form.action, { method: "POST", body, signal: AbortSignal.timeout(30_000) })
    .then((reply) => reply.text())
    .then((text) => new DOMParser().parseFromString(text, "text/html"))
    .catch(() => null);
  if (page?.querySelector(".entries tbody")) showRow(page);
  else showRefusal(name, page);
  box.toggleAttribute("data-waiting", --waiting > 0);
}

function add(name, sure = "") {
  box.toggleAttribute("data-waiting", ++waiting > 0);
  queue = queue.then(() => send(name, sure));
}

// Enter in the box is a click on this button too.
box?.form.stay.addEventListener("click", (event) => {
  event.preventDefault();
  if (!box.reportValidity()) return;
  add(box.value);
  box.value = "";
  box.focus();
});

box?.addEventListener("keydown", async (event) => {
  if (event.key !== "ArrowDown") return;
  event.preventDefault();
  await queue;
  boxesIn(results)[1]?.focus();
});

addEventListener("beforeunload", (event) => waiting && event.preventDefault());
