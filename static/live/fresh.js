// Nobody can mean a button that they have had no time to see. A press may put another button under
// the finger, or give the same one a new meaning, so those rest for a moment.

const TIME_TO_SEE = 700;
const resting = new Map();
let spot = null; // of the last press, until its answer has come
let lastClick = { byKey: true };
let meanings = new Map();

const meaningsNow = () => new Map([...document.querySelectorAll("button[data-act][id]")].map(({ id, value, dataset }) => [id, `${dataset.act} ${value}`]));

function wake(button) {
  clearTimeout(resting.get(button));
  resting.delete(button);
  button.removeAttribute("aria-disabled");
}

// A button that counts its presses is meant to be pressed again and again.
export function rest(element) {
  const button = element?.closest("button");
  if (!button || button.matches("[data-counts], [data-step]")) return;
  clearTimeout(resting.get(button));
  resting.set(button, setTimeout(wake, TIME_TO_SEE, button));
  button.setAttribute("aria-disabled", "true");
}

function restWhatIsInReach() {
  rest(spot.byKey ? document.activeElement : document.elementFromPoint(spot.x, spot.y));
}

export function pressed(button, edit) {
  if ("counts" in button.dataset) return;
  rest(button);
  spot = { ...lastClick, edit };
  setTimeout(() => spot && restWhatIsInReach()); // By then its dialog has closed.
}

document.addEventListener("click", (event) => {
  const dialog = event.target.closest("dialog");
  // The second half of a double press is not meant for the dialog that the first half opened.
  const strays = event.detail > 1 && dialog && !lastClick.dialog;
  lastClick = { x: event.clientX, y: event.clientY, byKey: !event.detail, dialog };
  if (!strays && !resting.has(event.target.closest("button"))) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

// Whatever is typed makes the next press a new one.
document.addEventListener("input", () => [...resting.keys()].forEach(wake));

document.addEventListener("live:asking", () => (meanings = meaningsNow()));
// After the other listeners, which also move the page.
document.addEventListener("live:changed", ({ detail: { edit } }) => setTimeout(() => {
  for (const [id, meaning] of meaningsNow()) {
    if ((meanings.get(id) ?? meaning) !== meaning) rest(document.getElementById(id));
  }
  if (!edit || edit !== spot?.edit) return;
  restWhatIsInReach();
  spot = null;
}));
