// Nothing moves under a finger: when a reply grows or shrinks what is above, the page follows.

const LINGER_FOR = 1200;
let pressed;
let top;

// A list that was fetched again has a new button with the same id.
const find = () => (pressed?.isConnected ? pressed : document.getElementById(pressed?.id ?? ""));

for (const name of ["click", "input"]) {
  document.addEventListener(name, ({ target }) => (pressed = target.closest("button, input, select, textarea")), true);
}

function note() {
  const box = find()?.getBoundingClientRect();
  top = box?.height && box.bottom > 0 && box.top < innerHeight ? box.top : undefined;
  // A page that got shorter while its end was in view would slide down.
  document.body.style.minHeight = top === undefined ? "" : `${scrollY + innerHeight}px`;
}

document.addEventListener("htmx:beforeSwap", note);
addEventListener("hashchange", () => (document.body.style.minHeight = ""));

function follow() {
  const control = top === undefined ? null : find();
  if (!control?.offsetParent) return;
  const moved = control.getBoundingClientRect().top - top;
  const side = control.closest(".aside");
  const scroller = side && getComputedStyle(side).position === "sticky" ? side : window;
  if (Math.abs(moved) < 1) return;
  scroller.scrollBy(0, moved);
  linger(control.closest(".inventory"), top - control.getBoundingClientRect().top);
}

// The page cannot follow a row above its own top, so the list waits a moment before it closes up.
function linger(list, gap) {
  if (!list || gap < 1) return;
  const held = `${gap + parseFloat(getComputedStyle(list).paddingTop)}px`;
  const easing = matchMedia("(prefers-reduced-motion)").matches ? "step-end" : "ease-in-out";
  list.animate([{ paddingTop: held }, { paddingTop: held, offset: 0.75, easing }, { paddingTop: 0 }], LINGER_FOR);
}

// For a change that a script makes.
export function steadily(change) {
  note();
  change();
  follow();
}

document.addEventListener("htmx:afterSwap", follow);
// After the other listeners, which also change the page.
document.addEventListener("live:changed", () => queueMicrotask(follow));
