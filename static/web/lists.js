// Keeps a list's search, filters and order in the address, so that reloading or going back finds them.

const form = document.getElementById("finder");

form?.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});

form?.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful) history.replaceState(null, "", detail.xhr.responseURL);
});

// A heading or a tag is a link that sets one of the form's menus.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-choose]");
  const menu = form?.elements[link?.dataset.choose];
  if (!menu || event.ctrlKey || event.metaKey || event.shiftKey) return;
  menu.value = new URL(link.href).searchParams.get(menu.name);
  if (!menu.value) return; // The menu is cut short, or older than the link.
  event.preventDefault();
  form.querySelector("[data-filters]").setAttribute("aria-expanded", true);
  if (!link.id) menu.focus(); // htmx gives the focus back only to what has an id.
  form.requestSubmit();
});

// On a phone the menus wait behind a button.
form?.querySelector("[data-filters]")?.addEventListener("click", ({ target }) => {
  target.setAttribute("aria-expanded", target.getAttribute("aria-expanded") === "false");
});

form?.querySelector("[data-clear]")?.addEventListener("click", () => {
  for (const field of form.querySelectorAll("[type=search], select:not([name=sort])")) field.value = "";
  form.elements.sort.focus();
  form.requestSubmit();
});
