// What every page shares: brief messages, and saying so when a request for a fragment fails.

const toast = document.getElementById("toast");
let fading;

export function tell(message) {
  toast.textContent = message;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), 6000);
}

for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, ({ detail }) => {
    if (detail.elt.matches("[data-quiet]")) return;
    const reasons = {
      0: "The server cannot be reached. Try again in a moment.",
      404: "That is no longer here. Reload the page.",
      413: "That file is too large.",
      429: "That is too much at once. Try again in a while.",
      507: "The server’s disk is full, so nothing can be saved. Tell whoever runs this site.",
    };
    tell(reasons[detail.xhr?.status ?? 0] ?? "That did not work. Try again.");
  });
}

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(target)) menu.open = false;
  }
});

document.addEventListener("keydown", ({ key, target }) => {
  const menu = key === "Escape" && target.closest?.("details.menu[open]");
  if (menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

export function ago(time) {
  const minutes = (Date.now() - time) / 60_000;
  const [unit, size] = [["day", 1440], ["hour", 60], ["minute", 1]].find(([, size]) => minutes >= size) ?? [];
  return unit ? new Intl.RelativeTimeFormat("en").format(-Math.floor(minutes / size), unit) : "a moment ago";
}

function showLocalTimes(within) {
  const style = { dateStyle: "medium", timeStyle: "short" };
  for (const time of within.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(undefined, style);
  }
}

showLocalTimes(document);
addEventListener("htmx:load", (event) => showLocalTimes(event.target));

function openLinked() {
  const linked = document.getElementById(location.hash.slice(1));
  if (linked?.matches("details")) linked.open = true;
}

openLinked();
addEventListener("hashchange", openLinked);
