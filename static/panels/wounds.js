// Acts on a character from a page that is not its own: the party's, or an attacker's.

import { tell } from "../web/site.js";

const sender = document.createElement("div");
sender.hidden = true;
document.body.append(sender);
let queue = Promise.resolve();

// A button may be redrawn before its turn comes, so presses wait here and not on the button.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-play]");
  if (!button) return;
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const request = { source: sender, swap: "none", values: { act: button.name, value: button.value, csrfmiddlewaretoken } };
  queue = queue.then(() => htmx.ajax("POST", button.dataset.play, request)).catch(() => {});
});

document.addEventListener("play:acted", ({ target, detail: { error, message } }) => {
  if (target === sender && (error || message)) tell(error || message);
  document.dispatchEvent(new CustomEvent("live:behind"));
});
