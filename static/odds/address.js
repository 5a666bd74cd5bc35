// Keeps the choices in the address, so that a result can be reloaded or sent to someone.

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.elt.matches("[data-address]")) history.replaceState(null, "", detail.xhr.responseURL);
});
