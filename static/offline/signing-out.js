// Signing out empties the device. What waits is sent first, and what cannot be sent is shown.

import { announce, askIfThere, csrfToken, dismiss, everyOutbox, gather, isAway, refused } from "../live/outbox.js";
import { arrive, leave, waitingKeys } from "./device.js";

const SEND_WITHIN = 5000;
const A_YEAR = 365 * 24 * 60 * 60;
const form = document.getElementById("logout-form");
const dialog = document.createElement("dialog");
let busy = false;

const unsaved = () => [...everyOutbox().flatMap(({ edits }) => edits), ...refused];
const isSending = () => everyOutbox().some(({ edits, trouble, question }) => edits.length && !trouble && !question);
const isThere = () => !isAway() && askIfThere(SEND_WITHIN);

async function send() {
  gather();
  announce("outbox:answered", []);
  const until = Date.now() + SEND_WITHIN;
  while (isSending() && Date.now() < until) await new Promise((done) => setTimeout(done, 20));
}

function submit() {
  form.dataset.ready = "";
  form.elements.csrfmiddlewaretoken.value = csrfToken() || form.elements.csrfmiddlewaretoken.value;
  form.requestSubmit();
}

// Only what the dialog has listed is discarded.
async function finish(shown) {
  gather();
  if (unsaved().some(({ id }) => !shown.includes(id))) return ask(isAway());
  dialog.close();
  for (const outbox of everyOutbox()) outbox.edits.forEach((edit) => outbox.remove(edit));
  [...refused].forEach(dismiss);
  if (await isThere()) return submit();
  document.cookie = `${form.dataset.cookie}=yes; path=/; max-age=${A_YEAR}; samesite=lax`;
  // The worker does this too, but perhaps not before the next page lists what is kept.
  await window.caches?.delete("/offline/shelf");
  arrive([]);
  leave();
}

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

async function ask(away) {
  const { lineOf } = await import("../live/tray.js");
  const edits = unsaved();
  const lines = edits.filter(({ values }) => !values.discarded).map((edit) => lineOf(edit));
  const words = [
    away && "The server cannot be reached. Once you sign out, no character opens here until it can.",
    lines.length && `${lines.length === 1 ? "This edit is" : "These edits are"} not saved, and would be lost.`,
  ];
  dialog.id = "signing-out";
  dialog.setAttribute("aria-label", "Sign out?");
  dialog.replaceChildren(
    make("h2", {}, "Sign out?"),
    make("p", {}, words.filter(Boolean).join(" ") || "All that waited in this browser is saved."),
    make("ul", {}, ...lines),
    make("p", { className: "actions" },
      make("button", { className: "primary", autofocus: true, onclick: () => dialog.close() }, "Stay signed in"),
      make("button", { onclick: () => finish(edits.map(({ id }) => id)) }, lines.length ? "Discard and sign out" : "Sign out")),
  );
  document.body.append(dialog);
  if (!dialog.open) dialog.showModal();
}

export async function signOut() {
  // The admin's pages can neither send edits nor show them.
  if (!form.dataset.cookie) return waitingKeys(true).length ? location.assign("/#sign-out") : submit();
  if (busy) return;
  busy = true;
  const [there] = await Promise.all([isThere(), send()]);
  if (there && !unsaved().length) submit();
  else await ask(!there);
  busy = false;
}

// For one who comes from the admin. A mere link must not sign anyone out, so this always asks.
export async function sendAndAsk() {
  history.replaceState(null, "", location.pathname);
  if (form) await send().then(() => ask(false));
}
