// Sends what is typed, and shows the answer without ever disturbing the typist.

import { tell } from "../web/site.js";
import { controlFor, hasFocus, isRefused, isTouched, read, remark, write } from "./controls.js";
import { hurry, outbox, send } from "./link.js";
import { newId } from "./outbox.js";

const PROSE_DELAY = 400;
const REFUSAL_DELAY = 500; // "1/" is on its way to "1/2"

let run = null; // the run of typing: its control and its id
let landed = null; // the latest run that changed its field, and the value before it did
const refusals = new Map();

export const isTypingIn = (element) => run?.control === element;
export const endRun = () => (run = null);
export const isUndecided = () => refusals.size > 0;

function forgetRefusal(control) {
  clearTimeout(refusals.get(control));
  refusals.delete(control);
}

document.addEventListener("input", ({ target }) => {
  const control = target.closest("[data-field]");
  if (!control) return;
  const typed = control.matches("textarea, [type=text]");
  if (run?.control !== control || !typed) run = { control, id: newId() };
  forgetRefusal(control);
  const delay = control.matches("[data-prose]") ? PROSE_DELAY : 0;
  send({ field: control.dataset.field, value: read(control) }, { run: run.id, delay });
  if (!typed) endRun();
});

document.addEventListener("focusout", ({ target: control }) => {
  if (!control.matches("input[data-field], textarea[data-field]")) return;
  if (document.activeElement === control) return hurry(); // Only the window lost focus.
  endRun();
  const settled = !outbox.holds(control.dataset.field) && !isRefused(control) && !refusals.has(control);
  if (settled) write(control, control.dataset.saved);
  hurry();
});

function refuse(control, edit, message) {
  const show = () => {
    refusals.delete(control);
    remark(control, message, true);
    // On the way to a refused "17", "1" was saved. Put back what was there before.
    if (landed?.run === edit.run && !control.matches("textarea")) {
      send({ field: edit.values.field, value: landed.before }, { run: edit.run, silent: true });
    }
    hurry();
  };
  refusals.set(control, setTimeout(show, hasFocus(control) ? REFUSAL_DELAY : 0));
}

document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  const own = edit && "value" in edit.values ? edit.values.field : undefined;
  for (const [path, text] of Object.entries(state.values)) {
    const control = controlFor(path);
    if (!control || control.dataset.saved === text) continue;
    if (path === own && !state.error && landed?.run !== edit.run) {
      landed = { run: edit.run, before: control.dataset.saved };
    }
    control.dataset.saved = text;
    if (path === own || outbox.holds(path)) continue;
    if (isTypingIn(control)) endRun();
    forgetRefusal(control);
    write(control, text);
    remark(control, "");
  }
  if (own === undefined || edit.silent) return;
  const control = controlFor(own);
  if (!control) return void (state.error && tell(state.error));
  if (state.collision) remark(control, state.collision);
  if (outbox.holds(own)) return;
  if (state.error) return refuse(control, edit, state.error);
  if (isRefused(control)) remark(control, "");
  if (!isTypingIn(control)) write(control, control.dataset.saved);
});

// On a slow connection the page can be typed in before this script arrives.
const early = [...document.querySelectorAll("[data-field]")].filter(isTouched);
for (const { values, silent } of outbox.edits) {
  const control = "value" in values && values.field && !silent && controlFor(values.field);
  if (control && !early.includes(control)) write(control, values.value);
}
for (const control of early) control.dispatchEvent(new Event("input", { bubbles: true }));
