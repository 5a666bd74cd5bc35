// Reading and writing the page's controls. A control is never replaced, only given a value.

export const controlFor = (path) => document.querySelector(`[data-field="${CSS.escape(path)}"]`);
export const isRefused = (control) => control.getAttribute("aria-invalid") === "true";
export const hasFocus = (control) => control.contains(document.activeElement);

export function read(control) {
  if (control.matches("fieldset")) {
    return [...control.querySelectorAll(":checked")].map((box) => box.value).join(",");
  }
  return control.type === "checkbox" ? (control.checked ? "yes" : "") : control.value;
}

export function labelOf(control) {
  const label = control.labels?.[0] ?? control.querySelector("legend");
  return control.getAttribute("aria-label") ?? label.textContent;
}

// Its value in words.
export function shown(control) {
  if (control.matches("select")) return control.selectedOptions[0].text;
  if (control.type === "checkbox") return control.checked ? "yes" : "no";
  const radio = control.querySelector("[type=radio]:checked");
  if (radio) return radio.labels[0].textContent.trim();
  if (control.matches("fieldset")) return `${control.querySelectorAll(":checked").length} ticked`;
  return control.value.length > 60 ? `…${control.value.slice(-60)}` : control.value || "empty";
}

export function isTouched(control) {
  if (control.matches("fieldset")) return [...control.elements].some(isTouched);
  if (control.matches("select")) return [...control.options].some((o) => o.defaultSelected && !o.selected);
  if (["checkbox", "radio"].includes(control.type)) return control.checked !== control.defaultChecked;
  return control.value !== control.defaultValue;
}

export function write(control, text) {
  if (read(control) === text) return;
  if (control.matches("fieldset")) {
    for (const box of control.elements) box.checked = text.split(",").includes(box.value);
  } else if (control.type === "checkbox") {
    control.checked = text !== "";
  } else {
    control.value = text;
  }
}

export function remark(control, message, refused = false) {
  const slot = control.closest(".field, form").querySelector(".remark");
  slot.textContent = message;
  slot.classList.toggle("error", refused);
  if (refused && !control.matches("form")) control.setAttribute("aria-invalid", "true");
  else control.removeAttribute("aria-invalid");
}

// Rows that the tab already had stay as they are; new ones have just been appended.
export function arrange(list, keys) {
  const wanted = new Map(keys.map((key) => [key, null]));
  for (const row of [...list.children]) {
    if (wanted.get(row.dataset.row) === null) {
      wanted.set(row.dataset.row, row);
      continue;
    }
    if (hasFocus(row)) {
      list.tabIndex = -1;
      list.focus({ preventScroll: true });
    }
    row.remove();
  }
  const rows = [...wanted.values()].filter(Boolean);
  // A row that is moved loses the focus, so the others move around it.
  const still = rows.find(hasFocus);
  let next = list.firstElementChild;
  for (const row of rows) {
    if (row === still || row === next) next = row.nextElementSibling;
    else list.insertBefore(row, next);
  }
}

// Choices that change what is shown, and are not saved.
export function view() {
  const chosen = [...document.querySelectorAll("[data-view]")].map((control) => [
    `view-${control.dataset.view}`,
    control.matches("details") ? (control.open ? "yes" : "") : read(control),
  ]);
  return Object.fromEntries(chosen);
}

const MARKED_FOR = 1200;
const marks = new WeakMap();

// Not an animation, which would restyle the page on every frame of a run of typing.
function mark(figure) {
  figure.classList.add("changed");
  clearTimeout(marks.get(figure));
  marks.set(figure, setTimeout(() => figure.classList.remove("changed"), MARKED_FOR));
}

document.addEventListener("htmx:oobBeforeSwap", ({ detail }) => {
  const { target, fragment } = detail;
  if (target.matches("ul")) return;
  const differs = target.innerHTML !== fragment.innerHTML;
  // Plain text is set here, which spares htmx's settling of dozens of numbers a key press.
  detail.shouldSwap = differs && target.matches("div");
  if (!differs || detail.shouldSwap) return;
  target.textContent = fragment.textContent;
  if (target.dataset.explain) mark(target);
});
