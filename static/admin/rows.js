// Adds a row to a list of a template or an occupation.
for (const list of document.querySelectorAll("[data-rows]")) {
  const total = list.querySelector("[name$=TOTAL_FORMS]");
  const blank = list.querySelector("template");
  // Firefox restores the count on a reload, but not the rows that were added.
  total.value = list.querySelectorAll(".row").length;
  list.querySelector("button").addEventListener("click", () => {
    const row = blank.innerHTML.replaceAll("__prefix__", total.value++);
    blank.insertAdjacentHTML("beforebegin", row);
    blank.previousElementSibling.querySelector("select, input:not([type=hidden])").focus();
  });
}
