// Fetches the verdict apart from edits: only while it is in view, and once typing has rested.

import { outbox } from "../live/link.js";

const REST = 700;
const RETRY_SECONDS = 5;
const box = document.getElementById("verdict");
const status = document.getElementById("verdict-status");
let [inView, stale, asking] = [false, true, false];
let markup;
let timer;

function askIn(wait) {
  clearTimeout(timer);
  timer = setTimeout(ask, wait);
}

function show(text) {
  if (text === markup) return;
  const focused = box.contains(document.activeElement) && document.activeElement.id;
  // It never shrinks, so what is below it stays where it was.
  if (markup) box.style.minHeight = `${box.offsetHeight}px`;
  box.innerHTML = markup = text;
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

async function ask() {
  if (!inView || !stale || asking) return;
  if (outbox.edits.length && !outbox.trouble && !outbox.question) return askIn(REST);
  [stale, asking] = [false, true];
  box.ariaBusy = "true";
  const foes = [...box.querySelectorAll("[data-foe]")].map(({ dataset }) => ["foe", dataset.foe]);
  const reply = await fetch(`${box.dataset.verdict}?${new URLSearchParams(foes)}`).catch(() => null);
  const text = reply?.ok && (await reply.text().catch(() => null));
  asking = false;
  box.ariaBusy = null;
  box.classList.toggle("outdated", !text);
  if (text) {
    status.textContent = "";
    show(text);
    if (stale) askIn(REST);
  } else if (reply?.status === 404) {
    status.textContent = "That is no longer here. Reload the page.";
  } else {
    stale = true;
    const trouble = reply?.status === 429 ? "is busy" : "is not answering";
    status.textContent = `The server ${trouble}. The verdict will follow when it can.`;
    askIn(1000 * (Number(reply?.headers.get("Retry-After")) || RETRY_SECONDS));
  }
}

if (box) {
  new IntersectionObserver((entries) => {
    inView = entries.at(-1).isIntersecting;
    askIn(0);
  }).observe(box);
  document.addEventListener("live:changed", () => {
    stale = true;
    askIn(REST);
  });
  addEventListener("resize", () => (box.style.minHeight = ""));
}
