// Keeps the sheet, the explanations and How to play on the page, for when the server is away.

import { view } from "../live/controls.js";
import { isAway } from "../live/outbox.js";

const FIRST_AFTER = 500;
const AT_MOST_EVERY = 3000;
const GIVE_UP_AFTER = 15000;
const BUSY = 429;
const parts = [...document.querySelectorAll(".pocket")];
const versions = new Map();
const behind = new Set(parts);
let timer;
let busy = false;

const isOpen = (part) => Boolean(part.closest(":target"));

// The first request is for the very address that the device keeps a copy of.
function ask(part) {
  const options = { redirect: "error", signal: AbortSignal.timeout(GIVE_UP_AFTER) };
  if (!versions.has(part)) return fetch(part.dataset.keep, options);
  const address = new URL(part.dataset.keep, location);
  address.search = new URLSearchParams(view());
  return fetch(address, { ...options, headers: { "If-None-Match": versions.get(part) } });
}

async function renew(part) {
  const response = await ask(part);
  const version = response.headers.get("ETag");
  if (response.status === BUSY) behind.add(part);
  if (!response.ok || version === versions.get(part)) return;
  part.innerHTML = await response.text();
  versions.set(part, version);
}

// One request at a time, so that an edit never waits behind more than one.
async function catchUp() {
  clearTimeout(timer);
  timer = undefined;
  if (busy) return;
  busy = true;
  for (const part of [...behind].sort((a, b) => isOpen(b) - isOpen(a))) {
    behind.delete(part);
    await renew(part).catch(() => behind.add(part));
  }
  busy = false;
  if (behind.size) soon();
}

function soon() {
  if (!isAway()) timer ??= setTimeout(catchUp, AT_MOST_EVERY);
}

document.addEventListener("live:changed", () => {
  for (const part of parts) if (!part.matches(".settled") || isOpen(part)) behind.add(part);
  if (parts.some(isOpen)) catchUp();
  else soon();
});

addEventListener("hashchange", () => {
  const opened = parts.find(isOpen);
  if (!opened) return;
  document.querySelector("#site-menu:popover-open")?.hidePopover();
  if (isAway() && versions.has(opened)) return;
  behind.add(opened);
  catchUp();
});

document.addEventListener("live:away", soon);
addEventListener("load", () => (timer = setTimeout(catchUp, isAway() || parts.some(isOpen) ? 0 : FIRST_AFTER)));
