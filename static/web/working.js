// Long work says how far it has come, and cannot be asked for twice. Forms and links that may take
// long have `data-working`.

const TICKET = "mano_working";
const ASK_EVERY = 500;
const status = document.createElement("p");
const bar = document.createElement("progress");
let asking;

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
  if (asking && reply?.status === 200) show(await reply.json());
}

function start() {
  stop();
  document.cookie = `${TICKET}=${crypto.getRandomValues(new Uint32Array(4)).join("x")}; path=/; samesite=lax; max-age=3600`;
  asking = setInterval(ask, ASK_EVERY);
  show({ words: "Working" });
}

function press(event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (asking && document.cookie.includes(`${TICKET}=`)) event.preventDefault();
  else start();
}

addEventListener("submit", (event) => event.target.matches("[data-working]") && press(event));
addEventListener("click", (event) => event.target.closest("a[data-working]") && press(event));
// Escape stops a page from loading, and the Back button can bring one back as it was left.
addEventListener("keydown", ({ key }) => key === "Escape" && stop());
addEventListener("pageshow", stop);

let latest;
document.addEventListener("htmx:beforeSend", ({ detail }) => {
  if (!detail.elt.matches("[data-working]")) return;
  latest = detail.xhr;
  latest.addEventListener("loadend", ({ target }) => target === latest && stop());
  start();
});
