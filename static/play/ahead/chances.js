// A check's chances, when the server cannot be asked for them.

import { isAway } from "../../live/outbox.js";
import { sidesOf } from "./dice.js";
import { standing } from "./tables.js";
import { lookUp } from "./ticks.js";

const chances = document.getElementById("chances");

function fill() {
  const stands = standing();
  const checks = stands?.current && stands.tables.checks;
  if (!checks) return;
  const asked = Object.fromEntries(new FormData(chances.closest("form")));
  const at = (difficulty) => {
    const sides = sidesOf(checks, { ...asked, difficulty });
    return sides && lookUp(checks.chances, sides[0].sum - sides[1].sum);
  };
  chances.innerHTML = at(asked.difficulty)?.chosen ?? "";
  for (const place of document.querySelectorAll("#check .chance")) place.innerHTML = at(place.id.replace("chance-", ""))?.brief ?? "";
}

chances.addEventListener("check:asked", () => isAway() && fill());
// On the document, so that it comes after the old chances have been cleared.
for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ target }) => target === chances && fill());
}
