// A preview answers a form, which Back would ask to send again. This makes it a plain visit.
history.replaceState(history.state, "", location.href);

// Once a choice is changed, the next thing to press is Update, not Import.
document.querySelector(".list-preview")?.addEventListener("input", ({ currentTarget: form }) => {
  for (const each of form.querySelectorAll(".decision > *")) each.hidden = each.matches(".current");
});
