// Plain forms: a press waits for the server and for earlier edits, and a file too large is refused at once.

import { announce, askIfThere, everyOutbox } from "../live/outbox.js";

const ASK_EVERY = 2000;
let away = false;
let asked = 0;
let held = null;

const isPlain = (form) => form?.matches("[method=post]");
const isBehindEdits = () => everyOutbox().some(({ edits, trouble }) => edits.length && trouble !== "ended");
const pause = (time) => new Promise((done) => setTimeout(done, time));

function note(words) {
  // The admin's pages have no tray.
  if (!document.getElementById("form-waits")) document.body.insertAdjacentHTML("beforeend", '<p id="form-waits" class="afloat" role="status"></p>');
  document.getElementById("form-waits").textContent = words;
  announce("live:status");
}

async function ask() {
  asked = Date.now();
  away = !(await askIfThere());
}

// Asking on the way to the button costs the press no time.
for (const name of ["focusin", "pointerover"]) {
  document.addEventListener(name, ({ target }) => isPlain(target.form) && Date.now() - asked > ASK_EVERY && ask());
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!isPlain(form) || held === form || (!held && navigator.onLine && !away && !isBehindEdits())) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (held) return;
  held = true;
  submitter?.setAttribute("data-waiting", 1);
  if (isBehindEdits()) note("Keep this page open. Your press is sent once the edits before it are saved.");
  while (isBehindEdits()) await pause(20);
  for (await ask(); away; await ask()) {
    note("The server cannot be reached. Keep this page open, and this is sent as soon as it can be.");
    await pause(ASK_EVERY / 2);
  }
  note("");
  submitter?.removeAttribute("data-waiting");
  held = form;
  form.requestSubmit(submitter?.isConnected ? submitter : null);
  held = null;
}, true);

// Beyond its own limit the server cannot even say why, so the browser does.
document.addEventListener("change", ({ target: input }) => {
  const most = Number(input.dataset.mostBytes);
  if (!most) return;
  const megabytes = (bytes) => `${Math.ceil((bytes / 2 ** 20) * 10) / 10} MB`;
  const size = input.files[0]?.size ?? 0;
  const message = size > most ? `That file has ${megabytes(size)}, and the limit is ${megabytes(most)}.` : "";
  input.setCustomValidity(message);
  if (!input.nextElementSibling?.matches(".remark")) {
    input.after(Object.assign(document.createElement("span"), { className: "remark error", role: "alert" }));
  }
  input.nextElementSibling.textContent = message;
}, true);

document.addEventListener("htmx:xhr:progress", ({ target, detail: { loaded, total } }) => {
  if (total) target.querySelector(":scope > progress")?.setAttribute("value", loaded / total);
});

// So that the same file can be chosen again.
document.addEventListener("htmx:afterRequest", ({ target }) => target.matches("form:has([type=file])") && target.reset());

// The Back button can bring a page back as it was left. That is only wanted for what was typed.
let typed = false;
document.addEventListener("input", ({ target }) => (typed ||= isPlain(target.form)));
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !typed && document.body.dataset.method === "GET") location.reload();
});
