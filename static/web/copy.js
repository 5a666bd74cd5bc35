import { tell } from "./site.js";

async function copy(block) {
  try {
    await navigator.clipboard.writeText(block.textContent);
    return true;
  } catch {
    // A page on plain HTTP has no clipboard, but can still copy what is selected.
    getSelection().selectAllChildren(block);
    return document.execCommand("copy");
  }
}

for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", async () => {
    const copied = await copy(document.getElementById(button.dataset.copy));
    tell(copied ? "Copied." : "It is selected: copy it with your browser's own command.");
  });
}
