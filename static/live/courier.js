// Sends the edits that wait for other pages than this one.

import { tell } from "../web/site.js";
import { announce, csrfToken, everyOutbox, gather, postable } from "./outbox.js";

const AGAIN_AFTER = 4000;
const WORTH_TELLING = 60_000; // An edit that has waited this long is news when it lands.
const GONE = "Its page is gone, or is no longer open to you.";
const here = document.querySelector("[data-live]")?.dataset.live;
let busy = false;
let again = false;

export const troubleOf = (status) => ({ 429: "busy", 507: "full" })[status] ?? "away";

function post(edit) {
  const body = new URLSearchParams({ user: edit.user, edit: new URLSearchParams(postable(edit)) });
  const headers = { "X-CSRFToken": csrfToken() };
  return fetch(edit.url, { method: "POST", body, headers, redirect: "manual", signal: AbortSignal.timeout(15_000) });
}

async function answerTo(edit) {
  let reply = await post(edit);
  if (reply.status === 403) reply = await fetch(edit.url).then(() => post(edit)); // A page renews the token.
  if (reply.ok) return reply.json();
  return reply.status === 429 || reply.status >= 500 ? { trouble: troubleOf(reply.status) } : { error: GONE };
}

async function empty(outbox) {
  while (outbox.edits.length && !outbox.question) {
    const [edit] = outbox.edits;
    const answer = await answerTo(edit).catch(() => ({ trouble: "away" }));
    if (answer.trouble) return void (outbox.trouble = answer.trouble);
    outbox.settle(edit, answer, false);
    if (answer.error || answer.question) continue;
    announce("live:behind", { edit, answer });
    if (Date.now() - edit.order > WORTH_TELLING) tell("What waited in this browser is now saved.");
  }
}

export async function deliver() {
  if (document.hidden) return;
  again = busy;
  if (busy) return;
  busy = true;
  for (const outbox of everyOutbox().filter(({ url, edits }) => url !== here && edits.length)) {
    await empty(outbox);
    announce("live:status");
  }
  busy = false;
  if (again) deliver();
}

setInterval(deliver, AGAIN_AFTER);
addEventListener("online", deliver);
document.addEventListener("outbox:answered", deliver);
document.addEventListener("visibilitychange", () => document.hidden || (gather(), deliver()));
deliver();
