// Shows a roll once the server has made it.

const { live: url } = document.querySelector("[data-live]").dataset;
const dialog = document.getElementById("roll");
const ROLLS = ["attack", "check", "fall", "ram"];

async function showRoll(edit) {
  await htmx.ajax("GET", `${url}rolls/${edit.id}/`, { source: dialog, target: dialog }).catch(() => {});
  if (!dialog.children.length) return;
  if (!dialog.open) dialog.showModal();
  dialog.querySelector("h2").focus();
}

document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  if (!ROLLS.includes(edit?.values.act)) return;
  // A refusal is told on the page, which an open dialog would cover.
  if (state.error) dialog.close();
  else showRoll(edit);
});

// navigator.clipboard does not exist on plain HTTP.
function copyChat(button) {
  dialog.querySelector(".chat input").select();
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-copy]")) copyChat(button);
  if (button?.matches("[data-close]")) dialog.close();
});

dialog.addEventListener("close", () => dialog.replaceChildren());
