// An encounter's dialog, and the choice of whose actions are open. The server rolls and rules.

import { remark } from "../live/controls.js";
import { pressed } from "../live/fresh.js";
import { catchUp } from "../live/link.js";
import { formOf } from "../live/presses.js";
import { tell } from "../web/site.js";

const dialog = document.getElementById("order");
const form = dialog.querySelector("form");
const chosen = document.querySelector("[data-view=who]");
const overrule = document.getElementById("overrule");
const rulings = document.getElementById("rulings");
const BY_TARGET = ["from-above", "out-of-reach"];
const turnNow = () => ({ ...document.querySelector("[data-moment]").dataset });
let turn = turnNow();
let order = {};
let openings = 0;

// Only what applies is shown, and a disabled field is not sent. The list of targets is redrawn
// as the fight goes on, so this runs again after each change.
function arrange() {
  const radios = [...form.querySelectorAll("[name=target]")];
  for (const radio of radios) {
    const label = radio.closest("label");
    radio.checked = radio.value === order.target;
    label.hidden = order.value?.startsWith(`${radio.value} `);
    label.classList.toggle("unlikely", label.dataset.side !== order.side);
  }
  const ofTarget = radios.find((radio) => radio.checked)?.dataset.asks.split(" ") ?? [];
  for (const part of form.querySelectorAll("[data-for]")) {
    const name = part.dataset.for;
    const applies = order.asks?.split(" ").includes(name) && (!BY_TARGET.includes(name) || ofTarget.includes(name));
    part.hidden = part.disabled = !applies || (Boolean(order.obstacle) && !overrule);
  }
}

function show(refusal, barred) {
  remark(form, refusal, Boolean(refusal));
  if (overrule) overrule.hidden = !refusal;
  const confirm = document.getElementById("confirm");
  confirm.hidden = confirm.disabled = barred;
  arrange();
  if (!dialog.open) dialog.showModal();
  document.getElementById("order-title").focus();
}

// A new turn opens its own combatant's actions, and the start puts the tools of preparing away.
function follow() {
  const [before, now] = [turn, (turn = turnNow())];
  document.getElementById("forecast")?.toggleAttribute("data-follows", now.phase === "prepared");
  if (before.phase === "prepared" && now.phase === "running") {
    for (const tools of document.querySelectorAll("#recruiting, #rulings")) tools.open = false;
    scrollTo(0, 0);
  }
  if (before.moment === now.moment || !chosen.value) return;
  chosen.value = "";
  catchUp();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.order) {
    order = { ...button.dataset, value: button.value };
    form.reset();
    form.elements.value.value = button.value;
    // Each opening is a press of its own, even for the same attack while the last still waits.
    form.elements.opening.value = ++openings;
    document.getElementById("order-title").textContent = order.order;
    document.getElementById("order-note").textContent = order.note;
    document.getElementById("confirm").dataset.words = order.order;
    show(order.obstacle, Boolean(order.obstacle));
    pressed(button); // Confirm may now be under the finger.
  } else if (button?.dataset.who) {
    chosen.value = button.dataset.who;
    if (turn.phase === "prepared") rulings.open = true;
    catchUp();
    document.getElementById("actor").scrollIntoView({ block: "nearest" });
  } else if (button?.dataset.act === "dismiss") {
    // Another's actions are about to open here, and nobody has chosen to remove that one.
    rulings.open = false;
    rulings.querySelector("summary").focus();
  } else if (button?.matches("[data-close]") || target === dialog) {
    dialog.close();
  }
});

form.addEventListener("change", ({ target }) => {
  if (target.name === "target") order.target = target.value;
  arrange();
});
form.addEventListener("submit", () => dialog.close());

document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  follow();
  const refused = state.error && edit && formOf(edit) === form;
  // A refusal comes back with all that was typed, unless the turn has gone by.
  if (refused && order.value.includes(turn.moment)) show(state.error, false);
  else if (refused) tell(state.error);
  else if (dialog.open) arrange();
});
follow();
if (chosen.value) catchUp();

// A busy server is asked again, or the forecast would stay as it was for an earlier roster.
document.addEventListener("htmx:responseError", ({ target, detail: { xhr } }) => {
  if (target.id !== "forecast" || xhr.status !== 429) return;
  setTimeout(() => htmx.trigger(target, "live:refresh"), 1000 * xhr.getResponseHeader("Retry-After"));
});
