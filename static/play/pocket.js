// Keeps the sheet, the explanations and How to play on the page, for when the server is away.

import { view } from "../live/controls.js";

const FIRST_AFTER = 500;
const AT_MOST_EVERY = 3000;
const parts = [...document.querySelectorAll("[data-pocket]")];
const versions = new Map();
const behind = new Set(parts);
let timer;
let busy = false;

const isOpen = (part) => Boolean(part.closest(":target"));

async function renew(part) {
  const query = String(new URLSearchParams(Object.entries(view()).filter(([, value]) => value)));
  const headers = versions.has(part) ? { "If-None-Match": versions.get(part) } : {};
  const options = { headers, redirect: "error", signal: AbortSignal.timeout(15000) };
  const response = await fetch(part.dataset.pocket + (query && `?${query}`), options);
  const version = response.headers.get("ETag");
  if (response.status === 304 || (response.ok && version === versions.get(part))) return;
  if (!response.ok) throw new Error(response.statusText);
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
  if (!("away" in document.documentElement.dataset)) timer ??= setTimeout(catchUp, AT_MOST_EVERY);
}

document.addEventListener("live:changed", () => {
  for (const part of parts) if (!("settled" in part.dataset) || isOpen(part)) behind.add(part);
  if (parts.some(isOpen)) catchUp();
  else soon();
});

addEventListener("hashchange", () => {
  const opened = parts.find(isOpen);
  if (!opened) return;
  behind.add(opened);
  catchUp();
});

document.addEventListener("live:away", soon);
addEventListener("load", () => (timer = setTimeout(catchUp, parts.some(isOpen) ? 0 : FIRST_AFTER)));
