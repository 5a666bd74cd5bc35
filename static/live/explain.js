// Any number opens its working, which is fetched when asked for. A page may keep a copy of it,
// for when the server is away.

import { view } from "./controls.js";
import { isAway } from "./outbox.js";

const url = document.querySelector("[data-live]")?.dataset.live ?? location.pathname + location.search;
const popover = document.getElementById("explanation");
const GAP = 8;
const PATIENCE = 2000;

// The first browsers with popovers throw when asked to show one that is open, or to hide one that is not.
const isOpen = () => popover.matches(":popover-open");
const close = () => isOpen() && popover.hidePopover();

function place(figure) {
  const from = figure.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = popover;
  const below = from.bottom + GAP + height <= innerHeight;
  const left = Math.min(from.left + from.width / 2 - width / 2, document.documentElement.clientWidth - width - GAP);
  popover.style.left = `${Math.max(GAP, left)}px`;
  popover.style.top = `${Math.max(GAP, below ? from.bottom + GAP : from.top - height - GAP)}px`;
}

async function fill(figure) {
  const { explain } = figure.dataset;
  const kept = document.querySelector(`[data-explains="${CSS.escape(explain)}"]`);
  popover.replaceChildren();
  popover.toggleAttribute("data-quiet", Boolean(kept));
  popover.setAttribute("hx-request", kept ? `{"timeout": ${PATIENCE}}` : "{}");
  if (!kept || !isAway()) {
    const from = figure.closest(".pocket")?.dataset.keep ?? url;
    await htmx.ajax("GET", from, { source: popover, target: popover, values: { ...view(), explain } }).catch(() => {});
  }
  if (kept && !popover.children.length) popover.append(kept.content.cloneNode(true));
}

document.addEventListener("click", async ({ target }) => {
  const figure = target.closest("[data-explain]");
  if (!figure) return;
  close();
  await fill(figure);
  if (!popover.children.length) return;
  // The figure may already show a press that its working does not.
  popover.classList.toggle("behind", popover.querySelector("h2 b")?.textContent !== figure.textContent);
  if (!isOpen()) popover.showPopover();
  place(figure);
  popover.focus({ preventScroll: true });
});

// Before iOS 18.3, Safari does not close a popover on a tap outside it.
document.addEventListener("pointerdown", ({ target }) => popover.contains(target) || close());
document.addEventListener("live:changed", ({ detail }) => detail.edit || close());
popover.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget && !popover.contains(relatedTarget)) close();
});
