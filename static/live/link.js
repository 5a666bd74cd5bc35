// The tab's one line to the server: a request at a time, so that edits land in order.

import { arrange, controlFor, view } from "./controls.js";
import { troubleOf } from "./courier.js";
import { announce, csrfToken, isAway, isTyped, newId, outboxOf, postable, setAway, storage } from "./outbox.js";

const root = document.querySelector("[data-live]");
const { live: url, user } = root.dataset;
const reply = document.getElementById("live-reply");
const LOOK_EVERY = Number(root.dataset.every);
const LONGEST_WAIT = 4000;
const MOST_AT_PARTING = 100; // as many as the server takes in one request

export const outbox = outboxOf(url);
const { kept } = document.documentElement.dataset;
outbox.heard = Number(kept ?? Date.now());
if (isAway()) outbox.trouble = "away";

let { seen } = root.dataset;
let revision = Number(root.dataset.revision);
let shownView = kept ? null : "{}"; // A copy asks for everything.
let busy = false;
let looking = false;
let failures = 0;
let timer;

function valuesOf(edit) {
  const chosen = Object.fromEntries(Object.entries(view()).filter(([, value]) => value));
  const known = { ...chosen, user, seen: JSON.stringify(chosen) === shownView ? seen : "" };
  return [edit ? { ...postable(edit), ...known } : known, JSON.stringify(chosen)];
}

async function request(edit) {
  const [values, askedView] = valuesOf(edit);
  let xhr;
  announce("live:asking");
  reply.replaceChildren();
  reply.addEventListener("htmx:afterRequest", (event) => (xhr = event.detail.xhr), { once: true });
  const headers = { "X-CSRFToken": csrfToken() };
  await htmx.ajax(edit ? "POST" : "GET", url, { source: reply, target: reply, values, headers }).catch(() => {});
  const status = xhr?.status ?? 0;
  outbox.advice = xhr?.getResponseHeader("Mano-Refusal");
  const after = seen;
  const state = takeReply();
  if (!state) return { status };
  shownView = askedView;
  if (seen !== after) announce("live:replied", { after, text: xhr.responseText, state });
  return { status, state };
}

// Once htmx has swapped in its outputs.
export function takeReply() {
  const told = reply.querySelector(":scope > data");
  if (!told) return null;
  const state = JSON.parse(told.textContent);
  told.remove();
  ({ seen, revision } = state);
  for (const [id, keys] of Object.entries(state.rows)) {
    const list = document.getElementById(id); // A page drawn for another role may lack it.
    if (list) arrange(list, keys ? keys.split(" ") : []);
  }
  return state;
}

function fail(edit, status) {
  const again = failures++ > 0;
  // A first 403 may be a stale token, and one look that fails is no news.
  const hasEnded = status === 404 || (status === 403 && again);
  if (hasEnded && outbox.trouble !== "ended") announce("live:ended");
  if (hasEnded) outbox.trouble = "ended";
  else if (edit || again || !navigator.onLine) outbox.trouble = troubleOf(status);
  setAway(outbox.trouble === "away");
  if (outbox.edits.length) timer = setTimeout(pump, Math.min(125 * 2 ** failures, LONGEST_WAIT));
  announce("live:status");
}

async function pump() {
  announce("live:status");
  if (busy) return;
  clearTimeout(timer);
  const edit = outbox.question ? undefined : outbox.edits[0];
  const wait = edit && outbox.edits.length === 1 ? edit.due - Date.now() : 0;
  if (wait > 0) return void (timer = setTimeout(pump, wait));
  if (!edit && !looking) return;
  busy = true;
  if (edit) [edit.sent, outbox.lastRun] = [true, edit.run];
  looking = false;
  let { status, state } = await request(edit);
  // The token may have changed in another tab, or its cookie expired; a page load renews it.
  if (edit && status === 403) await fetch(url).catch(() => {});
  busy = false;
  if (edit && !state && [400, 413].includes(status)) state = { error: "That is too much to send.", values: {} };
  if (!state && status !== 204) return fail(edit, status);
  outbox.trouble = null;
  outbox.heard = Date.now();
  failures = 0;
  if (edit) outbox.settle(edit, state, hasPlace(edit));
  const landed = state?.question || edit?.values.discarded ? undefined : edit;
  if (state) announce("live:changed", { edit: landed, state });
  setAway(false);
  pump();
}

// Whether the page itself can show the edit's refusal, with all that was typed.
const hasPlace = (edit) => (isTyped(edit) ? Boolean(controlFor(edit.values.field)) : !edit.late);

// `words` say what the edit is, in the list of those that wait.
export function send(values, words, { run, delay = 0 } = {}) {
  const id = newId();
  outbox.add({ id, run: run ?? id, base: revision, due: Date.now() + delay, values, words, name: root.dataset.name });
  pump();
}

export function hurry() {
  for (const edit of outbox.edits) edit.due = 0;
  pump();
}

export function catchUp() {
  looking = true;
  pump();
}

const lookIfWatched = () => (document.hidden ? hurry() : (outbox.edits.length && outbox.trouble) || catchUp());
setInterval(lookIfWatched, LOOK_EVERY);
document.addEventListener("visibilitychange", lookIfWatched);
document.addEventListener("live:behind", catchUp);
document.addEventListener("outbox:answered", catchUp);
addEventListener("online", hurry);
addEventListener("offline", catchUp);
addEventListener("pagehide", () => {
  // All go in one request, to keep their order. They stay in the outbox too: the server applies
  // an edit once, however often it comes.
  const edits = outbox.edits.slice(0, MOST_AT_PARTING).map((edit) => ["edit", new URLSearchParams(valuesOf(edit)[0])]);
  if (edits.length) navigator.sendBeacon(url, new URLSearchParams([...edits, ["user", user], ["csrfmiddlewaretoken", csrfToken()]]));
});
addEventListener("beforeunload", (event) => {
  if (!outbox.edits.length) return;
  hurry(); // Ahead of the request for the next page, which may show it.
  if (!storage.durable) event.preventDefault();
});
