// The builder's and the designer's frame: which step is open, and what the last change did.

const links = [...document.querySelectorAll(".workbench nav a")];
const stepOf = (link) => document.querySelector(link.hash).closest(".step");

function markSteps() {
  for (const link of links) {
    const step = stepOf(link);
    if (step.offsetParent && getComputedStyle(link.parentElement).position === "fixed") link.ariaCurrent = "step";
    else link.ariaCurrent = null;
  }
}

markSteps();
// The step in the address may not be the target until the page has loaded.
for (const name of ["load", "hashchange", "resize"]) addEventListener(name, markSteps);

// Steps are not pages, so Back leaves in one press.
document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-live] a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  location.replace(link.hash);
});

document.addEventListener("live:status", () => {
  for (const link of links) link.classList.toggle("refused", Boolean(stepOf(link).querySelector("[aria-invalid]")));
});

const line = document.getElementById("moved");
let run;
let figures = new Map();

document.addEventListener("live:changed", ({ detail: { edit, state } }) => {
  // Someone else's change would make the line untrue.
  if (!edit || edit.run !== run) figures = new Map();
  run = edit?.run;
  // Typing "12" is one change, and not one to 1 and another to 12.
  const later = (state.moved ?? []).map(([label, was, now]) => [label, [figures.get(label)?.[0] ?? was, now]]);
  figures = new Map([...later, ...figures, ...later]);
  const words = [...figures].filter(([, [was, now]]) => was !== now).map(([label, [was, now]]) => `${label} ${was} → ${now} `);
  line.replaceChildren(...words.map((textContent) => Object.assign(document.createElement("span"), { textContent })));
});
