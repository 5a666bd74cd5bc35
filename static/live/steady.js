// Nothing moves under a finger: when a reply grows or shrinks what is above, the page follows.

let pressed;
let top;

// A list that was fetched again has a new button with the same id.
const find = () => (pressed?.isConnected ? pressed : document.getElementById(pressed?.id ?? ""));

for (const name of ["click", "input"]) {
  document.addEventListener(name, ({ target }) => (pressed = target.closest("button, input, select, textarea")), true);
}

document.addEventListener("htmx:beforeSwap", () => {
  const box = find()?.getBoundingClientRect();
  top = box?.height && box.bottom > 0 && box.top < innerHeight ? box.top : undefined;
  // A page that got shorter while its end was in view would slide down.
  document.body.style.minHeight = top === undefined ? "" : `${scrollY + innerHeight}px`;
});

addEventListener("hashchange", () => (document.body.style.minHeight = ""));

function follow() {
  const control = top === undefined ? null : find();
  if (!control?.offsetParent) return;
  const moved = control.getBoundingClientRect().top - top;
  const side = control.closest(".aside");
  const scroller = side && getComputedStyle(side).position === "sticky" ? side : window;
  if (Math.abs(moved) >= 1) scroller.scrollBy(0, moved);
}

document.addEventListener("htmx:afterSwap", follow);
// After the other listeners, which also change the page.
document.addEventListener("live:changed", () => queueMicrotask(follow));
