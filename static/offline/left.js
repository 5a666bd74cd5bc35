// Edits whose author was signed out before they could be sent. They wait for that person, and
// nobody else is shown more than their number.

import { waitingKeys } from "./device.js";

const keys = waitingKeys(false);
const isAtTheDoor = location.pathname === "/" || document.querySelector("[autocomplete=username]");

if (isAtTheDoor && document.getElementById("main")) {
  const note = Object.assign(document.createElement("p"), { id: "left-edits", className: "callout" });
  const discard = Object.assign(document.createElement("button"), { className: "quiet", textContent: "Discard" });
  const edits = keys.length === 1 ? "1 edit waits" : `${keys.length} edits wait`;
  note.append(`${edits} in this browser for someone who was signed out, until they sign in here again. `, discard);
  discard.addEventListener("click", () => {
    if (!confirm("What you discard is lost, and its author is not told.")) return;
    for (const key of keys) localStorage.removeItem(key);
    note.remove();
  });
  document.getElementById("main").prepend(note);
}
