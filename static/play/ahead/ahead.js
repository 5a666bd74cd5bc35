// The play page shows a press at once, from tables that the server sent ahead. No rule is here.

import { remark } from "../../live/controls.js";
import { outbox } from "../../live/link.js";
import { announce, gather, isAway } from "../../live/outbox.js";
import { tell } from "../../web/site.js";
import "./chances.js";
import { throwDie } from "./dice.js";
import { repaint } from "./paint.js";
import { outcome } from "./replay.js";
import { standing } from "./tables.js";

const THROWN_HERE = ["attack", "check"];

document.addEventListener("live:pressing", (event) => {
  const { values, button } = event.detail;
  const stands = standing();
  const { refusal, state } = (stands && outcome(stands.tables, stands.state, values)) ?? {};
  // While the server can be asked, it has the last word: this page may be behind.
  if (refusal && isAway() && !stands.unsure.length) {
    event.preventDefault();
    return button.form ? remark(button.form, refusal, true) : tell(refusal);
  }
  if (THROWN_HERE.includes(values.act) && !document.querySelector(".fighting")) values.thrown = `${throwDie()} ${throwDie()}`;
  if (!state) return;
  // It is seen to be done, so the next press is a new one, and starts from an empty form.
  values.foreseen = "yes";
  if (!button.form || "keeps" in button.form.dataset) return;
  remark(button.form, "");
  button.form.reset();
});

// What another tab presses meanwhile shows here too.
addEventListener("storage", () => {
  const known = outbox.edits.length;
  if (isAway()) gather({ shown: true });
  if (outbox.edits.length > known) announce("outbox:answered", outbox.edits.slice(known));
  repaint();
});
document.addEventListener("visibilitychange", repaint);
