// A live page: its parts, its undo keys and its title. No rule of the game is here.

import { tell } from "../web/site.js";
import "./explain.js";
import "./frame.js";
import { catchUp, hurry, outbox } from "./link.js";
import { act } from "./presses.js";
import "./steady.js";
import { isTypingIn } from "./typing.js";
import "./waiting.js";

const LEAVE_WITHIN = 2000;
const REFRESH_AFTER = 300;
const page = document.querySelector("[data-live]").dataset;

document.addEventListener("live:changed", ({ detail: { state } }) => {
  if (!state.name || state.name === page.name) return;
  document.title = document.title.replace(page.name, () => state.name);
  page.name = state.name;
});

// A notice that arrives while its panel is scrolled out of sight is read out.
const noticeWords = () => [...document.querySelectorAll("#notices li")].map((line) => line.innerText.split("\n")[0]);
let known = noticeWords();
document.addEventListener("live:changed", ({ detail: { edit } }) => {
  const arrived = noticeWords().filter((words) => !known.includes(words));
  known = noticeWords();
  if (edit || !arrived.length) return;
  if (document.getElementById("notices").getBoundingClientRect().top < 0) tell(arrived.at(-1));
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

for (const event of ["input", "toggle"]) {
  document.addEventListener(event, ({ target }) => target.matches?.("[data-view]") && catchUp(), true);
}

document.addEventListener("keydown", (event) => {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  if (!document.querySelector("[data-act=undo]")) return;
  // The browser's own undo serves text that is being typed, and boxes that are not saved.
  const { target } = event;
  const text = target.matches("textarea, [type=text], [type=search]");
  if (text && (!target.dataset.field || (isTypingIn(target) && "prose" in target.dataset))) return;
  event.preventDefault();
  if (key === "y" || event.shiftKey) act({ act: "redo" }, "Redo");
  else act({ act: "undo" }, "Undo");
});

// The next page should show the last key press, so leaving waits briefly for the outbox.
let leaving = false;
let waiting;
document.addEventListener("click", (event) => {
  const exit = event.target.closest("a[href]:not([href^='#'])");
  if (!exit || leaving || !outbox.edits.length || outbox.question || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const until = Date.now() + LEAVE_WITHIN;
  clearInterval(waiting);
  waiting = setInterval(() => {
    if (outbox.edits.length && Date.now() < until) return;
    clearInterval(waiting);
    leaving = true;
    exit.click();
    leaving = false;
  }, 20);
  hurry();
});

hurry();
