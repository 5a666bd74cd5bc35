// The tab's one line to the server: a request at a time, so that edits land in order.

import { arrange, view } from "./controls.js";
import { Outbox, newId } from "./outbox.js";

const root = document.querySelector("[data-live]");
const { live: url, user, cookie } = root.dataset;
const reply = document.getElementById("live-reply");
const LOOK_EVERY = Number(root.dataset.every);
const LONGEST_WAIT = 4000;
const MOST_AT_PARTING = 100; // as many as the server takes in one request

export const outbox = new Outbox(`mano ${user} ${url} `);
// `trouble` is "away" while the server does not answer, "full" while it cannot save, and "ended"
// while it turns this page away.
export const link = { trouble: null };

let { seen } = root.dataset;
let revision = Number(root.dataset.revision);
let shownView = "{}";
let busy = false;
let looking = false;
let failures = 0;
let timer;

const announce = (name, detail) => root.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));

function csrfToken() {
  const pair = document.cookie.split("; ").find((each) => each.startsWith(`${cookie}=`));
  return pair?.slice(cookie.length + 1) ?? "";
}

function valuesOf(edit) {
  const chosen = Object.fromEntries(Object.entries(view()).filter(([, value]) => value));
  const known = { ...chosen, user, seen: JSON.stringify(chosen) === shownView ? seen : "" };
  const { id, run, base } = edit ?? {};
  return [edit ? { ...edit.values, ...known, id, run, base } : known, JSON.stringify(chosen)];
}

async function request(edit) {
  const [values, askedView] = valuesOf(edit);
  let status = 0;
  reply.replaceChildren();
  reply.addEventListener("htmx:afterRequest", (event) => (status = event.detail.xhr.status), { once: true });
  const headers = { "X-CSRFToken": csrfToken() };
  await htmx.ajax(edit ? "POST" : "GET", url, { source: reply, target: reply, values, headers }).catch(() => {});
  const told = reply.querySelector(":scope > data");
  if (!told) return { status };
  const state = JSON.parse(told.textContent);
  told.remove();
  ({ seen, revision } = state);
  shownView = askedView;
  for (const [id, keys] of Object.entries(state.rows)) {
    arrange(document.getElementById(id), keys ? keys.split(" ") : []);
  }
  return { status, state };
}

function fail(edit, status) {
  const again = failures++ > 0;
  // A first 403 may be a stale token, and one look that fails is no news.
  if (status === 404 || (status === 403 && again)) link.trouble = "ended";
  else if (status === 507) link.trouble = "full";
  else if (edit || again) link.trouble = "away";
  if (outbox.edits.length) timer = setTimeout(pump, Math.min(125 * 2 ** failures, LONGEST_WAIT));
  announce("live:status");
}

async function pump() {
  announce("live:status");
  if (busy) return;
  clearTimeout(timer);
  const [edit] = outbox.edits;
  const wait = edit && outbox.edits.length === 1 ? edit.due - Date.now() : 0;
  if (wait > 0) return void (timer = setTimeout(pump, wait));
  if (!edit && !looking) return;
  busy = true;
  if (edit) edit.sent = true;
  looking = false;
  let { status, state } = await request(edit);
  // The token may have changed in another tab, or its cookie expired; a page load renews it.
  if (edit && status === 403) await fetch(url).catch(() => {});
  busy = false;
  if (edit && !state && [400, 413].includes(status)) state = { error: "That is too much to send.", values: {} };
  if (!state && status !== 204) return fail(edit, status);
  if (edit) outbox.remove(edit);
  link.trouble = null;
  failures = 0;
  if (state) announce("live:changed", { edit, state });
  pump();
}

// `words` say what the edit is, in the list of those that wait.
export function send(values, words, { run, delay = 0 } = {}) {
  const id = newId();
  outbox.add({ id, run: run ?? id, base: revision, due: Date.now() + delay, values, words });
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

export function discard(edits) {
  edits.forEach((edit) => outbox.remove(edit));
  announce("live:discarded", edits);
  catchUp();
}

const lookIfWatched = () => (document.hidden ? hurry() : outbox.edits.length || catchUp());
setInterval(lookIfWatched, LOOK_EVERY);
document.addEventListener("visibilitychange", lookIfWatched);
document.addEventListener("live:behind", catchUp);
addEventListener("online", hurry);
addEventListener("pagehide", () => {
  // All go in one request, to keep their order. They stay in the outbox too: the server applies
  // an edit once, however often it comes.
  const edits = outbox.edits.slice(0, MOST_AT_PARTING).map((edit) => ["edit", new URLSearchParams(valuesOf(edit)[0])]);
  if (edits.length) navigator.sendBeacon(url, new URLSearchParams([...edits, ["user", user], ["csrfmiddlewaretoken", csrfToken()]]));
});
addEventListener("beforeunload", (event) => {
  if (!outbox.edits.length) return;
  hurry(); // Ahead of the request for the next page, which may show it.
  if (!outbox.durable) event.preventDefault();
});
