// Buttons, small forms, undo keys and the save status of a live page. No rule of the game is here.

import { tell } from "../web/site.js";
import { remark } from "./controls.js";
import "./explain.js";
import { catchUp, discard, hurry, link, outbox, send } from "./link.js";
import { endRun, isTypingIn, isUndecided } from "./typing.js";

const status = document.getElementById("save-status");
const LEAVE_WITHIN = 2000;
const REFRESH_AFTER = 300;
const forms = new Map(); // by the run of the edit that each sent

function act(values, options) {
  endRun();
  send(values, options);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.step) act({ field: button.dataset.for, step: button.dataset.step });
  else if (button?.dataset.act) act({ act: button.dataset.act, value: button.value });
  else if (button?.id === "discard") discard();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.act) return;
  event.preventDefault();
  if ([...forms.values()].includes(form)) return; // A double click.
  act({ ...Object.fromEntries(new FormData(form, event.submitter)), act: form.dataset.act });
  forms.set(outbox.edits.at(-1).run, form);
});

document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  if (state.message) tell(state.message);
  if (!edit || ("field" in edit.values && "value" in edit.values)) return;
  const form = forms.get(edit.run);
  forms.delete(edit.run);
  if (form?.isConnected) {
    remark(form, state.error ?? "", true);
    if (!state.error && !("keep" in form.dataset)) form.reset();
  } else if (state.error) {
    tell(state.error);
  }
});

// Fragments that depend on the page, such as an open picker, load again once it is still.
let refreshing;
document.addEventListener("live:changed", () => {
  clearTimeout(refreshing);
  refreshing = setTimeout(() => {
    for (const fragment of document.querySelectorAll("[data-follows]")) {
      if (!fragment.closest("details:not([open])")) htmx.trigger(fragment, "live:refresh");
    }
  }, REFRESH_AFTER);
});

for (const name of ["input", "toggle"]) {
  document.addEventListener(name, ({ target }) => target.matches?.("[data-view]") && catchUp(), true);
}

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!status || !(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  // The browser's own undo serves text that is being typed, and boxes that are not saved.
  const { target } = event;
  const text = target.matches("textarea, [type=text], [type=search]");
  if (text && (!target.dataset.field || (isTypingIn(target) && "prose" in target.dataset))) return;
  event.preventDefault();
  act({ act: key === "y" || event.shiftKey ? "redo" : "undo" });
});

function standing() {
  if ([403, 404].includes(link.failure)) {
    return ["failing", "Not saved: you are signed out, or may no longer edit this."];
  }
  if (link.failure !== null) return ["failing", "Not saved yet. Trying again…"];
  if (outbox.edits.length || isUndecided()) return ["saving", "Saving…"];
  if (document.querySelector("[data-field][aria-invalid]")) return ["refused", "A field needs fixing"];
  return ["saved", "Saved"];
}

document.addEventListener("live:status", () => {
  if (!status) return;
  const [state, words] = standing();
  if (state === "failing" && status.dataset.state !== state) tell(words);
  if (status.textContent !== words) status.textContent = words;
  status.dataset.state = state;
});

// The next page should show the last key press, so leaving waits briefly for the outbox.
let leaving = false;
document.addEventListener("click", (event) => {
  const exit = event.target.closest("a[href]:not([href^='#']), form[action] button");
  if (!exit || leaving || !outbox.edits.length || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const until = Date.now() + LEAVE_WITHIN;
  const waiting = setInterval(() => {
    if (outbox.edits.length && Date.now() < until) return;
    clearInterval(waiting);
    leaving = true;
    exit.click();
    leaving = false;
  }, 20);
  hurry();
});

hurry();
