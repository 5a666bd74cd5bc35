// Buttons and small forms.

import { tell } from "../web/site.js";
import { remark } from "./controls.js";
import { pressed } from "./fresh.js";
import { outbox, send } from "./link.js";
import { endRun } from "./typing.js";

let last;

export function act(values, words) {
  endRun();
  // Undo is meant for the edit that it waits behind, which may yet be refused.
  const behind = ["undo", "redo"].includes(values.act) && outbox.edits.at(-1)?.id;
  send(behind ? { ...values, behind } : values, words);
}

function press(button, values, words) {
  // Pressed again while it waits, it is still the one press.
  const isRepeat = outbox.edits.includes(last) && JSON.stringify(last.values) === JSON.stringify(values);
  if (isRepeat && !("counts" in button.dataset)) return;
  // A page that can tell what a press would do may add to it, or refuse it.
  const pressing = new CustomEvent("live:pressing", { detail: { values, button }, cancelable: true });
  if (!document.dispatchEvent(pressing)) return;
  act(values, words);
  last = outbox.edits.at(-1);
  pressed(button, last);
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
document.addEventListener("input", () => (last = null));

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-act]");
  if (button) press(button, { act: button.dataset.act, value: button.value }, nameOf(button));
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
  if (!edit?.values.act || edit.late) return;
  if (state.go && !outbox.edits.length) return location.assign(state.go);
  const form = formOf(edit);
  if (!form) return void (state.error && tell(state.error));
  // The form may already hold the next entry.
  const unchanged = [...new FormData(form)].every(([name, value]) => edit.values[name] === value);
  if (state.error) {
    const which = unchanged ? "" : `“${entered(form, edit.values)}” was refused. `;
    remark(form, `${form.querySelector(".remark").textContent} ${which}${state.error}`.trim(), true);
  } else if (unchanged && !edit.values.foreseen && !("keeps" in form.dataset)) {
    form.reset();
  }
});
