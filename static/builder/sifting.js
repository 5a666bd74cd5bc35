// Long lists show what the character has. The rest are a search, or "Show all", away.

for (const search of document.querySelectorAll("[data-sift]")) {
  const [box, all, status] = search.children;
  const list = search.nextElementSibling;
  // Once shown, a row stays, so that lowering it to 0 does not take it from under the finger.
  const kept = new Set();
  let found = null;

  function sift() {
    for (const row of list.children) {
      const { key } = row.firstElementChild.dataset;
      if (row.querySelector(".mark").textContent || row.contains(document.activeElement)) kept.add(key);
      const shown = found ? found.has(key) : all.ariaPressed === "true" || kept.has(key);
      if (row.dataset.shown !== `${shown}`) row.dataset.shown = shown;
    }
    const words = found && !list.querySelector("[data-shown=true]") ? "Nothing matches." : "";
    if (status.textContent !== words) status.textContent = words;
  }

  box.addEventListener("input", async () => {
    const query = box.value.trim();
    const reply = query && (await fetch(`${search.dataset.sift}&q=${encodeURIComponent(query)}`).catch(() => null));
    const ids = reply?.ok ? await reply.text() : null;
    if (box.value.trim() !== query) return;
    found = ids === null ? null : new Set(ids.split(" "));
    if (query && !found) all.ariaPressed = "true";
    sift();
    if (query && !found) status.textContent = "The server cannot be reached, so here are all of them.";
  });

  all.addEventListener("click", () => {
    all.ariaPressed = String(Boolean(found) || all.ariaPressed !== "true");
    [box.value, found] = ["", null];
    kept.clear();
    sift();
  });

  document.addEventListener("live:changed", sift);
  sift();
}
