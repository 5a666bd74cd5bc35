// Marks, in the contents, the topic that is open.

function markOpenTopic() {
  for (const link of document.querySelectorAll("#results a")) {
    if (link.hash === location.hash) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
}

markOpenTopic();
addEventListener("hashchange", markOpenTopic);
addEventListener("htmx:afterSwap", markOpenTopic);
