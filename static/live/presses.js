// Buttons and small forms. A double click is one press, except on a button that counts its presses.

import { tell } from "../web/site.js";
import { remark } from "./controls.js";
import { outbox, send } from "./link.js";
import { endRun } from "./typing.js";

const DOUBLE_WITHIN = 500;
let last = {};

export function act(values, words) {
  endRun();
  send(values, words);
}

function press(button, values, words) {
  const what = JSON.stringify(values);
  const recent = Date.now() - last.at < DOUBLE_WITHIN || outbox.edits.includes(last.edit);
  if (recent && (what === last.what || button === last.button) && !("counts" in button.dataset)) return;
  act(values, words);
  last = { what, button, at: Date.now(), edit: outbox.edits.at(-1) };
}

const nameOf = (button) => button.dataset.words ?? button.getAttribute("aria-label") ?? button.innerText.replace(/\s+/g, " ");
const entered = (form, values) => [...form.querySelectorAll("[type=text]")].map(({ name }) => values[name]).filter(Boolean).join(", ");

// The form that an edit came from, even before a reload. Hidden fields tell one row's from another's.
export const formOf = ({ values }) =>
  [...document.querySelectorAll("form[data-act]")].find((form) => {
    const keys = [...form.querySelectorAll(":scope > [type=hidden]")];
    const named = [...form.querySelectorAll("[type=text]:enabled")].every(({ name }) => name in values);
    return form.dataset.act === values.act && named && keys.every(({ name, value }) => values[name] === value);
  });

// Whatever is typed makes the next press a new one.
document.addEventListener("input", () => (last = {}));

document.addEventListener("click", ({ target, detail: clicks }) => {
  const button = target.closest("button[data-act]");
  // The first click may have moved another row's button under the second.
  if (button && (clicks < 2 || "counts" in button.dataset)) {
    press(button, { act: button.dataset.act, value: button.value }, nameOf(button));
  }
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.act) return;
  event.preventDefault();
  const button = submitter ?? form.querySelector("button");
  const values = { ...Object.fromEntries(new FormData(form, button)), act: form.dataset.act };
  if (!outbox.edits.length) remark(form, "");
  press(button, values, [nameOf(button), entered(form, values)].filter(Boolean).join(": "));
});

document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  if (state.message) tell(state.message);
  if (!edit?.values.act) return;
  const form = formOf(edit);
  if (!form) return void (state.error && tell(state.error));
  // The form may already hold the next entry.
  const unchanged = [...new FormData(form)].every(([name, value]) => edit.values[name] === value);
  if (state.error) {
    const which = unchanged ? "" : `“${entered(form, edit.values)}” was refused. `;
    remark(form, `${form.querySelector(".remark").textContent} ${which}${state.error}`.trim(), true);
  } else if (unchanged && !("keeps" in form.dataset)) {
    form.reset();
  }
});
