// Says so when the figures beside an item's form are not those of its fields.

const panel = document.getElementById("appraisal");

for (const name of ["htmx:afterOnLoad", "htmx:sendError", "htmx:timeout"]) {
  panel.addEventListener(name, ({ detail: { xhr } }) => {
    // Someone who was signed out is answered too, but with the page for signing in.
    panel.querySelector(".outdated").hidden = xhr.status === 200 && xhr.responseURL.includes("/appraisal/");
  });
}
