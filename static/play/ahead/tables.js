// Keeps the tables that the server sends ahead, and says how things stand with the edits that wait.

import { outbox } from "../../live/link.js";
import { announce } from "../../live/outbox.js";
import { replay } from "./replay.js";

const AT_REST_AFTER = 250;
const root = document.getElementById("ahead");
const output = (name) => JSON.parse(document.getElementById(`o-saved-${name}`).textContent);

let tables = null;
let landed = JSON.parse(root.dataset.landed);
let asked; // what the page showed when the tables were last asked for
let timer;

// An edit stays in the outbox until its answer comes, which may be long after it landed.
function hasLanded({ id }) {
  const [, tab, number] = id.match(/^(.*)-(\d+)$/) ?? [];
  return Number(number) <= landed[tab];
}

// Nothing until there are tables. Old ones still say what is counted, but not what that means.
export function standing(edits = outbox.edits) {
  if (!tables) return null;
  const { basis, counts, felt, moment } = output("play");
  const current = basis === tables.basis;
  const saved = { counts: { ...counts, ...output("goods") }, felt: current ? felt : null, moment };
  const stopped = outbox.question || outbox.trouble === "ended";
  const waiting = stopped ? [] : edits.filter((edit) => !hasLanded(edit) && !edit.values.discarded);
  return { tables, current, saved, ...replay(tables, saved, waiting) };
}

async function fetchTables() {
  const { basis, moment } = output("play");
  if (asked === `${basis} ${moment}` || (tables?.basis === basis && `0 ${moment}` in tables.nodes)) return;
  asked = `${basis} ${moment}`;
  try {
    tables = await (await fetch(root.dataset.keep, { signal: AbortSignal.timeout(30_000) })).json();
    root.dataset.ready = "";
    announce("ahead:ready");
  } catch {
    asked = null;
    timer = setTimeout(fetchTables, 20 * AT_REST_AFTER);
  }
}

function fetchSoon() {
  clearTimeout(timer);
  timer = setTimeout(fetchTables, AT_REST_AFTER);
}

document.addEventListener("live:changed", ({ detail: { state } }) => {
  landed = state.landed ?? landed;
  fetchSoon();
});
document.addEventListener("live:away", fetchSoon);
fetchTables();
