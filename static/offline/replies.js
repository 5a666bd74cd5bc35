// A device's copy takes some seconds to renew, and the signal may go first. So the replies that came
// since are kept with it, each under the stamp that it follows, and a page from the copy takes them again.

import { takeReply } from "../live/link.js";
import { announce, isAway } from "../live/outbox.js";

const page = document.querySelector("[data-live]").dataset;
const reply = document.getElementById("live-reply");
const cacheName = `character ${document.querySelector("meta[name=character]").content}`;
const addressOf = (stamp) => `${page.live}?after=${stamp}`;

document.addEventListener("live:replied", async ({ detail: { after, text, state } }) => {
  if (!(await window.caches?.has(cacheName))) return;
  await (await caches.open(cacheName)).put(addressOf(after), new Response(JSON.stringify({ text, frame: state.frame })));
});

async function followOn() {
  const stamps = new Set([page.seen]);
  for (const stamp of stamps) {
    const next = await (await caches.match(addressOf(stamp), { cacheName }))?.json();
    if (next?.frame !== page.frame || !isAway()) return;
    htmx.trigger(reply, "htmx:beforeSwap");
    htmx.swap(reply, next.text, { swapStyle: "innerHTML" });
    const state = takeReply();
    announce("live:changed", { state: { ...state, message: null } });
    announce("live:status");
    stamps.add(state.seen);
  }
}

if (document.documentElement.dataset.kept) document.addEventListener("DOMContentLoaded", followOn);
