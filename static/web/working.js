// Long work says how far it has come, and cannot be asked for twice. Forms and links that may take
// long have `data-working`.

const TICKET = "mano_working";
const ASK_EVERY = 500;
const UNHEARD_OF = 3000; // How long the server may know nothing of the work before it counts as stopped.
const UPLOADING = 60000; // It hears of a file only when all of it has come.
const status = document.createElement("p");
const bar = document.createElement("progress");
let asking;
let until;

status.className = "working";
status.setAttribute("role", "status");
bar.setAttribute("aria-hidden", "true");
document.body.append(status);

function show({ words, done, of }) {
  if (of) bar.value = done / of;
  else bar.removeAttribute("value");
  if (status.textContent !== `${words}…`) status.replaceChildren(bar, `${words}…`);
}

function stop() {
  asking = clearInterval(asking);
  status.replaceChildren();
}

async function ask() {
  // A download takes the cookie away as it arrives.
  if (!document.cookie.includes(`${TICKET}=`)) return stop();
  const reply = await fetch("/working/").catch(() => null);
  const progress = reply?.status === 200 && (await reply.json());
  if (!asking) return;
  if (progress) {
    show(progress);
    if (until !== Infinity) until = Date.now() + UNHEARD_OF;
  } else if (Date.now() > until) stop();
}

function start(patience) {
  stop();
  until = Date.now() + patience;
  document.cookie = `${TICKET}=${crypto.getRandomValues(new Uint32Array(4)).join("x")}; path=/; samesite=lax; max-age=3600`;
  asking = setInterval(ask, ASK_EVERY);
  show({ words: "Working" });
}

function press(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (asking && document.cookie.includes(`${TICKET}=`)) event.preventDefault();
  else start([...event.target.querySelectorAll("[type=file]")].some(({ value }) => value) ? UPLOADING : UNHEARD_OF);
}

addEventListener("submit", (event) => event.target.matches("[data-working]") && press(event));
addEventListener("click", (event) => event.target.closest("a[data-working]") && press(event));
// Escape stops a page from loading, and the Back button can bring one back as it was left.
addEventListener("keydown", ({ key }) => key === "Escape" && stop());
addEventListener("pageshow", stop);
// Newer browsers also say at once when their Stop button is pressed.
window.navigation?.addEventListener("navigate", ({ signal }) => {
  const work = asking;
  signal.addEventListener("abort", () => work === asking && stop());
});

let latest;
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (!detail.elt.matches("[data-working]")) return;
  latest = detail.xhr;
  latest.addEventListener("loadend", ({ target }) => target === latest && stop());
  start(Infinity);
});
