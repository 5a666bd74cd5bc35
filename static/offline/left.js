// Edits whose author was signed out before they could be sent. They wait for that person, and
// nobody else is shown more than their number.

import { people, waitingKeys } from "./device.js";

// Those of an account that has just been deleted here go with it. Its last page showed them.
const erased = document.cookie.match(`${document.body.dataset.cookie}_erased=([\\d.]+)`)?.[1].split(".") ?? [];
// So do those whose author was told that they could not be saved, once someone else is here.
const isSpent = (key) => erased.includes(key.split(" ")[1]) || (people.length && JSON.parse(localStorage[key]).told);
for (const key of waitingKeys(false).filter(isSpent)) localStorage.removeItem(key);

const keys = waitingKeys(false);
const isAtTheDoor = location.pathname === "/" || document.querySelector("[autocomplete=username]");

if (keys.length && isAtTheDoor && document.getElementById("main")) {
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
