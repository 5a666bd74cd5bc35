// Sends what is typed or stepped, and shows the answer without ever disturbing the typist.

import { tell } from "../web/site.js";
import { controlFor, hasFocus, isRefused, isTouched, labelOf, read, remark, shown, write } from "./controls.js";
import { hurry, outbox, send } from "./link.js";
import { newId } from "./outbox.js";

const PROSE_DELAY = 400;
const REFUSAL_DELAY = 500; // "1/" is on its way to "1/2"

let run = null; // the run of typing: its control and its id
const refusals = new Map();

export const isTypingIn = (element) => run?.control === element;
export const endRun = () => (run = null);
export const isUndecided = () => refusals.size > 0;

function forgetRefusal(control) {
  clearTimeout(refusals.get(control));
  refusals.delete(control);
}

// The saved value, as the edits that wait will leave it. The server lists a stepper's next values.
function expected(control) {
  const ladder = control.dataset.ladder?.split("|") ?? [];
  return outbox.to(control.dataset.field).reduce((text, { values }) => {
    if ("value" in values) return values.value;
    if (!values.step) return text;
    const rung = ladder.indexOf(text);
    return rung < 0 ? text : (ladder[rung + (values.step === "up" ? 1 : -1)] ?? text);
  }, control.dataset.saved);
}

function reset(control) {
  if (isTypingIn(control)) endRun();
  forgetRefusal(control);
  write(control, expected(control));
  remark(control, "");
}

document.addEventListener("input", ({ target }) => {
  const control = target.closest("[data-field]");
  if (!control) return;
  const typed = control.matches("textarea, [type=text]");
  if (run?.control !== control || !typed) run = { control, id: newId() };
  forgetRefusal(control);
  const delay = control.matches("[data-prose]") ? PROSE_DELAY : 0;
  const values = { field: control.dataset.field, value: read(control) };
  send(values, `${labelOf(control)}: ${shown(control)}`, { run: run.id, delay });
  if (!typed) endRun();
});

document.addEventListener("click", ({ target }) => {
  const { for: field, step } = target.closest("[data-step]")?.dataset ?? {};
  if (!step) return;
  const control = controlFor(field);
  endRun();
  send({ field, step }, `${labelOf(control)}: one ${step}`);
  reset(control);
});

document.addEventListener("focusout", ({ target: control }) => {
  if (!control.matches("input[data-field], textarea[data-field]")) return;
  if (document.activeElement === control) return hurry(); // Only the window lost focus.
  endRun();
  if (!isRefused(control) && !refusals.has(control)) write(control, expected(control));
  hurry();
});

// The server has already put back what was there before the run. Only the message waits.
function refuse(control, message) {
  const show = () => {
    refusals.delete(control);
    remark(control, message, true);
    hurry();
  };
  refusals.set(control, setTimeout(show, hasFocus(control) ? REFUSAL_DELAY : 0));
}

document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  const { field, step } = edit?.values ?? {};
  for (const [path, ladder] of Object.entries(state.ladders ?? {})) controlFor(path)?.setAttribute("data-ladder", ladder);
  for (const [path, text] of Object.entries(state.values)) {
    const control = controlFor(path);
    if (!control || control.dataset.saved === text) continue;
    control.dataset.saved = text;
    if ((path !== field || step) && !outbox.holds(path)) reset(control);
  }
  if (field === undefined) return;
  const control = controlFor(field);
  if (state.error && step && !edit.late) tell(state.error);
  if (!control) return;
  if (outbox.holds(field)) return;
  if (state.error && !step) return refuse(control, state.error);
  if (isRefused(control)) remark(control, "");
  if (!isTypingIn(control)) write(control, expected(control));
});

const controlsOf = (edits) => edits.map(({ values }) => values.field && controlFor(values.field)).filter(Boolean);
document.addEventListener("outbox:answered", ({ detail }) => controlsOf(detail.filter(({ url }) => url === outbox.url)).forEach(reset));

// On a slow connection the page can be typed in before this script arrives.
const early = [...document.querySelectorAll("[data-field]")].filter(isTouched);
for (const control of controlsOf(outbox.edits)) if (!early.includes(control)) reset(control);
for (const control of early) control.dispatchEvent(new Event("input", { bubbles: true }));
