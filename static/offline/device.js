// On every page: tells the service worker and the other tabs who is here, and what they opened.

const REVIEW_AFTER = 5000;
export const people = document.getElementById("device").dataset.people.split(" ").filter(Boolean);
const character = document.querySelector("meta[name=character]");
const tabs = new BroadcastChannel("mano");
const workers = navigator.serviceWorker; // Plain HTTP has none.
const registered = workers?.register("/worker.js").catch(() => {});
let due = null;

// On a first visit it is told while it installs, since the page may be gone before that ends.
async function tellWorker(news) {
  const { active, waiting, installing } = workers?.controller ? { active: workers.controller } : ((await registered) ?? {});
  (active ?? waiting ?? installing)?.postMessage(news);
}

// The storage keys of the edits that wait here: this person's, or everyone else's.
export function waitingKeys(mine) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith("mano ") && people.includes(key.split(" ")[1]) === mine);
  } catch {
    return []; // Storage is forbidden, so nothing is in it.
  }
}

export function arrive(people, opened) {
  tabs.postMessage(people);
  tellWorker({ people, opened });
}

export function leave() {
  document.body.hidden = true;
  location.replace("/");
}

function review() {
  clearTimeout(due);
  due = null;
  tellWorker({});
}

function reviewSoon() {
  clearTimeout(due);
  due = setTimeout(review, REVIEW_AFTER);
}

// A copy does not know who is signed in by now.
if (!document.documentElement.dataset.kept) arrive(people, Number(character?.content));

if (character) document.addEventListener("live:changed", reviewSoon);
document.addEventListener("live:behind", reviewSoon);
for (const name of ["live:away", "live:ended", "ahead:ready"]) document.addEventListener(name, review);
document.addEventListener("visibilitychange", () => due && review());

// Another tab has found someone else signed in, or nobody. For nobody, what is not saved stays in sight.
tabs.addEventListener("message", ({ data: now }) => {
  if (!people.length || people.some((id) => now.includes(id))) return;
  const isWriting = [...document.querySelectorAll("[method=post] textarea")].some((box) => box.value !== box.defaultValue);
  if (now.length || !(isWriting || waitingKeys(true).length)) leave();
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches("#logout-form:not([data-ready])")) return;
  event.preventDefault();
  event.stopPropagation();
  import("./signing-out.js").then(({ signOut }) => signOut(), () => {
    form.dataset.ready = "";
    form.requestSubmit();
  });
}, true);

if (location.hash === "#sign-out") import("./signing-out.js").then(({ sendAndAsk }) => sendAndAsk());
else if (waitingKeys(false).length) import("./left.js");
