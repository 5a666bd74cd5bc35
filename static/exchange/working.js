// A long import says that it is working, and cannot be sent twice.

for (const form of document.querySelectorAll("form[data-working]")) {
  const status = document.createElement("span");
  status.className = "working";
  status.setAttribute("role", "status");
  form.append(status);

  form.addEventListener("submit", (event) => {
    if (status.hasChildNodes()) return event.preventDefault();
    const bar = document.createElement("progress");
    bar.setAttribute("aria-hidden", "true");
    status.append(bar, "Working…");
  });
  // The Back button can bring the page back as it was left.
  addEventListener("pageshow", () => status.replaceChildren());
}
